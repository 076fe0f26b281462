extends RefCounted
## Where the things of a 3D game are in their viewport.

const MOST_PASSED := 8


## The rectangle round a box of the node's, or one with no area if it is behind the camera.
static func project(node: Node3D, box: AABB) -> Rect2:
	var camera := node.get_viewport().get_camera_3d()
	var to_world := node.global_transform
	if camera == null or camera.is_position_behind(to_world * box.get_center()):
		return Rect2()
	var rect := Rect2(camera.unproject_position(to_world * box.get_center()), Vector2.ZERO).grow(1)
	for corner: int in 8:
		var point := to_world * box.get_endpoint(corner)
		if not camera.is_position_behind(point):
			rect = rect.expand(camera.unproject_position(point))
	return rect


static func box_of(node: Node3D) -> AABB:
	if node is VisualInstance3D:
		return node.get_aabb()
	var whole := AABB()
	for child: Node in node.get_children():
		if child is CollisionShape3D and child.shape and not child.disabled:
			var box: AABB = child.transform * child.shape.get_debug_mesh().get_aabb()
			whole = whole.merge(box) if whole.has_volume() else box
	return whole


static func has_artwork(node: Node) -> bool:
	for child: Node in node.get_children():
		if child is Node3D and child.visible and (child is GeometryInstance3D or has_artwork(child)):
			return true
	return false


## Whether a wall that can be seen stands before its middle, its top and its sides.
static func is_behind_a_wall(node: Node3D, box: AABB) -> bool:
	var camera := node.get_viewport().get_camera_3d()
	var half := box.size * 0.4
	for shift: Vector3 in [Vector3.ZERO, Vector3.UP, Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var point := node.global_transform * (box.get_center() + half * shift)
		if camera.is_position_behind(point):
			return false
		var from := camera.project_ray_origin(camera.unproject_position(point))
		var wall: Node = _cast(camera, PhysicsRayQueryParameters3D.create(from, point)).get("collider")
		if wall == null or wall == node or wall.is_ancestor_of(node) or not _is_wall(wall):
			return false
	return true


## What Godot would give a click at a point of the viewport: the first thing on the ray that can be picked.
static func picked(viewport: Viewport, point: Vector2) -> Node:
	var camera := viewport.get_camera_3d()
	if camera == null:
		return null
	var from := camera.project_ray_origin(point)
	var query := PhysicsRayQueryParameters3D.create(from, from + camera.project_ray_normal(point) * camera.far)
	query.collide_with_areas = true
	for _each: int in MOST_PASSED:
		var hit := _cast(camera, query)
		if not hit.get("collider") is CollisionObject3D or hit.collider.input_ray_pickable:
			return hit.get("collider")
		query.exclude = query.exclude + [hit.rid]
	return null


static func _cast(camera: Camera3D, query: PhysicsRayQueryParameters3D) -> Dictionary:
	var space := camera.get_world_3d().direct_space_state
	return space.intersect_ray(query) if space else {}


static func _is_wall(node: Node) -> bool:
	if node is StaticBody3D:
		return node.is_visible_in_tree() and (node.get_parent() is GeometryInstance3D or has_artwork(node))
	return node is Node3D and not node is CollisionObject3D and node.is_visible_in_tree()
