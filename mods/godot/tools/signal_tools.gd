extends RefCounted
## scene/watch.

const GabsKit := preload("../kit.gd")
const GabsNodes := preload("../nodes.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")

const CHANNEL := "signal/emitted"
const MOST_WATCHES := 200

var _kit: GabsKit
## For each signal that is watched, what is connected to it.
var _watches := {}


func _init(kit: GabsKit) -> void:
	_kit = kit


func scene_watch(request: GabsRequest) -> Variant:
	var node: Variant = GabsNodes.new(_kit.tree).at(request.args.path)
	var name: String = request.args["signal"]
	if node is GabsRefusal:
		return node
	if not node.has_signal(name):
		var names: Array = node.get_signal_list().map(func(entry: Dictionary) -> String: return entry.name)
		return GabsRefusal.invalid('%s has no signal "%s".' % [node.name, name], GabsRefusal.closest(name, names))

	var watched := Signal(node, name)
	var path := str(node.get_path())
	for other: Signal in _watches.keys():
		if other == watched and request.args.stop:
			other.disconnect(_watches[other])
		if other == watched and request.args.stop or not is_instance_id_valid(other.get_object_id()):
			_watches.erase(other)
	if not request.args.stop and not _watches.has(watched):
		if _watches.size() >= MOST_WATCHES:
			return GabsRefusal.invalid('%d signals are watched already. End one with "stop".' % MOST_WATCHES)
		_watches[watched] = _tell.bind([self, path, name])
		watched.connect(_watches[watched])
	return {"path": path, "signal": name, "watching": not request.args.stop}


## A signal may be sent with any number of arguments, and what was bound comes after them.
func _tell(
	a: Variant, b: Variant = null, c: Variant = null, d: Variant = null, e: Variant = null,
	f: Variant = null, g: Variant = null, h: Variant = null, i: Variant = null
) -> void:
	var args := [a, b, c, d, e, f, g, h, i]
	while not (args[-1] is Array and args[-1].size() == 3 and is_same(args[-1][0], self)):
		args.pop_back()
	var bound: Array = args.pop_back()
	var payload := {"path": bound[1], "signal": bound[2], "args": _kit.encode(args), "frame": _kit.clock.current_frame()}
	_kit.server.publish(CHANNEL, payload)
