extends Node
## What lasts from scene to scene. The lines that name "gabs" do nothing when GABS is not there.

const LEVELS: Array[String] = ["res://scenes/meadow.tscn", "res://scenes/cliff.tscn"]

var level := 0
var embers := 0


func _ready() -> void:
	get_tree().call_group("gabs", "add_state", "embers", func() -> int: return embers)
	get_tree().call_group("gabs", "add_tool", "level/start", "Goes to level 1 or 2.", start_level)


func start_level(number: int) -> void:
	level = clampi(number, 1, LEVELS.size())
	get_tree().paused = false
	get_tree().change_scene_to_file.call_deferred(LEVELS[level - 1])


func take_ember() -> void:
	embers += 1
	get_tree().call_group("gabs", "send_event", "ember/taken", {"embers": embers})


func finish_level() -> void:
	if level < LEVELS.size():
		start_level(level + 1)
	else:
		get_tree().change_scene_to_file.call_deferred("res://scenes/won.tscn")
		get_tree().call_group("gabs", "send_event", "game/won", {"embers": embers})
