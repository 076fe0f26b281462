extends Area2D

var _age := randf() * TAU


func _ready() -> void:
	body_entered.connect(_on_body_entered)


func _process(delta: float) -> void:
	_age += delta
	$Sprite.position.y = sin(_age * 3.0) * 4.0


func _on_body_entered(body: Node2D) -> void:
	if body is Player:
		Game.take_ember()
		queue_free()
