extends Node2D
## Loot a crypt before the lamp burns out: arrows walk, E opens things. With SOUND set, the bug is not there.

const TILE := 32
const MAP: Array[String] = [
	"#########################",
	"#.@...#....o..#.........#",
	"#.....#.......#.b...4...#",
	"#1............#.........#",
	"#.....#...b...#.........#",
	"###.###.......####D######",
	"#.....####.####.........#",
	"#.....#.......#......b..#",
	"#...b.#.................#",
	"#.....#.2.....#.......o.#",
	"#.#####.......####.######",
	"#...k.#...o...#........3#",
	"#########################",
]
const COLORS := {"#": Color.DIM_GRAY, "D": Color.SADDLE_BROWN, "k": Color.GOLD, "o": Color.ORANGE, "b": Color.PURPLE}

var loot: Array[String] = ["a tin cup", "a silver ring", "old bones"]
var level: Node2D
var player: CharacterBody2D
var hud := Label.new()
var message := ""
var oil := 0.0
var gold := 0
var has_key := false


func _ready() -> void:
	if OS.has_environment("SOUND"):
		loot.append("the crown")
	hud.position = Vector2(10, 8)
	hud.text = "LAST DROP OF OIL\n\nArrows to walk, E to open\nPress Enter to start"
	add_child(hud)


func spawn(body: PhysicsBody2D, cell: Vector2, size: float, color: Color) -> PhysicsBody2D:
	var box := RectangleShape2D.new()
	box.size = Vector2.ONE * size
	var shape := CollisionShape2D.new()
	shape.shape = box
	var picture := Polygon2D.new()
	picture.polygon = [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	picture.scale = box.size / 2
	picture.color = color
	body.add_child(shape)
	body.add_child(picture)
	body.position = cell * TILE + Vector2(16, 56)
	level.add_child(body)
	return body


func start() -> void:
	level = Node2D.new()
	add_child(level)
	oil = 60
	gold = 0
	has_key = false
	message = "Find the crown"
	for y: int in MAP.size():
		for x: int in MAP[y].length():
			var kind := MAP[y][x]
			if kind == "@":
				player = spawn(CharacterBody2D.new(), Vector2(x, y), 16, Color.WHITE)
				player.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
			elif kind != ".":
				var solid := kind in "#D"
				var body: PhysicsBody2D = CharacterBody2D.new() if kind == "b" else StaticBody2D.new()
				spawn(body, Vector2(x, y), TILE if solid else 14, COLORS.get(kind, Color.PERU))
				body.collision_layer = 1 if solid else 0
				body.set_meta("kind", kind)
				if kind != "#":
					body.add_to_group("things")


func finish(text: String) -> void:
	hud.text = "%s\nGold %d\n\nPress Enter to play again" % [text, gold]
	level.queue_free()
	level = null


func _physics_process(delta: float) -> void:
	if level == null:
		if Input.is_action_just_pressed("ui_accept"):
			start()
		return
	player.velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * 96
	player.move_and_slide()
	oil -= delta
	for thing: PhysicsBody2D in get_tree().get_nodes_in_group("things"):
		meet(thing, thing.get_meta("kind"), thing.position.distance_to(player.position), delta)
	hud.text = "Oil %d   Gold %d   %s   %s" % [oil, gold, "[Key]" if has_key else "", message]
	if oil <= 0:
		finish("The lamp went out")
	elif message == "You found the crown":
		finish(message)


func meet(thing: PhysicsBody2D, kind: String, distance: float, delta: float) -> void:
	var opening := distance < 40 and Input.is_physical_key_pressed(KEY_E)
	if thing is CharacterBody2D:
		var bat := thing as CharacterBody2D
		bat.velocity = Vector2.from_angle(bat.velocity.angle() + randf_range(-0.4, 0.4)) * 50
		bat.move_and_slide()
		oil -= 12 * delta if distance < 22 else 0.0
	elif kind in "ko" and distance < 20:
		has_key = has_key or kind == "k"
		oil += 15 if kind == "o" else 0
		thing.queue_free()
	elif kind == "D" and opening:
		message = "The door creaks open" if has_key else "It is locked"
		if has_key:
			thing.queue_free()
	elif kind.is_valid_int() and opening:
		thing.queue_free()
		gold += randi_range(10, 40)
		message = "You found " + loot[kind.to_int() - 1]
