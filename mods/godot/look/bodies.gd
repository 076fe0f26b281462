extends RefCounted
## Where a body or an area of a 2D game is, and whether it shows.


## The rectangle round its shapes, in its own space.
static func shapes_of(body: CollisionObject2D) -> Rect2:
	var whole := Rect2()
	for child: Node in body.get_children():
		var rect := Rect2()
		if child is CollisionShape2D and child.shape and not child.disabled:
			rect = child.transform * child.shape.get_rect()
		elif child is CollisionPolygon2D and child.polygon and not child.disabled:
			rect = child.transform * bounds_of(child.polygon)
		if rect.has_area():
			whole = whole.merge(rect) if whole.has_area() else rect
	return whole


## The rectangle of what a node draws by itself, in its own space. It has no area if that is not known.
static func drawing_of(node: Node2D) -> Rect2:
	if node is Sprite2D:
		return node.get_rect() if node.texture else Rect2()
	if (node is Polygon2D or node is CollisionPolygon2D) and node.polygon:
		return bounds_of(node.polygon)
	var texture: Texture2D
	if node is TouchScreenButton:
		texture = node.texture_normal
		if texture == null and node.shape:
			return node.shape.get_rect()
	elif node is AnimatedSprite2D and node.sprite_frames and node.sprite_frames.has_animation(node.animation):
		texture = node.sprite_frames.get_frame_texture(node.animation, node.frame)
		if texture:
			return Rect2(node.offset - texture.get_size() * (0.5 if node.centered else 0.0), texture.get_size())
	return Rect2(Vector2.ZERO, texture.get_size()) if texture else Rect2()


## A trigger that has only shapes is nothing that a player sees.
static func artwork_of(body: Node) -> CanvasItem:
	for child: Node in body.get_children():
		if child is CanvasItem and child.visible:
			if child is Sprite2D or child is AnimatedSprite2D or child is Polygon2D or child is Control:
				return child
			var inner: CanvasItem = child if child.has_method(&"_draw") else artwork_of(child)
			if inner:
				return inner
	return null


static func bounds_of(points: PackedVector2Array) -> Rect2:
	var rect := Rect2(points[0], Vector2.ZERO)
	for point: Vector2 in points:
		rect = rect.expand(point)
	return rect


## The areas and bodies at a point of the viewport that Godot would give a click, the topmost first.
static func picked(viewport: Viewport, point: Vector2, canvases: Dictionary) -> Array:
	var found := []
	for layer_id: int in canvases:
		var layer := instance_from_id(layer_id) as CanvasLayer
		var query := PhysicsPointQueryParameters2D.new()
		var to_viewport := layer.get_final_transform() if layer else viewport.canvas_transform
		query.position = to_viewport.affine_inverse() * point
		query.canvas_instance_id = layer_id
		query.collide_with_areas = true
		for result: Dictionary in viewport.find_world_2d().direct_space_state.intersect_point(query, 64):
			var body: Object = result.collider
			if body is CollisionObject2D and body.input_pickable and body.can_process() and body not in found:
				found.append(body)
	return found
