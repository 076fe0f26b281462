extends RefCounted
## Lists what one viewport draws, in the order of drawing. Each item is a Drawn of driver.ts, with Rect2i for rectangles.

const GabsDescriptions := preload("descriptions.gd")
const GabsScene := preload("scene.gd")
const GabsText := preload("text.gd")
const GabsTraits := preload("traits.gd")

const FAINT := 0.01
const LAYER_DEPTH := 1 << 16
## Smaller things hide nothing worth knowing of.
const LEAST_COVER := 600.0
const SOLID := 0.98

var _scene: GabsScene
var _viewport: Viewport
var _to_picture := Transform2D()
var _is_placed: bool
var _is_behind := false
var _by_depth := {}
var _ways: Dictionary
var _whole_clip: Rect2
var _largest_actor: float


func _init(scene: GabsScene, viewport: Viewport) -> void:
	_scene = scene
	_viewport = viewport
	var to_picture: Variant = scene.picture.from_viewport(viewport)
	_is_placed = to_picture != null
	if _is_placed:
		_to_picture = to_picture
	_whole_clip = _to_picture * viewport.get_visible_rect()
	_largest_actor = _whole_clip.get_area() / 4
	_ways = scene.candidates.ways_in(viewport, scene.is_whole, scene.wanted)


func items(alpha: float, outer_clip: Rect2, is_behind: bool) -> Array:
	var clip := _whole_clip.intersection(outer_clip) if _is_placed else _whole_clip
	_whole_clip = clip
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
	var children: Dictionary = _ways[parent]
	var indexes := children.keys()
	indexes.sort()
	for index: int in indexes:
		var node: Node = children[index]
		if node is CanvasItem:
			_visit_item(node, alpha, layer, z, clip, scrolls, owner)
		elif node is Viewport:
			_add_viewport(node, parent, alpha, layer + z, clip)
		elif node is CanvasLayer:
			_visit(node, 1.0, node.layer * LAYER_DEPTH, 0, _whole_clip, false, "")
		else:
			var own_owner := _add_3d(node, clip, owner) if node is Node3D else owner
			if _ways.has(node):
				_visit(node, 1.0, layer, 0, _whole_clip, false, own_owner)


func _visit_item(node: CanvasItem, alpha: float, layer: int, z: int, clip: Rect2, scrolls: bool, owner: String) -> void:
	if node.top_level:
		alpha = 1.0
		z = 0
		clip = _whole_clip
		scrolls = false
	alpha *= node.modulate.a
	z = node.z_index + (z if node.z_as_relative else 0)

	if alpha > FAINT and node.is_visible_in_tree():
		var described := _scene.descriptions.of(node)
		var to_picture := _to_picture * node.get_global_transform_with_canvas()
		var whole := to_picture * described.rect
		var rect := (whole if whole.has_area() or described.is_control else whole.grow(4)).intersection(clip)
		var is_in_view := rect.size.x >= 1 and rect.size.y >= 1
		if is_in_view or scrolls and _scene.is_whole and described.is_control:
			var item := _item_of(node, described, whole, owner)
			var own_alpha := alpha * node.self_modulate.a
			if own_alpha <= FAINT:
				item = _without_own_drawing(item, described)
			elif not is_in_view and item:
				item["state"] = item.get("state", []) + ["offscreen"]
			elif described.letters != described.rect and described.is_control and item:
				var letters := (to_picture * described.letters).intersection(clip)
				item = item.merged({"core": Rect2i(letters)}) if letters.has_area() else {}
			elif described.is_body and item:
				item["core"] = _rounded(rect)
			# A turned rectangle does not fill the one around it.
			if described.is_solid and own_alpha > SOLID and is_in_view and rect.get_area() >= LEAST_COVER:
				if is_zero_approx(to_picture.x.x * to_picture.x.y):
					item["opaque"] = true
			if item:
				_add(item, rect if is_in_view else whole, layer + z, owner)
			if described.has_rows and own_alpha > FAINT:
				_add_rows(node, to_picture, clip, layer + z)
		if described.takes_input or described.item and not described.is_control and owner == "":
			owner = described.item["ref"]
		if described.is_control and _ways.has(node) and node.clip_contents:
			clip = rect if is_in_view else Rect2()
			scrolls = is_in_view and node is ScrollContainer or scrolls and not is_in_view
	if _ways.has(node):
		_visit(node, alpha, layer, z, clip, scrolls, owner)


## An actor's own sprites are no actors, and neither is the backdrop.
func _item_of(node: CanvasItem, described: GabsDescriptions.Description, whole: Rect2, owner: String) -> Dictionary:
	if node == _scene.wanted and described.item.is_empty():
		var role := "text" if described.is_control else "actor"
		return {"ref": _scene.refs.of(node), "role": role, "name": GabsTraits.name_of(node)}
	if described.is_control or described.item.is_empty():
		return described.item.duplicate()
	if described.takes_input:
		_scene.note_pickable(node, _viewport)
	elif node != _scene.wanted:
		if owner or whole.get_area() > _largest_actor or not _scene.takes_actor(described.is_body):
			return {}
	return described.item.duplicate()


## It may still take clicks, and its children may still show.
func _without_own_drawing(item: Dictionary, described: GabsDescriptions.Description) -> Dictionary:
	item.erase("text")
	return item if described.takes_input else {}


static func _rounded(rect: Rect2) -> Rect2i:
	return Rect2i(rect.position.round(), rect.size.round().max(Vector2.ONE))


func _add(item: Dictionary, rect: Rect2, depth: int, owner: String) -> void:
	if _is_placed:
		item["rect"] = _rounded(rect)
	else:
		item.erase("core")
	if owner:
		item.owner = owner
	if _is_behind:
		item.behind = true
	if not _by_depth.has(depth):
		_by_depth[depth] = []
	_by_depth[depth].append(item)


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


## Gives the owner for the node's children.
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
		if not is_wanted and (owner or node is Label3D or is_scenery):
			return owner
		if not is_wanted and not is_figure and not space.has_artwork(node):
			return owner
		item.role = "actor"

	var box: AABB = space.box_of(node)
	var rect: Rect2 = (_to_picture * space.project(node, box) as Rect2).intersection(clip)
	item.ref = _scene.refs.of(node)
	if rect.has_area() and (node.get(&"no_depth_test") or not space.is_behind_a_wall(node, box)):
		if item.role != "text":
			item.merge({"name": GabsTraits.name_of(node), "core": _rounded(rect)})
		if item.role != "actor" or is_wanted or _scene.takes_actor(true):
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
