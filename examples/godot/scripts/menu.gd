extends Control
## The title screen, and the one after the last level.


func _ready() -> void:
	%Note.text = %Note.text.format({"embers": Game.embers})
	%Play.grab_focus()
	%Play.pressed.connect(_play)


func _play() -> void:
	Game.embers = 0
	Game.start_level(1)
