extends VBoxContainer
## A small shooter for the explorer to break. With SOUND set, none of its bugs is there.

const BUTTONS := {
	"menu": ["Play", "Options", "Quit"],
	"options": ["Reset", "Back"],
	"level": [],
	"paused": ["Resume", "Save", "Load"],
}

var _buggy := not OS.has_environment("SOUND")
var _screen := ""
var _shots := 0
var _frames := 0
var _has_saved := false


func _ready() -> void:
	_show("menu")


func _physics_process(_delta: float) -> void:
	if _screen != "level":
		return
	_frames += 1
	if _frames == 500 and _buggy:
		push_error("The second wave has no enemies")


func _input(event: InputEvent) -> void:
	if _screen == "level" and event.is_action_pressed("pause"):
		_show("paused")
	elif _screen == "level" and event.is_action_pressed("fire"):
		_shots += 1
		if _shots == 2 and _buggy:
			push_error("Fired from an empty magazine")


func _show(screen: String) -> void:
	_screen = screen
	for child: Node in get_children():
		remove_child(child)
		child.queue_free()
	for title: String in BUTTONS[screen]:
		var button := Button.new()
		button.text = title
		button.pressed.connect(_press.bind(title), CONNECT_DEFERRED)
		add_child(button)


func _press(title: String) -> void:
	match title:
		"Play", "Resume":
			_show("level")
		"Options":
			_show("options")
		"Back":
			_show("menu")
		"Quit":
			get_tree().quit()
		"Reset":
			if _buggy:
				push_error("There are no default options")
		"Save":
			_has_saved = true
		"Load":
			if _has_saved and _buggy:
				get_tree().quit(3)
