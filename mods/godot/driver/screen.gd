extends RefCounted
## driver/items and driver/aim.

const GabsKit := preload("../kit.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsScene := preload("../look/scene.gd")
const GabsWalk := preload("../look/walk.gd")

const MOST_ITEMS := 5000

var _kit: GabsKit
var _scene: GabsScene
var _list := 0
var _items := []


func _init(kit: GabsKit) -> void:
	_kit = kit
	_scene = GabsScene.new(kit.tree, kit.lazy)


func driver_items(request: GabsRequest) -> Variant:
	var args := request.args
	var wanted: Variant = _kit.lazy.part("nodes.gd").new(_kit.tree).at(args.path) if args.has("path") else null
	if wanted is GabsRefusal:
		wanted = null
	var known := _items if args.get("since") == _list else []
	var dropped: Variant = _look(args.whole, wanted)
	if dropped is GabsRefusal:
		return dropped

	var devices: RefCounted = _kit.shared("driver/devices.gd", false)
	var pointer: Vector2 = devices.pointer().floor() if devices else _scene.bounds.get_center()
	var result := {
		"frame": _kit.clock.frame,
		"frozen": _kit.clock.frozen,
		"width": _scene.bounds.size.x,
		"height": _scene.bounds.size.y,
		"list": _list,
		"items": _as_sent(known),
		"pointer": [pointer.x, pointer.y],
	}
	var current := _kit.tree.current_scene
	var optional := {
		"scene": current.scene_file_path if current else "",
		"dropped": dropped,
		"droppedBodies": _scene.dropped_actors(true),
		"droppedSprites": _scene.dropped_actors(false),
		"found": _ref_for(wanted) if wanted else "",
		"controls": {"actions": _kit.lazy.part("look/input_map.gd").describe()} if args.controls else {},
	}
	for key: String in optional:
		if optional[key]:
			result[key] = optional[key]
	return result


func driver_aim(request: GabsRequest) -> Variant:
	var args := request.args
	var devices: RefCounted = _kit.shared("driver/devices.gd")
	var target := _scene.refs.node_of(args.get("ref", ""))
	var aim: RefCounted = _kit.lazy.part("look/aim.gd").new(_scene, _items, target)
	var result := {"reached": []}
	devices.has_pickable_areas = not _scene.pickable.is_empty()
	if args.reveal and target:
		aim.reveal(target, _scene.refs.key_of(args.ref))
		await _kit.clock.settle()
	elif args.points.is_empty():
		devices.hover()
	if devices.has_pickable_areas:
		_kit.clock.flush_transforms()

	for point: Dictionary in args.points:
		devices.hover(point)
		# A thing may move away as the pointer comes.
		devices.hover(point)
		var reached: Array = aim.reached(_kit.tree.root, Vector2(point.x, point.y) + devices.TO_MIDDLE)
		result.reached.append(reached.map(_plain))
		if reached and reached[0].ref == args.get("ref"):
			break
	result.needsHover = aim.is_over_area
	if is_instance_valid(target) and target.is_inside_tree() and _scene.refs.key_of(args.ref) == "":
		result.path = str(target.get_path())
	return result


## Returns how many items were too many, or a refusal.
func _look(is_whole: bool, wanted: Node) -> Variant:
	var found := []
	_scene.begin(is_whole, wanted, _kit.tree.paused)
	var walk := func() -> void: found.append(GabsWalk.new(_scene, _kit.tree.root).items(1.0, _scene.bounds, false))
	# What Godot complains of when it is asked about a half-built node is no error of the game's.
	for error: Dictionary in _kit.errors.caused_by(walk):
		if error.is_fatal:
			return GabsRefusal.new(GabsRefusal.FAILED, "GABS could not read the screen: {text} ({file}:{line})".format(error))
	var all: Array = found[0]
	_list += 1
	_items = all
	if all.size() > MOST_ITEMS:
		var is_in_view := func(item: Dictionary) -> bool: return "offscreen" not in item.get("state", [])
		_items = all.filter(is_in_view).slice(-MOST_ITEMS)
		_items = all.filter(func(item: Dictionary) -> bool: return not is_in_view.call(item)).slice(
			0, MOST_ITEMS - _items.size()
		) + _items
	return all.size() - _items.size()


## The node's ref, or that of the one thing in it that takes clicks, such as a card's area.
func _ref_for(node: Node) -> String:
	var own := _scene.refs.of(node)
	var inner := []
	for item: Dictionary in _items:
		if item.get("role", "text") not in ["text", "actor"]:
			if item.ref == own:
				return own
			if item.get("owner") == own or node.is_ancestor_of(_scene.refs.node_of(item.ref)):
				inner.append(item.ref)
	return inner[0] if inner.size() == 1 else own


## An item that the caller has already is sent as its index there.
func _as_sent(known: Array) -> Array:
	var sent := []
	var indexes := {}
	var next := 0
	sent.resize(_items.size())
	for index: int in _items.size():
		var item: Dictionary = _items[index]
		if next >= known.size() or known[next] != item:
			if indexes.is_empty():
				for other: int in known.size():
					indexes[known[other].get("ref", other)] = other
			next = indexes.get(item.get("ref"), next)
			if next >= known.size() or known[next] != item:
				sent[index] = _plain(item)
				next += 1
				continue
		sent[index] = next
		next += 1
	return sent


func _plain(item: Dictionary) -> Dictionary:
	var plain := item.duplicate()
	for key: String in ["rect", "core"]:
		if item.has(key):
			plain[key] = [item[key].position.x, item[key].position.y, item[key].size.x, item[key].size.y]
	if plain.get("value") is float and not is_finite(plain.value):
		plain.value = str(plain.value)
	return plain
