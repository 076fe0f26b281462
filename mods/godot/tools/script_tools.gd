extends RefCounted
## script/eval.

const GabsKit := preload("../kit.gd")
const GabsRequest := preload("../gabp/request.gd")

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


func script_eval(request: GabsRequest) -> Variant:
	var code: Variant = _kit.compiler.compile(request.args.code)
	return await _kit.runner.reply_of(code) if code is Callable else code
