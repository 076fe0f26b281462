extends RefCounted
## Lists what one viewport draws, in the order of drawing. Each item is a Drawn of driver.ts, with Rect2i for rectangles.

const GabsBodies := preload("bodies.gd")
const GabsControls := preload("controls.gd")
const GabsScene := preload("scene.gd")
const GabsText := preload("text.gd")
const GabsTraits := preload("traits.gd")

const FAINT := 0.01
const LAYER_DEPTH := 1 << 16
## Smaller things hide nothing worth knowing of.
const LEAST_COVER := 600.0

var _scene: GabsScene
var _viewport: Viewport
var _to_picture := Transform2D()
var _is_placed: bool
var _is_behind := false
var _by_depth := {}
var _largest_actor: float


func _init(scene: GabsScene, viewport: Viewport) -> void:
	_scene = scene
	_viewport = viewport
	var to_picture: Variant = scene.picture.from_viewport(viewport)
	_is_placed = to_picture != null
	if _is_placed:
		_to_picture = to_picture
	_largest_actor = (_to_picture * viewport.get_visible_rect()).get_area() / 4


func items(alpha: float, outer_clip: Rect2, is_behind: bool) -> Array:
	var clip := _to_picture * _viewport.get_visible_rect()
	clip = clip.intersection(outer_clip) if _is_placed else clip
	var windows := _viewport.get_embedded_subwindows()
	_is_behind = is_behind or windows.any(GabsScene.is_modal)
	if _viewport is PopupMenu:
		_add_rows(_viewport, _to_picture, clip, 0)
	else:
		_visit(_viewport, alpha, 0, 0, clip, false, "")

	var all := []
	var depths := _by_depth.keys()
	depths.sort()
	for depth: int in depths:
		all.append_array(_by_depth[depth])
	for index: int in windows.size():
		all.append_array(_frame_of(windows[index], clip))
		var is_under := is_behind or windows.slice(index + 1).any(GabsScene.is_modal)
		all.append_array(new(_scene, windows[index]).items(alpha, clip, is_under))
	return all


## `scrolls` is whether what lies outside `clip` can be scrolled to, and `owner` the ref of the thing that this is part of.
func _visit(parent: Node, alpha: float, layer: int, z: int, clip: Rect2, scrolls: bool, owner: String) -> void:
	for node: Node in parent.get_children(true):
		if node is CanvasItem:
			var item: CanvasItem = node
			var is_free := item.top_level
			var own_alpha := item.modulate.a * (1.0 if is_free else alpha)
			var own_z := item.z_index + (z if item.z_as_relative and not is_free else 0)
			var own_clip := _whole_clip() if is_free else clip
			var own_scrolls := scrolls and not is_free
			var own_owner := owner
			if own_alpha > FAINT and item.is_visible_in_tree():
				if item is Control:
					own_owner = _add_control(item, own_alpha, layer + own_z, own_clip, own_scrolls, owner)
					if item.clip_contents:
						var inner := _to_picture * item.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, item.size)
						own_clip = own_clip.intersection(inner)
						own_scrolls = (item is ScrollContainer and own_clip.has_area()) or (own_scrolls and not own_clip.has_area())
				elif item.get_class() != "Node2D" or item.get_script() or item == _scene.wanted:
					own_owner = _add_2d(item, own_alpha, layer + own_z, own_clip, owner)
			if item.get_child_count(true) > 0:
				_visit(item, own_alpha, layer, own_z, own_clip, own_scrolls, own_owner)
		elif node is Viewport:
			_add_viewport(node, parent, alpha, layer + z, clip)
		elif node is CanvasLayer:
			_visit(node, 1.0, node.layer * LAYER_DEPTH, 0, _whole_clip(), false, "")
		else:
			var own_owner := _add_3d(node, clip, owner) if node is Node3D else owner
			if node.get_child_count(true) > 0:
				_visit(node, 1.0, layer, 0, _whole_clip(), false, own_owner)


func _whole_clip() -> Rect2:
	var whole := _to_picture * _viewport.get_visible_rect()
	return whole.intersection(_scene.bounds) if _is_placed else whole


