extends RefCounted
## Offers the tools of tools.json, and loads the code of each on first use.

const GabsToolbox := preload("../gabp/toolbox.gd")

## Of Godot's many built-in actions, those that games use.
const MENU_ACTIONS: Array[String] = [
	"ui_accept", "ui_select", "ui_cancel", "ui_left", "ui_right", "ui_up", "ui_down"
]

var _tree: SceneTree
var _kit_arguments: Array
var _folder: String = get_script().resource_path.get_base_dir()
var _loaded := {}


func _init(tree: SceneTree, kit_arguments: Array) -> void:
	_tree = tree
	_kit_arguments = kit_arguments


func offer(toolbox: GabsToolbox) -> void:
	var file: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join("tools.json")))
	file.tools["input/action"].takes.action["enum"] = _actions
	for name: String in file.tools:
		var entry: Dictionary = file.tools[name]
		var tool := toolbox.add(name, entry.description, _run.bind(entry.script, name.replace("/", "_")))
		tool.properties = entry.get("takes", {})
		for key: String in tool.properties:
			if tool.properties[key] is String:
				tool.properties[key] = file.sharedArguments[tool.properties[key]]
		tool.required = entry.get("required", [])
		tool.result_types = entry.gives
		tool.tags = entry.get("tags", [])


func kit() -> RefCounted:
	return _instance("../kit.gd", _kit_arguments)


func _run(request: RefCounted, script: String, method: String) -> Variant:
	return await _instance(script, [kit()]).call(method, request)


func _instance(script: String, arguments: Array) -> RefCounted:
	if not _loaded.has(script):
		var path := _folder.path_join(script).simplify_path()
		var compiled: GDScript = _tree.call(&"leniently", func() -> Resource: return load(path))
		_loaded[script] = compiled.callv(&"new", arguments)
	return _loaded[script]


func _actions() -> Array:
	var names := []
	for action: String in InputMap.get_actions():
		if ProjectSettings.property_get_revert("input/" + action) == null:
			names.append(action)
	return names + MENU_ACTIONS.filter(InputMap.has_action)
