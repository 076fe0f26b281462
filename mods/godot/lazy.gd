extends RefCounted
## Loads a part of the bridge when it is first used. Compiling all of it would take about as long as
## Godot takes to start.

var _tree: SceneTree
var _kit_arguments: Array
var _folder: String = get_script().resource_path.get_base_dir()
var _scripts := {}
var _kit: RefCounted


func _init(tree: SceneTree, kit_arguments: Array) -> void:
	_tree = tree
	_kit_arguments = kit_arguments


func path_of(file: String) -> String:
	return _folder.path_join(file)


func part(file: String) -> GDScript:
	if not _scripts.has(file):
		_scripts[file] = _tree.call(&"leniently", ResourceLoader.load.bind(path_of(file)))
	return _scripts[file]


func kit() -> RefCounted:
	if _kit == null:
		_kit = part("kit.gd").callv(&"new", [self] + _kit_arguments)
	return _kit


func clear() -> void:
	if _kit:
		_kit.clear()
	_kit = null