func _add(item: Dictionary, rect: Rect2, depth: int, owner: String) -> void:
	if _is_placed:
		item.rect = Rect2i(rect.position.round(), rect.size.round().max(Vector2.ONE))
	if owner:
		item.owner = owner
	if _is_behind:
		item.behind = true
	if not _by_depth.has(depth):
		_by_depth[depth] = []
	_by_depth[depth].append(item)


## Each of these gives the owner for the node's children.
func _add_control(control: Control, alpha: float, depth: int, clip: Rect2, scrolls: bool, owner: String) -> String:
	var to_picture := _to_picture * control.get_global_transform_with_canvas()
	var whole := to_picture * Rect2(Vector2.ZERO, control.size)
	var rect := whole.intersection(clip)
	var is_in_view := rect.size.x >= 1 and rect.size.y >= 1
	if not is_in_view and not (scrolls and _scene.is_whole):
		return owner

	var own_alpha := alpha * control.self_modulate.a
	var item := GabsControls.describe(control, _scene.traits, own_alpha > FAINT)
	if control == _scene.wanted and item.is_empty():
		item = {"role": "text", "name": GabsTraits.name_of(control)}
	if item:
		item.ref = _scene.refs.of(control)
		if not is_in_view:
			item.state = item.get("state", []) + ["offscreen"]
		elif control is Label and _is_placed:
			var letters := (to_picture * GabsControls.letters_of(control)).intersection(clip)
			if not letters.has_area():
				return owner
			if letters != rect:
				item.core = Rect2i(letters)
	var takes_input: bool = item.get("role", "text") != "text"
	if is_in_view and own_alpha > 0.98 and not control is Label and rect.get_area() >= LEAST_COVER:
		if _scene.opacity.is_opaque(control):
			item.opaque = true
	if item:
		_add(item, rect if is_in_view else whole, depth, owner)
	if own_alpha > FAINT and GabsScene.has_rows(control):
		_add_rows(control, to_picture, clip, depth)
	return item.ref if takes_input else owner


func _add_rows(node: Node, to_picture: Transform2D, clip: Rect2, depth: int) -> void:
	var around := to_picture * Rect2(Vector2.ZERO, node.size)
	for row: Dictionary in _scene.rows_of(node):
		var rect := (to_picture * row.rect as Rect2).intersection(clip) if row.has("rect") else Rect2()
		if not rect.has_area() and not _scene.is_whole:
			continue
		var item := {"ref": _scene.refs.of_row(node, row.key), "role": row.role}
		var state: Array = row.state + ([] if rect.has_area() else ["offscreen"])
		GabsText.put(item, row.text)
		for key: String in ["name", "value"]:
			if row.get(key):
				item[key] = row[key]
		if state:
			item.state = state
		_add(item, rect if rect.has_area() else around, depth, "")


func _add_2d(node: Node2D, alpha: float, depth: int, clip: Rect2, owner: String) -> String:
	var item := {}
	var local := Rect2()
	var is_wanted := node == _scene.wanted
	if node is CollisionObject2D:
		var role := _scene.traits.role_of_pickable(node) if node.input_pickable else ""
		if role:
			_scene.note_pickable(node, _viewport)
		elif not is_wanted and (owner or not _scene.has_room_for_actor(true) or not _is_actor(node)):
			return owner
		item.role = role if role else "actor"
		local = GabsBodies.shapes_of(node)
	elif node is TouchScreenButton:
		item.role = "button"
		local = GabsBodies.drawing_of(node)
	else:
		var may_cover := node is Sprite2D and _scene.has_text
		var is_sought := is_wanted or owner == "" and _scene.has_room_for_actor(false)
		if not is_sought and not may_cover or node.self_modulate.a <= FAINT:
			return owner
		local = GabsBodies.drawing_of(node)
		if not local.has_area() and not is_wanted and not _is_scripted_figure(node):
			return owner
		if is_sought:
			item.role = "actor"

	var whole := _to_picture * node.get_global_transform_with_canvas() * local
	var rect := (whole if local.has_area() else whole.grow(4)).intersection(clip)
	if not rect.has_area():
		return _scene.refs.of(node) if node is CollisionObject2D else owner
	if item.get("role") == "actor" and not is_wanted and whole.get_area() > _largest_actor:
		item.clear()
	if node is Sprite2D and alpha * node.self_modulate.a > 0.98 and rect.get_area() >= 4 * LEAST_COVER:
		if _scene.opacity.is_opaque(node):
			item.opaque = true
	if item.has("role"):
		item.ref = _scene.refs.of(node)
		item.name = GabsTraits.name_of(node)
		_finish_actor(item, node, rect)
	if item:
		_add(item, rect, depth, owner)
	return item.get("ref", owner)


