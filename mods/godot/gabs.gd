extends SceneTree
## What GABS passes to Godot as --script. It takes the place of the default main loop.
##
## A project's warning levels apply to every script, and may be errors. This file raises no warning,
## and compiles the rest of the bridge with warnings off.

var _bridge: Object


func _init() -> void:
	var own_script: Script = get_script()
	var path: String = own_script.resource_path.get_base_dir().path_join("bridge.gd")
	_bridge = leniently(_create.bind(path))


func _initialize() -> void:
	_bridge.call(&"start")


func _process(_delta: float) -> bool:
	_bridge.call_deferred(&"between_frames")
	return false


func _finalize() -> void:
	_bridge.call(&"finish")


## Calls `compile` with GDScript's warnings off.
func leniently(compile: Callable) -> Variant:
	var were_on: Variant = ProjectSettings.get_setting("debug/gdscript/warnings/enable")
	_set_warnings(false)
	var result: Variant = compile.call()
	_set_warnings(were_on)
	return result


func _create(path: String) -> Object:
	var bridge_script: GDScript = load(path)
	return bridge_script.new(self)


func _set_warnings(on: Variant) -> void:
	ProjectSettings.set_setting("debug/gdscript/warnings/enable", on)
	ProjectSettings.settings_changed.emit()
