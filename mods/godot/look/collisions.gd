extends RefCounted
## Draws the collision shapes over the game for one picture. It adds no node.

const BODY := Color(0, 1, 1, 0.45)
const AREA := Color(1, 0.5, 0, 0.45)

var _drawn: Array[RID] = []
var _material := StandardMaterial3D.new()


func _init(root: Window) -> void:
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.albedo_color = Color(BODY, 1)
	_material.no_depth_test = true
	for node: Node in root.find_children("*", "", true, false):
		var colour := AREA if node.get_parent() is Area2D else BODY
		if node is CollisionShape2D and node.shape and not node.disabled:
			node.shape.draw(_item_over(node), colour)
		elif node is CollisionPolygon2D and not node.disabled:
			_draw_polygon(_item_over(node), node.polygon, colour)
		elif node is TileMapLayer and node.tile_set and node.collision_enabled:
			_draw_tiles(node)
		elif node is CollisionShape3D and node.shape and not node.disabled:
			var mesh: RID = node.shape.get_debug_mesh().get_rid()
			_drawn.append(RenderingServer.instance_create2(mesh, node.get_world_3d().scenario))
			RenderingServer.instance_set_transform(_drawn[-1], node.global_transform)
			RenderingServer.instance_geometry_set_material_override(_drawn[-1], _material.get_rid())


func remove() -> void:
	for rid: RID in _drawn:
		RenderingServer.free_rid(rid)


## On the node's canvas and not under the node, since a hidden body collides too.
func _item_over(node: Node2D) -> RID:
	var item := RenderingServer.canvas_item_create()
	RenderingServer.canvas_item_set_parent(item, node.get_canvas())
	RenderingServer.canvas_item_set_interpolated(item, false)
	RenderingServer.canvas_item_set_transform(item, node.global_transform)
	RenderingServer.canvas_item_set_z_index(item, RenderingServer.CANVAS_ITEM_Z_MAX)
	_drawn.append(item)
	return item


func _draw_polygon(item: RID, points: PackedVector2Array, colour: Color) -> void:
	if Geometry2D.triangulate_polygon(points):
		RenderingServer.canvas_item_add_polygon(item, points, [colour])
	if points.size() > 1:
		RenderingServer.canvas_item_add_polyline(item, points + points.slice(0, 1), [Color(colour, 1)])


func _draw_tiles(tiles: TileMapLayer) -> void:
	var item := _item_over(tiles)
	var view := tiles.get_global_transform_with_canvas().affine_inverse() * tiles.get_viewport_rect()
	view = view.grow(tiles.tile_set.tile_size.length())
	for cell: Vector2i in tiles.get_used_cells():
		var data := tiles.get_cell_tile_data(cell) if view.has_point(tiles.map_to_local(cell)) else null
		for layer: int in tiles.tile_set.get_physics_layers_count() if data else 0:
			for index: int in data.get_collision_polygons_count(layer):
				var to_cell := Transform2D(0, tiles.map_to_local(cell)) * _turn_of(tiles, cell)
				_draw_polygon(item, to_cell * data.get_collision_polygon_points(layer, index), BODY)


func _turn_of(tiles: TileMapLayer, cell: Vector2i) -> Transform2D:
	var flags := tiles.get_cell_alternative_tile(cell)
	var turn := Transform2D()
	if flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var is_flipped := [flags & TileSetAtlasSource.TRANSFORM_FLIP_H, flags & TileSetAtlasSource.TRANSFORM_FLIP_V]
	return turn.scaled(Vector2(-1 if is_flipped[0] else 1, -1 if is_flipped[1] else 1))
