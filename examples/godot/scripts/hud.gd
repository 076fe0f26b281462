extends CanvasLayer
## The score, and the pause menu.


func _ready() -> void:
	%Resume.pressed.connect(_set_paused.bind(false))


func _process(_delta: float) -> void:
	%Embers.text = "Embers: %d" % Game.embers


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		_set_paused(not get_tree().paused)


func _set_paused(is_paused: bool) -> void:
	get_tree().paused = is_paused
	%Pause.visible = is_paused
	if is_paused:
		%Resume.grab_focus()
