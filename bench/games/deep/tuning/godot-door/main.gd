extends Node2D
## Find the key, unlock the vault and open its chest. With SOUND set, the bug is not there.

const TILE := 32
const SPEED := 96.0
const MAP: Array[String] = [
	"########################",
	"#@.....#.......#.......#",
	"#......#...c...#...b...#",
	"#..c...........#.......#",
	"#......#.......#...c...#",
	"########...b...........#",
	"#......#.......#.......#",
	"#.T....#.......#####..##",
	"#......#..c....#.......#",
	"#......#.......#..b....#",
	"#......D.......#.......#",
	"#......#.......#.c...K.#",
	"########################",
]
const COLORS := {"#": Color.DIM_GRAY, "D": Color.SIENNA, "K": Color.GOLD, "c": Color.YELLOW, "T": Color.PERU}

var loot := {"gold" if OS.has_environment("SOUND") else "coins": 500}
var level: Node2D
var player: CharacterBody2D
var bats: Array[Area2D] = []
var hud := Label.new()
var play := Button.new()
var hearts := 0
var score := 0
var torch := 0.0
var has_key := false


func _ready() -> void:
	hud.text = "CRYPT"
	hud.position = Vector2(8, 420)
	play.text = "Play"
	play.position = Vector2(360, 200)
	play.pressed.connect(start)
	add_child(hud)
	add_child(play)


func start() -> void:
	play.hide()
	hearts = 3
	score = 0
	torch = 120.0
	has_key = false
	bats.clear()
	level = Node2D.new()
	add_child(level)
	for y: int in MAP.size():
		for x: int in MAP[y].length():
			var at := Vector2(x + 0.5, y + 0.5) * TILE
			var kind := MAP[y][x]
			if kind == "@":
				player = place(CharacterBody2D.new(), at, 18, Color.SKY_BLUE)
			elif kind == "#" or kind == "D":
				place(StaticBody2D.new(), at, TILE, COLORS[kind]).add_to_group("doors" if kind == "D" else "walls")
			elif kind != ".":
				var area: Area2D = place(Area2D.new(), at, 20, COLORS.get(kind, Color.PURPLE))
				area.body_entered.connect(touch.bind(area, kind))
				if kind == "b":
					bats.append(area)


func place(body: CollisionObject2D, at: Vector2, side: float, color: Color) -> CollisionObject2D:
	var box := RectangleShape2D.new()
	box.size = Vector2(side, side)
	body.shape_owner_add_shape(body.create_shape_owner(body), box)
	body.draw.connect(func() -> void: body.draw_rect(box.get_rect(), color))
	body.position = at
	level.add_child(body)
	return body


func touch(body: Node2D, area: Area2D, kind: String) -> void:
	if body != player:
		return
	var sparks := CPUParticles2D.new()
	sparks.one_shot = true
	sparks.finished.connect(sparks.queue_free)
	player.add_child(sparks)
	if kind == "b":
		hearts -= 1
		return
	area.queue_free()
	has_key = has_key or kind == "K"
	score += loot["gold"] if kind == "T" else 10
	if kind == "T":
		finish("The treasure is yours")


func _physics_process(delta: float) -> void:
	if play.visible:
		return
	player.velocity = Input.get_vector("left", "right", "up", "down") * SPEED
	if player.move_and_slide():
		var wall := player.get_last_slide_collision().get_collider() as Node
		if has_key and wall.is_in_group("doors"):
			wall.queue_free()
	for bat: Area2D in bats:
		bat.rotation += randf_range(-0.3, 0.3)
		bat.position = (bat.position + bat.transform.x * 50 * delta).clamp(Vector2(48, 48), Vector2(720, 368))
	torch -= delta
	hud.text = "Hearts %d   Score %d   Torch %d   %s" % [hearts, score, torch, "Key" if has_key else ""]
	if hearts <= 0 or torch <= 0:
		finish("You died")


func finish(message: String) -> void:
	hud.text = "%s. Score %d" % [message, score]
	level.queue_free()
	play.show()
