extends Node
## Notes what the game sees. ../README.md describes each member.

const KEYS := {KEY_LEFT: "ArrowLeft", KEY_RIGHT: "ArrowRight", KEY_UP: "ArrowUp", KEY_DOWN: "ArrowDown"}
const BUTTONS := {MOUSE_BUTTON_LEFT: "left", MOUSE_BUTTON_RIGHT: "right", MOUSE_BUTTON_MIDDLE: "middle"}
const PAD_BUTTONS: Array[String] = [
	"a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick",
	"leftshoulder", "rightshoulder", "dpup", "dpdown", "dpleft", "dpright",
]

var frames := 0
@warning_ignore("shadowed_global_identifier")
var log: Array[String] = []
var x := 0
var seconds := 0.0
var turned := 0.0
var rolls: Array[int] = []
var loaded := ""
var page := "blank"
var pointer: String:
	get:
		return _place(get_viewport().get_mouse_position())
var stick: float:
	get:
		return Input.get_joy_axis(Input.get_connected_joypads()[0], JOY_AXIS_LEFT_X) if pads else 0.0
var pads: int:
	get:
		return Input.get_connected_joypads().size()

var _menu_frame := -1
var _polled := {}
var _is_sabotaged := false
var _on_close := ""
var _speaker := AudioStreamPlayer.new()


func _ready() -> void:
	randomize()
	for _each: int in 5:
		rolls.append(randi_range(1, 1_000_000))
	if FileAccess.file_exists("user://save.txt"):
		loaded = FileAccess.get_file_as_string("user://save.txt")
	Input.joy_connection_changed.connect(func(_pad: int, _is_on: bool) -> void: note("pad connected"))

	var sound := AudioStreamWAV.new()
	var samples := PackedByteArray()
	for index: int in 4000:
		samples.append(20 if index % 20 < 10 else 236)
	sound.mix_rate = 8000
	sound.data = samples
	sound.take_over_path("res://beep.wav")
	_speaker.stream = sound
	add_child(_speaker)


func _process(delta: float) -> void:
	frames += 1
	seconds += delta
	if frames == _menu_frame:
		page = "menu"
	x += int(Input.is_key_pressed(KEY_RIGHT))
	_poll("Space", Input.is_key_pressed(KEY_SPACE))
	_poll("ArrowRight", Input.is_key_pressed(KEY_RIGHT))
	_poll("Shift", Input.is_key_pressed(KEY_SHIFT))
	_poll("left", Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT))
	_poll("pad a", Input.is_joy_button_pressed(0, JOY_BUTTON_A))
	if _is_sabotaged:
		_is_sabotaged = false
		var nothing: Variant = null
		nothing.explode()  # FAULT


func _input(event: InputEvent) -> void:
	var turn := "down" if event.is_pressed() else "up"
	if event is InputEventKey:
		var key: String = KEYS.get(event.keycode, OS.get_keycode_string(event.keycode))
		if event.keycode != KEY_NONE:
			note("key %s %s" % ["repeat" if event.echo else turn, key.to_lower() if key.length() == 1 else key])
		if event.pressed and event.unicode >= 32:
			note("text " + char(event.unicode))
	elif event is InputEventMouse and event.device != InputEvent.DEVICE_ID_EMULATION:
		_note_mouse(event, turn)
	elif event is InputEventJoypadButton:
		note("pad %s %s" % [turn, PAD_BUTTONS[event.button_index]])
	elif event is InputEventScreenTouch:
		note("touch %s %s" % [turn, _place(event.position)])
	elif event is InputEventScreenDrag:
		note("touch move " + _place(event.position))


func _notification(what: int) -> void:
	if what != NOTIFICATION_WM_CLOSE_REQUEST:
		return
	match _on_close:
		"save":
			save("closed")
			get_tree().quit()
		"ask":
			page = "ask"
		"hang":
			while true:
				OS.delay_msec(10)


func note(text: String) -> void:
	log.append("%d %s" % [frames, text])


func clear() -> bool:
	log.clear()
	return true


func show(wanted: String) -> bool:
	page = wanted
	return true


func show_at(frame: int) -> bool:
	_menu_frame = frame
	return true


func is_beeping() -> bool:
	return _speaker.playing


func capture() -> bool:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	return true


func save(text: String) -> bool:
	FileAccess.open("user://save.txt", FileAccess.WRITE).store_string(text)
	return true


func say(text: String) -> bool:
	print(text)
	return true


func beep() -> bool:
	_speaker.play()
	return true


func browse() -> bool:
	OS.shell_open("http://127.0.0.1:9/help")
	return true


func numbers(count: int) -> Array:
	return range(1, count + 1)


func sabotage() -> bool:
	_is_sabotaged = true
	return true


func on_close(how: String) -> bool:
	_on_close = how
	get_tree().auto_accept_quit = false
	return true


func _note_mouse(event: InputEventMouse, turn: String) -> void:
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		turned += event.relative.x
	elif event is InputEventMouseMotion:
		note("move " + _place(event.position))
	elif BUTTONS.has(event.button_index):
		note("button %s %s %s" % [turn, BUTTONS[event.button_index], _place(event.position)])
	elif event.pressed:
		note("wheel 1" if event.button_index == MOUSE_BUTTON_WHEEL_DOWN else "wheel -1")


func _poll(what: String, is_down: bool) -> void:
	if is_down != _polled.get(what, false):
		_polled[what] = is_down
		note("poll %s %s" % ["down" if is_down else "up", what])


func _place(point: Vector2) -> String:
	return "%d,%d" % [point.x, point.y]
