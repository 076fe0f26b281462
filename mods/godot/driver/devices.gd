extends RefCounted
## Gives the game input as a keyboard and a mouse would, and remembers who holds what.
##
## Only Input.parse_input_event() reaches callbacks, polled keys and actions alike.

const GabsKeys := preload("keys.gd")
const GabsPeer := preload("../gabp/peer.gd")
const GabsPicture := preload("../picture.gd")
const GabsPointer := preload("pointer.gd")

const BUTTONS := {"left": MOUSE_BUTTON_LEFT, "right": MOUSE_BUTTON_RIGHT, "middle": MOUSE_BUTTON_MIDDLE}
## The pointer goes to the middle of a pixel of the picture, which may cover several of the window's.
const TO_MIDDLE := Vector2(0.49, 0.49)

var _picture: GabsPicture
var _root: Window
## For each thing that is down, the event that pressed it and the client that sent it.
var _held := {}
var _system_pointer := GabsPointer.new()
## In the window's pixels. Until it is moved, it is in the middle.
var _pointer := Vector2.INF


func _init(tree: SceneTree) -> void:
	_root = tree.root
	_picture = GabsPicture.new(tree)
	_root.add_child.call_deferred(_system_pointer, false, Node.INTERNAL_MODE_BACK)


## Takes one event of a plan.
func perform(step: Dictionary, caller: GabsPeer) -> void:
	if step.type == "move":
		_move(_picture.to_window(Vector2(step.x, step.y) + TO_MIDDLE))
		return
	var event := _event_of(step)
	if step.down:
		_held[_identity(event)] = [event, caller]
	else:
		_held.erase(_identity(event))
	_send(event, step.down)


func release_all(caller: GabsPeer) -> void:
	for entry: Array in _held.values():
		if entry[1] == caller:
			_held.erase(_identity(entry[0]))
			_send(entry[0], false)


func _event_of(step: Dictionary) -> InputEvent:
	if step.type in ["key", "text"]:
		return GabsKeys.event_of(step.get("key", step.get("text")), step.get("text", ""))
	if step.type == "action":
		var action := InputEventAction.new()
		action.action = step.action
		return action
	var button := InputEventMouseButton.new()
	if step.type == "wheel":
		button.button_index = MOUSE_BUTTON_WHEEL_DOWN if step.notches > 0 else MOUSE_BUTTON_WHEEL_UP
	else:
		button.button_index = BUTTONS[step.button]
		button.double_click = step.clicks > 1
	return button


func _move(to: Vector2) -> void:
	_system_pointer.warp(to)
	_root.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)

	var motion := InputEventMouseMotion.new()
	motion.relative = to - (_pointer if _pointer.is_finite() else _root.size / 2.0)
	motion.set(&"screen_relative", motion.relative)
	_pointer = to
	_deliver(motion)


func _send(template: InputEvent, is_pressed: bool) -> void:
	var event: InputEvent = template.duplicate()
	event.set(&"pressed", is_pressed)
	if event is InputEventMouseButton and not is_pressed:
		event.double_click = false
	_deliver(event)


func _deliver(event: InputEvent) -> void:
	if event is InputEventWithModifiers:
		var own: Key = event.keycode if event is InputEventKey else KEY_NONE
		event.shift_pressed = own != KEY_SHIFT and _is_down(KEY_SHIFT)
		event.ctrl_pressed = own != KEY_CTRL and _is_down(KEY_CTRL)
		event.alt_pressed = own != KEY_ALT and _is_down(KEY_ALT)
		event.meta_pressed = own != KEY_META and _is_down(KEY_META)
	if event is InputEventMouse:
		event.position = _pointer
		event.global_position = _pointer
		for entry: Array in _held.values():
			if entry[0] is InputEventMouseButton:
				event.button_mask |= 1 << (entry[0].button_index - 1)
	_system_pointer.is_delivering = true
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	_system_pointer.is_delivering = false


func _is_down(key: Key) -> bool:
	return _held.has("key %d" % key)


func _identity(event: InputEvent) -> String:
	if event is InputEventKey:
		return "key %d" % event.keycode
	if event is InputEventMouseButton:
		return "button %d" % event.button_index
	return "action %s" % event.action
