extends RefCounted
## Gives the game input as its devices would, and remembers who holds what.
##
## Only Input.parse_input_event() reaches callbacks, polled keys and actions alike.

const GabsClock := preload("../clock.gd")
const GabsKeys := preload("keys.gd")
const GabsKit := preload("../kit.gd")
const GabsPads := preload("pads.gd")
const GabsPeer := preload("../gabp/peer.gd")
const GabsPicture := preload("../picture.gd")
const GabsPointer := preload("pointer.gd")

const BUTTONS := {"left": MOUSE_BUTTON_LEFT, "right": MOUSE_BUTTON_RIGHT, "middle": MOUSE_BUTTON_MIDDLE}
## The pointer goes to the middle of a pixel of the picture, which may cover several of the window's.
const TO_MIDDLE := Vector2(0.49, 0.49)
const REPEAT_AFTER := 30
## Godot shows an event from this device to its own controls, and to no script.
const UNSEEN_DEVICE := -2
## What a person's event takes from the bridge's. Godot has acted on the rest before the bridge sees it.
const ADOPTED: Array[StringName] = [
	&"shift_pressed", &"ctrl_pressed", &"alt_pressed", &"meta_pressed", &"position", &"global_position",
	&"button_mask", &"factor", &"relative", &"screen_relative", &"velocity", &"screen_velocity",
]

## Whether areas listen to the mouse. Godot would move their hover to the system's pointer in each physics tick.
var has_pickable_areas := false

var _clock: GabsClock
var _picture: GabsPicture
var _root: Window
## For each thing that is down, the event that pressed it and the client that sent it.
var _held := {}
## For each thing, the frame and the physics tick of its last press or release.
var _turned := {}
var _pointer := GabsPointer.new()
var _moved_in_frame := 0
var _repeating := ""
## A menu that the last press opened under the pointer. If the release came there after 0.4 s of real time, as on a
## slow machine, Godot would choose that row.
var _opened_menu: PopupMenu
var _journal: RefCounted
## A person's event, which stands in for the one that is being made.
var _adopted: InputEvent
## Steps, each with its caller, that wait for the moment in the next frame at which the system's events come.
var _late := []


func _init(kit: GabsKit) -> void:
	_clock = kit.clock
	_root = kit.tree.root
	_picture = GabsPicture.new(kit.tree)
	_root.add_child.call_deferred(_pointer, false, Node.INTERNAL_MODE_BACK)
	_journal = kit.shared("replay/journal.gd", false)
	_clock.frame_beginning.connect(_begin_frame)
	_root.window_input.connect(_perform_late)
	kit.server.left.connect(release_all)


## Takes one event of a plan.
func perform(step: Dictionary, caller: GabsPeer) -> void:
	if step.get("late") and _clock.current_frame() == _clock.frame:
		_late.append([step, caller])
		return
	if _journal:
		_journal.add_event(step, caller == null)
	if step.type == "move":
		has_pickable_areas = has_pickable_areas or caller == null or step.has("recorded")
		_move(_in_window(step))
		return
	if step.type == "motion":
		_turn(Vector2(step.dx, step.dy))
		return
	var identity := _identity(step)
	var before: InputEvent = _held[identity][0] if _held.has(identity) else null
	var event := _event_of(step, before)
	if step.down:
		_held[identity] = [event, caller, step]
	else:
		_held.erase(identity)
	if step.type == "touch" and step.down and before:
		_drag_finger(event, before.position)
	elif step.type != "touch" or step.down or before:
		_note_turn(identity, step.down and step.type == "key" and step.key.trim_suffix("Right") not in GabsKeys.MODIFIERS)
		_send(event, step.down)


## Takes a person's event, which is on its way to the game, as that step.
func adopt(step: Dictionary, event: InputEvent) -> void:
	_adopted = event
	perform(step, null)
	_adopted = null


## Keeps a person's move from the game.
func ignore(motion: InputEventMouseMotion) -> void:
	motion.device = UNSEEN_DEVICE
	motion.position = _pointer.place if _pointer.place.is_finite() else -Vector2.ONE
	motion.global_position = motion.position
	motion.relative = Vector2.ZERO
	motion.velocity = Vector2.ZERO


