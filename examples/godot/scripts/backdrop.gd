extends Node2D
## An evening sky, different on every run unless the game is seeded.

const SIZE := Vector2(960, 540)
const SKY: PackedColorArray = [Color("141238"), Color("141238"), Color("f08a6b"), Color("f08a6b")]
const HILLS: PackedColorArray = [Color("7a4a7d"), Color("533670"), Color("372a5c")]

var _stars: Array[Vector3] = []
var _shift := randf() * TAU


func _ready() -> void:
	for _star: int in 90:
		_stars.append(Vector3(randf() * SIZE.x, randf() * 260, randf_range(0.6, 1.6)))


func _draw() -> void:
	draw_polygon([Vector2.ZERO, Vector2(SIZE.x, 0), SIZE, Vector2(0, SIZE.y)], SKY)
	for star: Vector3 in _stars:
		draw_circle(Vector2(star.x, star.y), star.z, Color(1, 1, 1, 1 - star.y / 280))
	for ring: int in 12:
		draw_circle(Vector2(790, 96), 34 + ring * 3, Color(1, 0.93, 0.8, 0.025 if ring else 1.0))
	for layer: int in HILLS.size():
		var outline: PackedVector2Array = [SIZE, Vector2(0, SIZE.y)]
		for x: int in range(0, int(SIZE.x) + 1, 8):
			var wave := sin(x / 140.0 + _shift + layer * 2) * 30 + sin(x / 53.0 + layer) * 9
			outline.append(Vector2(x, 340 + layer * 48 + wave))
		draw_colored_polygon(outline, HILLS[layer])