func _finish_actor(item: Dictionary, node: Node, rect: Rect2) -> void:
	var is_body := node is CollisionObject2D or node is CollisionObject3D or node.get_script() != null
	if is_body and _is_placed:
		item.core = Rect2i(rect.position.round(), rect.size.round().max(Vector2.ONE))
	if item.role == "actor":
		_scene.count_actor(is_body)
	elif not node.can_process():
		item.state = ["disabled"]


func _is_actor(body: CollisionObject2D) -> bool:
	if body is StaticBody2D and not body is AnimatableBody2D and body.get_script() == null:
		return false
	return GabsBodies.has_artwork(body) or body is PhysicsBody2D and _scene.traits.of(body) & GabsTraits.DRAWS != 0


## A node that draws itself. One that sits at its parent's origin more likely draws the whole level.
func _is_scripted_figure(node: Node2D) -> bool:
	return _scene.traits.of(node) & GabsTraits.DRAWS != 0 and node.position != Vector2.ZERO


func _add_3d(node: Node3D, clip: Rect2, owner: String) -> String:
	var is_wanted := node == _scene.wanted
	var is_figure: bool = node is SpriteBase3D or node is GeometryInstance3D and node.get_script() != null
	if not (is_wanted or is_figure or node is CollisionObject3D or node is Label3D) or not node.is_visible_in_tree():
		return owner
	var space := _scene.part("look/space.gd")
	var item := {"role": ""}
	if node is Label3D:
		GabsText.put(item, GabsText.of(node) if node.modulate.a > FAINT else "")
		item.role = "text" if item.has("text") else ""
	elif node is CollisionObject3D and node.input_ray_pickable:
		item.role = _scene.traits.role_of_pickable(node)
	if item.role in ["area", "draggable"]:
		_scene.note_pickable(node, _viewport)
	elif item.role == "":
		var is_scenery: bool = node is StaticBody3D and not node is AnimatableBody3D and node.get_script() == null
		if not is_wanted and (owner or node is Label3D or is_scenery or not _scene.has_room_for_actor(true)):
			return owner
		if not is_wanted and not is_figure and not space.has_artwork(node):
			return owner
		item.role = "actor"

	var box: AABB = space.box_of(node)
	var rect: Rect2 = (_to_picture * space.project(node, box) as Rect2).intersection(clip)
	item.ref = _scene.refs.of(node)
	if rect.has_area() and (node.get(&"no_depth_test") or not space.is_behind_a_wall(node, box)):
		if item.role != "text":
			item.name = GabsTraits.name_of(node)
			_finish_actor(item, node, rect)
		_add(item, rect, -(1 << 40), owner)
	return owner if item.role == "text" else item.ref


func _add_viewport(viewport: Viewport, parent: Node, alpha: float, depth: int, clip: Rect2) -> void:
	if viewport is Window and (viewport.is_embedded() or not viewport.visible):
		return
	if parent is SubViewportContainer and (alpha <= FAINT or not parent.is_visible_in_tree()):
		return
	if not _by_depth.has(depth):
		_by_depth[depth] = []
	var outer_alpha := alpha if parent is SubViewportContainer else 1.0
	_by_depth[depth].append_array(new(_scene, viewport).items(outer_alpha, clip, _is_behind))


## An embedded window's ground, title and close button.
func _frame_of(window: Window, clip: Rect2) -> Array:
	var drawn := []
	var parts := GabsScene.parts_of(window)
	for key: String in parts if _is_placed else {}:
		var rect := Rect2i((_to_picture * parts[key] as Rect2).intersection(clip))
		var item := {"opaque": true} if key != "close" and (window is PopupMenu or not window.transparent_bg) else {}
		if key == "close":
			item = {"ref": _scene.refs.of_row(window, key), "role": "button", "name": "Close window"}
		elif key == "title" and window.title:
			item.merge({"ref": _scene.refs.of_row(window, key), "role": "text", "text": window.atr(window.title)})
		if item and rect.has_area():
			item.rect = rect
			drawn.append(item)
	return drawn