func is_held(step: Dictionary) -> bool:
	return _held.has(_identity(step))


func is_at(point: Dictionary) -> bool:
	return _pointer.place == _in_window(point)


func is_own_move(to: Vector2) -> bool:
	return _pointer.is_awaited(to)


## Whether the game has yet to have a frame and a physics tick in which to see this thing's last turn.
func must_wait(step: Dictionary) -> bool:
	var identity := _identity(step) if step.get("apart") else ""
	if not _turned.has(identity) or step.down == _held.has(identity):
		return false
	return _turned[identity][0] == _clock.frame or _turned[identity][1] == Engine.get_physics_frames()


func release_all(caller: GabsPeer) -> void:
	for identity: String in _held.keys():
		var entry: Array = _held[identity]
		if entry[1] == caller:
			_held.erase(identity)
			if _journal:
				_journal.add_event(entry[2].merged({"down": false}, true), true)
			_note_turn(identity, false)
			_send(entry[0], false)


## In the picture.
func pointer() -> Vector2:
	return _picture.from_window(_place())


## Moves the game's hover to a point of the picture, or else back to the pointer. No script hears an event.
func hover(point: Variant = null) -> void:
	var motion := InputEventMouseMotion.new()
	motion.device = UNSEEN_DEVICE
	motion.position = _in_window(point) if point else _pointer.place if _pointer.place.is_finite() else -Vector2.ONE
	motion.global_position = motion.position
	motion.button_mask = _button_mask()
	# A menu ignores a pointer that stands still.
	motion.velocity = Vector2.ONE if point else Vector2.ZERO
	motion.relative = motion.velocity / 1000
	_root.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)
	_root.push_input(motion)


func _begin_frame() -> void:
	if _held.has(_repeating):
		var frames: int = _clock.frame - _turned[_repeating][0] - REPEAT_AFTER
		if frames >= 0 and frames % 2 == 0:
			var echo: InputEventKey = _held[_repeating][0].duplicate()
			echo.echo = true
			_send(echo, true)
	if has_pickable_areas and _pointer.is_virtual():
		hover()
	if _late:
		var mark := InputEventAction.new()
		mark.set_meta(&"gabs", true)
		mark.set_meta(&"gabs_late", true)
		var accumulates := Input.use_accumulated_input
		Input.use_accumulated_input = true
		Input.parse_input_event(mark)
		Input.use_accumulated_input = accumulates


## Godot gives the mark to the window together with the system's events.
func _perform_late(event: InputEvent) -> void:
	if event.has_meta(&"gabs_late"):
		event.device = UNSEEN_DEVICE
		var due := _late
		_late = []
		for entry: Array in due:
			perform(entry[0], entry[1])


func _note_turn(identity: String, repeats: bool) -> void:
	_turned[identity] = [_clock.frame, Engine.get_physics_frames()]
	if repeats:
		_repeating = identity


func _in_window(point: Dictionary) -> Vector2:
	return _picture.to_window(Vector2(point.x, point.y) + TO_MIDDLE)


func _place() -> Vector2:
	return _pointer.place if _pointer.place.is_finite() else _root.size / 2.0


func _event_of(step: Dictionary, before: InputEvent) -> InputEvent:
	if step.type in ["key", "text"]:
		return GabsKeys.event_of(step.get("key", step.get("text")), step.get("text", ""), step.get("physical", ""))
	if step.type in ["pad", "axis"]:
		GabsPads.plug_in(step.device)
		return GabsPads.event_of(step)
	if step.type == "action":
		var action := InputEventAction.new()
		action.action = step.action
		action.strength = step.strength
		return action
	if step.type == "touch":
		var touch := InputEventScreenTouch.new()
		touch.index = step.finger
		touch.position = _in_window(step) if step.has("x") else before.position if before else Vector2.ZERO
		return touch
	var button := InputEventMouseButton.new()
	if step.type == "wheel":
		button.button_index = MOUSE_BUTTON_WHEEL_DOWN if step.notches > 0 else MOUSE_BUTTON_WHEEL_UP
	else:
		button.button_index = BUTTONS[step.button]
		button.double_click = step.clicks > 1
	return button


