extends RefCounted
## Offers the tools of tools.json. Each is a method of its `script`, such as scene_tree().

const GabsLazy := preload("../lazy.gd")
const GabsToolbox := preload("../gabp/toolbox.gd")

## Of Godot's many built-in actions, those that games use.
const MENU_ACTIONS: Array[String] = [
	"ui_accept", "ui_select", "ui_cancel", "ui_left", "ui_right", "ui_up", "ui_down"
]

var _lazy: GabsLazy


func _init(lazy: GabsLazy) -> void:
	_lazy = lazy


func offer(toolbox: GabsToolbox) -> void:
	var text := FileAccess.get_file_as_string(_lazy.path_of("tools/tools.json"))
	var file: Dictionary = JSON.parse_string(text)
	toolbox.add("driver/actions", "The actions of the input map.", _actions).tags = ["read-only"]
	for name: String in file.tools:
		var entry: Dictionary = file.tools[name]
		var tool := toolbox.add(name, entry.description, _run.bind(entry.script, name.replace("/", "_")))
		tool.properties = entry.get("takes", {})
		for key: String in tool.properties:
			if tool.properties[key] is String:
				tool.properties[key] = file.sharedArguments[tool.properties[key]]
		tool.required = entry.get("required", [])
		tool.result_types = entry.get("gives", {})
		tool.tags = entry.get("tags", [])


func _run(request: RefCounted, script: String, method: String) -> Variant:
	return await _lazy.kit().shared(script).call(method, request)


## Asked for at each start, so it loads no other part.
func _actions(_request: RefCounted) -> Dictionary:
	var names := []
	for action: String in InputMap.get_actions():
		if ProjectSettings.property_get_revert("input/" + action) == null:
			names.append(action)
	return {"actions": names + MENU_ACTIONS.filter(InputMap.has_action)}
