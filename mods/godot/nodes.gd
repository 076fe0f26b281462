extends RefCounted
## Finds nodes in the live tree.

const GabsRefusal := preload("gabp/refusal.gd")

var _tree: SceneTree


func _init(tree: SceneTree) -> void:
	_tree = tree


## The game's own children of a node: none of Godot's internal ones, and none about to be freed.
static func children(node: Node) -> Array:
	return node.get_children().filter(func(child: Node) -> bool: return not child.is_queued_for_deletion())


## A node and all below it, in the tree's order.
static func family(top: Node) -> Array[Node]:
	var all: Array[Node] = []
	var waiting: Array = [top]
	while not waiting.is_empty():
		all.append(waiting.pop_back())
		var below := children(all[-1])
		below.reverse()
		waiting.append_array(below)
	return all


## Every class that an object is, built in or from a class_name.
static func class_names(object: Object) -> Array:
	var types := [object.get_class()]
	while types[-1] != "Object":
		types.append(ClassDB.get_parent_class(types[-1]))
	var script: Script = object.get_script()
	while script and script.has_method(&"get_global_name"):
		types.append(script.call(&"get_global_name"))
		script = script.get_base_script()
	return types


## The node, or a refusal. A relative path starts at the current scene, or else at the root.
func at(path: String) -> Variant:
	path = path.trim_prefix("$")
	if path == "/":
		return _tree.root
	for base: Node in [_tree.current_scene, _tree.root]:
		var node: Node = base.get_node_or_null(path) if base else null
		if node:
			return node

	var paths := {}
	for node: Node in family(_tree.root):
		paths[str(node.name)] = str(node.get_path())
	var close := GabsRefusal.closest(path.get_file().trim_prefix("%"), paths.keys())
	close = close.map(func(name: String) -> String: return paths[name])
	var advice := "scene/tree and scene/find give paths."
	return GabsRefusal.invalid('There is no node "%s". %s' % [path.left(200), advice], close)
