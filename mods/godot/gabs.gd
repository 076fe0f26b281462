extends SceneTree
## What GABS passes to Godot as --script. It takes the place of the default main loop.
##
## A project's warning levels apply to every script, and may be errors. This file raises no warning,
## and compiles the rest of the bridge with warnings off.

var _bridge: Object


func _init() -> void:
	var obstacle: String = _obstacle()
	if obstacle != "":
		printerr("GABS: ", obstacle)
		# quit() would let the autoloads run first.
		var _error: Error = OS.kill(OS.get_process_id())
		return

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


func _notification(what: int) -> void:
	if what == NOTIFICATION_CRASH and _bridge:
		_bridge.call(&"write_coverage")


## Calls `compile` with GDScript's warnings off.
func leniently(compile: Callable) -> Variant:
	var were_on: Variant = ProjectSettings.get_setting("debug/gdscript/warnings/enable")
	_set_warnings(false)
	var result: Variant = compile.call()
	_set_warnings(were_on)
	return result


## Why none of the game's scripts may run, or "".
func _obstacle() -> String:
	var version: Dictionary = Engine.get_version_info()
	var needs_overlay: bool = OS.get_environment("GABS_SEED") != "" or OS.get_environment("GABS_HITS") != ""
	var minor: int = version["minor"]
	if minor < (4 if needs_overlay else 3):
		return "This is Godot %s. The bridge needs 4.3, and 4.4 with a seed or coverage." % version["string"]

	var saves: String = OS.get_user_data_dir()
	var given: PackedStringArray = OS.get_environment("GABS_SAVE_FOLDERS").to_lower().split("\n", false)
	if not given.is_empty() and not given.has(saves.simplify_path().to_lower()):
		return (
			"The game would save in %s, and not in the folder that GABS gave it." % saves
			+ " A Godot from Flatpak does that. Use one from godotengine.org."
		)
	return ""


func _create(path: String) -> Object:
	var bridge_script: GDScript = load(path)
	return bridge_script.new(self)


func _set_warnings(on: Variant) -> void:
	ProjectSettings.set_setting("debug/gdscript/warnings/enable", on)
	ProjectSettings.settings_changed.emit()
