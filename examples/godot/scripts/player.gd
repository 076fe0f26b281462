class_name Player
extends CharacterBody2D

const SPEED := 240.0
const JUMP := 560.0
const GRAVITY := 1500.0
const PUSH := 150.0

@onready var _start := position


func _physics_process(delta: float) -> void:
	var direction := Input.get_axis(&"move_left", &"move_right")
	velocity = Vector2(direction * SPEED, velocity.y + GRAVITY * delta)
	if is_on_floor() and Input.is_action_just_pressed(&"jump"):
		velocity.y = -JUMP
	if direction != 0:
		$Sprite.flip_h = direction < 0
	move_and_slide()
	_push(direction)
	if position.y > 700:
		position = _start
		velocity = Vector2.ZERO


func _push(direction: float) -> void:
	for index: int in get_slide_collision_count():
		var collision := get_slide_collision(index)
		var crate := collision.get_collider() as RigidBody2D
		if crate and absf(collision.get_normal().x) > 0.9:
			crate.linear_velocity.x = direction * PUSH