func _move(to: Vector2) -> void:
	var by := to - _place()
	_opened_menu = null if by else _opened_menu
	_pointer.move(to, _adopted != null)
	_root.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)
	_deliver(_motion(by, by))


## The game reads exactly this in `relative`, however its window is stretched.
func _turn(by: Vector2) -> void:
	var in_window := _root.get_final_transform().basis_xform(by)
	if Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
		_pointer.move((_place() + in_window).clamp(Vector2.ZERO, Vector2(_root.size) - Vector2.ONE), false)
	_deliver(_motion(in_window, by))


func _motion(relative: Vector2, on_screen: Vector2) -> InputEventMouseMotion:
	var per_second := 60.0 / maxi(1, _clock.frame - _moved_in_frame)
	_moved_in_frame = _clock.frame
	var motion := InputEventMouseMotion.new()
	motion.relative = relative
	motion.velocity = relative * per_second
	motion.screen_relative = on_screen
	motion.screen_velocity = on_screen * per_second
	return motion


func _drag_finger(touch: InputEventScreenTouch, from: Vector2) -> void:
	var drag := InputEventScreenDrag.new()
	drag.index = touch.index
	drag.position = touch.position
	drag.relative = touch.position - from
	drag.screen_relative = drag.relative
	drag.velocity = drag.relative * 60
	_deliver(drag)


func _send(template: InputEvent, is_pressed: bool) -> void:
	var event: InputEvent = template.duplicate()
	event.set(&"pressed", is_pressed)
	if event is InputEventJoypadMotion and not is_pressed:
		event.axis_value = 0
	if event is InputEventMouseButton and not is_pressed:
		event.double_click = false
		if is_instance_valid(_opened_menu) and _opened_menu.visible:
			_deliver(event, -Vector2.ONE)
			_opened_menu = null
			return
		if _pointer.is_virtual() and _root.gui_is_dragging() and not _adopted:
			_pointer.while_borrowed(_deliver.bind(event))
			return
	var windows := _root.get_embedded_subwindows()
	_deliver(event)
	if event is InputEventMouseButton and is_pressed:
		_opened_menu = null
		for window: Window in _root.get_embedded_subwindows():
			if window is PopupMenu and window not in windows and Rect2(window.position, window.size).has_point(_in_root()):
				_opened_menu = window


func _in_root() -> Vector2:
	return _root.get_final_transform().affine_inverse() * _place()


func _deliver(event: InputEvent, elsewhere := Vector2.INF) -> void:
	if event is InputEventWithModifiers:
		var own: Key = event.keycode if event is InputEventKey else KEY_NONE
		event.shift_pressed = own != KEY_SHIFT and _is_down("Shift")
		event.ctrl_pressed = own != KEY_CTRL and _is_down("Control")
		event.alt_pressed = own != KEY_ALT and _is_down("Alt")
		event.meta_pressed = own != KEY_META and _is_down("Meta")
	if event is InputEventMouse:
		event.position = _root.size / 2.0 if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED else _place()
		event.position = elsewhere if elsewhere.is_finite() else event.position
		event.global_position = event.position
		event.button_mask = _button_mask()
	elif event is InputEventScreenTouch or event is InputEventScreenDrag:
		# Godot makes a mouse of the first finger, and a game may ask where that is.
		if Input.is_emulating_mouse_from_touch() and event.index == 0:
			_pointer.move(event.position, false)
			_root.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)
	if _adopted:
		for property: StringName in ADOPTED:
			_adopted.set(property, event.get(property))
		_adopted.set_meta(&"gabs", true)
		return
	event.set_meta(&"gabs", true)
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _button_mask() -> int:
	var mask := 0
	for entry: Array in _held.values():
		if entry[0] is InputEventMouseButton:
			mask |= 1 << (entry[0].button_index - 1)
	return mask


func _is_down(modifier: String) -> bool:
	return _held.has("key " + modifier) or _held.has("key %sRight" % modifier)


func _identity(step: Dictionary) -> String:
	var identity: String = step.type
	for field: String in ["key", "device", "button", "axis", "action", "finger"]:
		if step.has(field):
			identity += " " + str(step[field])
	return identity
