extends RefCounted
## The game's actions, each with what presses it.

const GabsKeys := preload("../driver/keys.gd")
const GabsPads := preload("../driver/pads.gd")

const MOUSE_BUTTONS: Array[String] = ["", "left", "right", "middle", "wheel up", "wheel down"]


## Of Godot's built-in actions, only those that the scripts name.
static func describe() -> Dictionary:
	var named := OS.get_environment("GABS_MENU_ACTIONS").split(",")
	var actions := {}
	for action: String in InputMap.get_actions():
		if ProjectSettings.property_get_revert("input/" + action) == null or action in named:
			var names := InputMap.action_get_events(action).map(_name_of)
			actions[action] = names.filter(func(name: String) -> bool: return name != "")
	return actions


static func _name_of(event: InputEvent) -> String:
	if event is InputEventKey:
		return GabsKeys.name_of(event)
	if event is InputEventMouseButton and event.button_index < MOUSE_BUTTONS.size():
		return "mouse " + MOUSE_BUTTONS[event.button_index]
	if event is InputEventJoypadButton and event.button_index < GabsPads.BUTTONS.size():
		return "pad " + GabsPads.BUTTONS[event.button_index]
	if event is InputEventJoypadMotion and event.axis < GabsPads.AXES.size():
		return "pad %s%s" % [GabsPads.AXES[event.axis], "-" if event.axis_value < 0 else "+"]
	return ""
