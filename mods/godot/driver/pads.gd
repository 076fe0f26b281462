extends RefCounted
## Makes a pad's events from SDL's names, which Godot numbers in this order.

const BUTTONS: Array[String] = [
	"a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick",
	"leftshoulder", "rightshoulder", "dpup", "dpdown", "dpleft", "dpright",
]
const AXES: Array[String] = ["leftx", "lefty", "rightx", "righty", "triggerleft", "triggerright"]


static func event_of(step: Dictionary) -> InputEvent:
	var event: InputEvent
	if step.type == "pad":
		event = InputEventJoypadButton.new()
		event.button_index = BUTTONS.find(step.button)
	else:
		event = InputEventJoypadMotion.new()
		event.axis = AXES.find(step.axis)
		event.axis_value = step.value
	event.device = step.device
	return event


## Godot lists only the system's pads. polled.gd adds these for the game's scripts.
static func plug_in(device: int) -> void:
	var pads: Array = Engine.get_meta(&"gabs_pads", [])
	if device not in pads:
		Engine.set_meta(&"gabs_pads", pads + [device])
		if device not in Input.get_connected_joypads():
			Input.joy_connection_changed.emit(device, true)
