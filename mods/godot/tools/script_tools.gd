extends RefCounted
## script/eval.

const GabsCompiler := preload("../compiler.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsRunner := preload("../runner.gd")
const GabsToolbox := preload("../gabp/toolbox.gd")

var _compiler: GabsCompiler
var _runner: GabsRunner


func _init(compiler: GabsCompiler, runner: GabsRunner) -> void:
	_compiler = compiler
	_runner = runner


func offer(toolbox: GabsToolbox) -> void:
	var about := "Runs GDScript in the game. It sees the autoloads, `scene`, `root` and `$Path`."
	var code := {"type": "string", "minLength": 1, "maxLength": 100_000}
	code["description"] = "An expression, or statements with `return`"
	toolbox.add("script/eval", about, _eval).takes({"code": code}, ["code"]).gives({"value": ""})


func _eval(request: GabsRequest) -> Variant:
	var code: Variant = _compiler.compile(request.args.code)
	return await _runner.reply_of(code) if code is Callable else code
