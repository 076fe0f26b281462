extends Area2D
## Ends the level, once no ember is left in it.


func _physics_process(_delta: float) -> void:
	var is_lit := get_tree().get_nodes_in_group(&"embers").is_empty()
	modulate = Color.WHITE if is_lit else Color(0.5, 0.5, 0.7)
	if is_lit and get_overlapping_bodies().any(func(body: Node2D) -> bool: return body is Player):
		set_physics_process(false)
		Game.finish_level()
