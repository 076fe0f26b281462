@tool
extends StaticBody2D
## Ground, with its top left corner at the node's position.

@export var size := Vector2(200, 120)


func _ready() -> void:
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = size
	shape.position = size / 2
	add_child(shape)


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color("1c1533"))
	draw_rect(Rect2(0, 0, size.x, 7), Color("3fa88a"))
	for x: int in range(0, int(size.x) - 19, 20):
		var tuft: PackedVector2Array = [Vector2(x, 7), Vector2(x + 20, 7), Vector2(x + 10, 15)]
		draw_colored_polygon(tuft, Color("2b7a6c"))
