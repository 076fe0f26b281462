extends RefCounted
## Takes a person's input as the window gets it, and makes of each event the one that a replay will give.

const GabsClock := preload("../clock.gd")
const GabsDevices := preload("../driver/devices.gd")
const GabsKeys := preload("../driver/keys.gd")
const GabsKit := preload("../kit.gd")
const GabsPads := preload("../driver/pads.gd")
const GabsPicture := preload("../picture.gd")

const NOTCHES := {MOUSE_BUTTON_WHEEL_UP: -1, MOUSE_BUTTON_WHEEL_DOWN: 1}
const FIELD_EXITS: Array[Key] = [KEY_ENTER, KEY_KP_ENTER, KEY_TAB, KEY_ESCAPE]

var _clock: GabsClock
var _devices: GabsDevices
var _journal: RefCounted
var _picture: GabsPicture
var _root: Window
var _hears_motion := "motion" in OS.get_environment("GABS_USES").split(",")
var _is_typing_secret := false


func _init(kit: GabsKit) -> void:
	_clock = kit.clock
	_devices = kit.shared("driver/devices.gd")
	_journal = kit.shared("replay/journal.gd")
	_picture = GabsPicture.new(kit.tree)
	_root = kit.tree.root
	# What is let go in another window is never reported to this one.
	_root.focus_exited.connect(_devices.release_all.bind(null))


## An event that the game made for itself lacks some of what the system fills in, and comes again in a replay.
func take(event: InputEvent) -> void:
	if event is InputEventKey and event.key_label and event.physical_keycode:
		_key(event)
	elif event is InputEventKey and event.unicode and not event.keycode and not event.physical_keycode:
		_key(event)
	elif event is InputEventMouseMotion and event.position == event.global_position:
		_motion(event)
	elif event is InputEventMouseButton and event.position == event.global_position:
		_button(event)
	elif event.device in Input.get_connected_joypads():
		_pad(event)


func _key(event: InputEventKey) -> void:
	var field := _root.gui_get_focus_owner() as LineEdit
	if field and field.secret and event.pressed and event.keycode not in FIELD_EXITS:
		if not _is_typing_secret:
			_journal.add_event({"type": "secret"}, true)
		_is_typing_secret = true
		_journal.add_secret(char(event.unicode) if event.unicode else "")
		return

	var text := char(event.unicode) if event.unicode >= KEY_SPACE and event.pressed else ""
	var step := {"type": "text", "text": text, "down": event.pressed}
	if event.physical_keycode:
		step.merge({"type": "key", "key": GabsKeys.name_of_code(event.keycode if event.keycode else event.key_label)}, true)
		step.key += "Right" if step.key in GabsKeys.MODIFIERS and event.location == KEY_LOCATION_RIGHT else ""
		if event.physical_keycode != event.keycode:
			step.physical = GabsKeys.name_of_code(event.physical_keycode)

	if event.echo:
		# The bridge repeats a held key by the frames.
		event.device = GabsDevices.UNSEEN_DEVICE
		for property: StringName in [&"keycode", &"physical_keycode", &"key_label", &"unicode"]:
			event.set(property, 0)
	elif event.pressed or _devices.is_held(step):
		_is_typing_secret = _is_typing_secret and not event.pressed
		_devices.adopt(step, event)


func _motion(event: InputEventMouseMotion) -> void:
	if _devices.is_own_move(event.position):
		return
	if _clock.frozen:
		_devices.ignore(event)
	elif Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var by := _root.get_final_transform().affine_inverse().basis_xform(event.relative)
		_devices.adopt({"type": "motion", "dx": roundf(by.x * 1000) / 1000, "dy": roundf(by.y * 1000) / 1000}, event)
	else:
		var step := _move_to(event.position)
		step.unheard = not _hears_motion and not event.button_mask and _root.gui_get_hovered_control() == null
		_devices.adopt(step, event)


func _button(event: InputEventMouseButton) -> void:
	var move := _move_to(event.position)
	if Input.mouse_mode != Input.MOUSE_MODE_CAPTURED and not _devices.is_at(move):
		var motion := InputEventMouseMotion.new()
		_devices.adopt(move, motion)
		_root.push_input(motion)

	var button: Variant = GabsDevices.BUTTONS.find_key(event.button_index)
	if button:
		_is_typing_secret = false
		var clicks := 2 if event.double_click else 1
		_devices.adopt({"type": "button", "button": button, "clicks": clicks, "down": event.pressed}, event)
	elif event.button_index in NOTCHES:
		_devices.adopt({"type": "wheel", "notches": NOTCHES[event.button_index], "down": event.pressed}, event)


func _pad(event: InputEvent) -> void:
	var step := {"device": event.device}
	if event is InputEventJoypadButton and event.button_index < GabsPads.BUTTONS.size():
		step.merge({"type": "pad", "button": GabsPads.BUTTONS[event.button_index], "down": event.pressed})
	elif event is InputEventJoypadMotion and event.axis < GabsPads.AXES.size():
		var value: float = event.axis_value
		step.merge({"type": "axis", "axis": GabsPads.AXES[event.axis], "value": value, "down": value != 0})
	if step.has("type"):
		_devices.adopt(step, event)


func _move_to(in_window: Vector2) -> Dictionary:
	var point := (_picture.from_window(in_window) + Vector2(0.01, 0.01)).floor()
	return {"type": "move", "x": point.x, "y": point.y}
