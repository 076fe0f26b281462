extends RefCounted
## input/key, input/type and input/action, and what they share with input/mouse.

const GabsClock := preload("../clock.gd")
const GabsHands := preload("../hands.gd")
const GabsKeys := preload("../keys.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsToolbox := preload("../gabp/toolbox.gd")

const FRAMES := {
	"type": "integer",
	"minimum": 1,
	"maximum": 3600,
	"default": 6,
	"description": "For how many frames it is held. A frozen game advances by them",
}
const STATE := {
	"type": "string",
	"enum": ["down", "up"],
	"description": "Only press, or only release. No frame runs",
}
const KEY := {
	"type": "string",
	"minLength": 1,
	"maxLength": 60,
	"description": "As the web names it",
	"examples": ["ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown", "Space", "Enter", "Escape", "a"],
}
const TEXT_ARGUMENTS := {
	"text": {"type": "string", "maxLength": 2000, "description": "Any Unicode text"},
	"secret": {"type": "boolean", "description": "Mask the text in traces and reports"},
}
## Of Godot's many built-in actions, those that games use.
const MENU_ACTIONS: Array[String] = [
	"ui_accept", "ui_select", "ui_cancel", "ui_left", "ui_right", "ui_up", "ui_down"
]

var _clock: GabsClock
var _hands: GabsHands


func _init(clock: GabsClock, hands: GabsHands) -> void:
	_clock = clock
	_hands = hands


func offer(toolbox: GabsToolbox) -> void:
	var tool := toolbox.add("input/key", "Presses a key, such as Space or Shift+a.", _key)
	tool.takes({"key": KEY, "frames": FRAMES, "state": STATE}, ["key"]).gives({"frame": "integer"})

	tool = toolbox.add("input/type", "Types text, one character in each frame.", _type)
	tool.takes(TEXT_ARGUMENTS, ["text"]).gives({"frame": "integer"})

	tool = toolbox.add("input/action", "Presses an action of the project's input map.", _action)
	var action := {"type": "string", "enum": _actions, "description": "The action's name"}
	tool.takes({"action": action, "frames": FRAMES, "state": STATE}, ["action"])
	tool.gives({"frame": "integer"})


## Presses the events, and releases them after that many frames or when the caller has gone.
func hold(events: Array, frames: int, request: GabsRequest) -> void:
	for event: InputEvent in events:
		_hands.press(event, request.caller)
	await wait(frames, request)
	_release(events)


func wait(frames: int, request: GabsRequest) -> void:
	for _frame: int in frames:
		if request.caller.is_open:
			await _clock.frame_ended


## Ends a turn. A press that changes the scene gets the one frame that the new scene needs.
func finish(request: GabsRequest) -> Dictionary:
	if _clock.is_between_scenes():
		await wait(1, request)
	var result := {"frame": _clock.frame}
	_clock.end_turn()
	return result


func _key(request: GabsRequest) -> Variant:
	var events := GabsKeys.chord(request.args.key)
	if events.is_empty():
		return GabsRefusal.invalid('Godot has no key "%s".' % request.args.key)
	return await _press(events, request)


func _action(request: GabsRequest) -> Variant:
	var event := InputEventAction.new()
	event.action = request.args.action
	return await _press([event], request)


func _press(events: Array, request: GabsRequest) -> Variant:
	match request.args.get("state"):
		"down":
			for event: InputEvent in events:
				_hands.press(event, request.caller)
		"up":
			_release(events)
		_:
			await _clock.take_turn(false)
			await hold(events, request.args.frames, request)
			return await finish(request)
	return {"frame": _clock.frame}


func _type(request: GabsRequest) -> Variant:
	await _clock.take_turn(true)
	for character: String in request.args.text.replace("\r\n", "\n"):
		if request.caller.is_open:
			await hold(GabsKeys.typing(character), 1, request)
	return await finish(request)


func _release(events: Array) -> void:
	for index: int in range(events.size() - 1, -1, -1):
		_hands.release(events[index])


func _actions() -> Array:
	var names := []
	for action: String in InputMap.get_actions():
		var default: Variant = ProjectSettings.property_get_revert("input/" + action)
		if default == null:
			names.append(action)
	return names + MENU_ACTIONS.filter(InputMap.has_action)
