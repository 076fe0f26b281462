extends Node2D
## Climb the tower ahead of the flood, and ring its bell. With SOUND set, the bug is not there.

const RUN := 240.0
const GRAVITY := 1400.0
const JUMP := 520.0
const STOREY := 70.0
const COLUMNS: Array[int] = [1, 2, 3, 2, 1, 0, 1, 2, 1, 2, 3, 4, 3, 2, 3, 2, 1, 2]

var climber := CharacterBody2D.new()
var puff := CPUParticles2D.new()
var flood := ColorRect.new()
var banner := Label.new()
var wasps: Array[Node2D] = []
var chime: AudioStreamPlayer
var is_climbing := false
var stings := 0
var numb := 0.0
var height := 0


func _ready() -> void:
	if OS.has_environment("SOUND"):
		chime = AudioStreamPlayer.new()
		add_child(chime)
	build(StaticBody2D.new(), Vector2(320, 6), Vector2(2000, 12), Color.GRAY)
	for index: int in COLUMNS.size():
		var at := Vector2(80 + 120 * COLUMNS[index], 6 - STOREY * (index + 1))
		build(StaticBody2D.new(), at, Vector2(90, 12), Color.BURLYWOOD)
		if index % 5 == 4:
			wasps.append(build(Area2D.new(), Vector2(560, at.y), Vector2(14, 10), Color.YELLOW))
	build(climber, Vector2(80, -15), Vector2(20, 28), Color.TOMATO)
	climber.add_child(Camera2D.new())
	puff.emitting = false
	puff.one_shot = true
	climber.add_child(puff)
	flood.color = Color(0.1, 0.3, 0.8, 0.6)
	flood.size = Vector2(1600, 2000)
	flood.position = Vector2(-480, 200)
	add_child(flood)
	var layer := CanvasLayer.new()
	layer.add_child(banner)
	add_child(layer)
	banner.text = "BELFRY\nPress Enter to climb"


func build(body: CollisionObject2D, at: Vector2, size: Vector2, color: Color) -> Node2D:
	var shape := CollisionShape2D.new()
	var box := RectangleShape2D.new()
	box.size = size
	shape.shape = box
	shape.one_way_collision = body is StaticBody2D
	var paint := ColorRect.new()
	paint.color = color
	paint.size = size
	paint.position = -size / 2
	body.add_child(shape)
	body.add_child(paint)
	body.position = at
	add_child(body)
	return body


func _unhandled_key_input(event: InputEvent) -> void:
	if not is_climbing and event.is_action_pressed("ui_accept"):
		is_climbing = true
		stings = 0
		height = 0
		flood.position.y = 200
		climber.position = Vector2(80, -15)
		climber.velocity = Vector2.ZERO


func _physics_process(delta: float) -> void:
	if not is_climbing:
		return
	climber.velocity.x = Input.get_axis("left", "right") * RUN
	climber.velocity.y += GRAVITY * delta
	if climber.is_on_floor() and Input.is_action_just_pressed("jump"):
		climber.velocity.y = -JUMP
		puff.restart()
	elif Input.is_action_just_released("jump") and climber.velocity.y < 0:
		climber.velocity.y /= 2
	climber.move_and_slide()
	climber.position.x = clampf(climber.position.x, 10, 630)
	flood.position.y -= 14 * delta
	numb -= delta
	for wasp: Node2D in wasps:
		wasp.position.x = wrapf(wasp.position.x + randf_range(-200, 100) * delta, 0, 640)
		wasp.position.y += randf_range(-90, 90) * delta
		if numb <= 0 and wasp.position.distance_to(climber.position) < 20:
			stings += 1
			numb = 1.0
	height = maxi(height, int(-climber.position.y / 10))
	banner.text = "Best %d m   Stings %d of 3   Water %d m" % [height, stings, -flood.position.y / 10]
	if stings >= 3 or climber.position.y > flood.position.y:
		end("You did not make it")
	elif climber.is_on_floor() and climber.position.y < -STOREY * COLUMNS.size():
		end("The bell rings out")
		chime.play()


func end(message: String) -> void:
	is_climbing = false
	banner.text = "%s\nPress Enter to climb" % message
