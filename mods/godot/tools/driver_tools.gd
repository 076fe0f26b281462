extends RefCounted
## What GABS itself asks of the game. Agents are not offered these.

const GabsKit := preload("../kit.gd")
const GabsPeer := preload("../gabp/peer.gd")
const GabsRequest := preload("../gabp/request.gd")

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


func driver_close(request: GabsRequest) -> Variant:
	_close.call_deferred(request.caller)
	return {}


## The answer goes out first, so that a game which is slow to save is known to have been asked.
func _close(caller: GabsPeer) -> void:
	caller.write()
	var root := _kit.tree.root
	root.propagate_notification(Node.NOTIFICATION_WM_CLOSE_REQUEST)
	root.close_requested.emit()
