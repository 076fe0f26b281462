extends RefCounted
## driver/freeze, driver/frame, driver/eval and driver/close.

const GabsKit := preload("../kit.gd")
const GabsPeer := preload("../gabp/peer.gd")
const GabsRequest := preload("../gabp/request.gd")

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


func driver_freeze(request: GabsRequest) -> Variant:
	_kit.clock.set_frozen(request.args.frozen)
	return {"frame": _kit.clock.frame, "frozen": request.args.frozen}


func driver_frame(_request: GabsRequest) -> Variant:
	return {"frame": _kit.clock.frame}


func driver_eval(request: GabsRequest) -> Variant:
	var code: Variant = _kit.compiler.compile(request.args.code)
	return await _kit.runner.reply_of(code) if code is Callable else code


func driver_close(request: GabsRequest) -> Variant:
	_close.call_deferred(request.caller)
	return {}


## The answer goes out first, so that a game which is slow to save is known to have been asked.
func _close(caller: GabsPeer) -> void:
	caller.write()
	var journal := _kit.shared("replay/journal.gd", false)
	if journal:
		journal.note_stop()
	var root := _kit.tree.root
	root.propagate_notification(Node.NOTIFICATION_WM_CLOSE_REQUEST)
	root.close_requested.emit()
