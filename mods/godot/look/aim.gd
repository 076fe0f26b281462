extends RefCounted
## Asks Godot what a press would reach, once the game's hover is at that point.

const GabsBodies := preload("bodies.gd")
const GabsControls := preload("controls.gd")
const GabsScene := preload("scene.gd")
const GabsTraits := preload("traits.gd")

## Set if the last point was over an area, which hears of the pointer only in the next physics tick.
var is_over_area := false

var _scene: GabsScene
## The place in the order of drawing of each item of the last look, by ref.
var _order := {}
var _items: Array
var _target: Node


func _init(scene: GabsScene, items: Array, target: Node) -> void:
	_scene = scene
	_items = items
	_target = target
	for index: int in items.size():
		_order[items[index].get("ref")] = index


## The topmost first. The point is in the picture.
func reached(viewport: Viewport, point: Vector2) -> Array:
	var local: Vector2 = _scene.picture.from_viewport(viewport).affine_inverse() * point
	var windows := viewport.get_embedded_subwindows()
	windows.reverse()
	for window: Window in windows:
		if window.mouse_passthrough:
			continue
		var parts := GabsScene.parts_of(window)
		for key: String in ["close", "title"]:
			if parts.has(key) and parts[key].has_point(local):
				return [{"ref": _scene.refs.of_row(window, key), "name": str(window.name)}]
		var inside := reached(window, point) if parts.body.has_point(local) else []
		if inside or parts.body.has_point(local) or GabsScene.is_modal(window):
			return inside if inside else [_any(window)]

	var hovered := viewport.gui_get_hovered_control()
	if viewport is PopupMenu and not hovered is ScrollBar:
		return _row_at(viewport, local)
	var control := hovered
	while control:
		var found := _in_control(control, point, local)
		if found:
			return found
		control = null if control.top_level else control.get_parent() as Control

	var picked := _picked(viewport, local)
	# A control that lets the press through to the world still keeps it from the controls beneath.
	var is_in_the_way: bool = hovered and _target is Control and _target.mouse_filter != Control.MOUSE_FILTER_IGNORE
	return picked if picked or not is_in_the_way else [_any(hovered)]


## Scrolls whatever hides the thing, the innermost first.
func reveal(node: Node, key: String) -> void:
	for row: Dictionary in _scene.rows_of(node) if key and GabsControls.has_rows(node) else []:
		if row.key == key and not row.has("rect"):
			_scene.rows_for(node).reveal(node, row.id)
	var inner := node
	var outer := node.get_parent()
	while outer is CanvasItem and inner is Control:
		if outer is ScrollContainer:
			outer.ensure_control_visible(inner)
			inner = outer
		outer = outer.get_parent()


func _in_control(control: Control, point: Vector2, local: Vector2) -> Array:
	if control.mouse_filter == Control.MOUSE_FILTER_IGNORE:
		return []
	var found := []
	if control is SubViewportContainer:
		for child: Node in control.get_children():
			if child is SubViewport and not child.gui_disable_input:
				found = reached(child, point) + found
	elif GabsControls.has_rows(control):
		found = _row_at(control, control.get_global_transform_with_canvas().affine_inverse() * local)
	if found:
		return found
	var takes_it := control.mouse_filter == Control.MOUSE_FILTER_STOP or _role_of(control) not in ["", "text"]
	return [_any(control)] if takes_it else []


func _row_at(node: Node, local: Vector2) -> Array:
	var id: Variant = _scene.rows_for(node).id_at(node, local)
	for row: Dictionary in _scene.rows_of(node) if id != null else []:
		if row.id == id:
			return [{"ref": _scene.refs.of_row(node, row.key), "role": row.role, "text": row.text}]
	return []


func _picked(viewport: Viewport, local: Vector2) -> Array:
	var canvases: Dictionary = _scene.pickable.get(viewport.get_instance_id(), {})
	var found := []
	if canvases and viewport.physics_object_picking and Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
		found = GabsBodies.picked(viewport, local, canvases).filter(
			func(body: Node) -> bool: return _role_of(body) in ["area", "draggable"]
		)
		found.sort_custom(func(a: Node, b: Node) -> bool: return _order[_scene.refs.of(a)] > _order[_scene.refs.of(b)])
		if viewport.physics_object_picking_first_only:
			found = found.slice(0, 1)
		var solid: Node = _scene.part("look/space.gd").picked(viewport, local) if viewport.get_camera_3d() else null
		found += [solid] if solid and (found.is_empty() or _role_of(solid)) else []
	is_over_area = found.any(func(node: Node) -> bool: return _role_of(node) in ["area", "draggable"])

	for item: Dictionary in _items:
		var node := _scene.refs.node_of(item.ref) if item.get("role") == "button" else null
		if node is TouchScreenButton and node.get_viewport() == viewport:
			var own: Vector2 = node.get_global_transform_with_canvas().affine_inverse() * local
			found = ([node] if GabsBodies.drawing_of(node).has_point(own) else []) + found
	return found.map(_any)


func _role_of(node: Node) -> String:
	var index: int = _order.get(_scene.refs.of(node), -1)
	return _items[index].role if index >= 0 else ""


## Any node as an item. GABS knows those of the last look by their refs.
func _any(node: Node) -> Dictionary:
	var item := {"ref": _scene.refs.of(node), "name": GabsTraits.name_of(node)}
	if node is Window:
		item.name = node.title if node.title else "an open menu" if node is PopupMenu else item.name
		item.isBeneath = _target != null and node.is_ancestor_of(_target)
		item.opaque = true
	elif node is Control:
		item.rect = Rect2i(_scene.picture.from_viewport(node.get_viewport()) * _rect_of(node))
		item.isBeneath = _target is CanvasItem and _is_drawn_before(node, _target)
	return item


func _rect_of(control: Control) -> Rect2:
	return control.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, control.size)


func _is_drawn_before(node: CanvasItem, other: CanvasItem) -> bool:
	var layers := [node, other].map(
		func(one: CanvasItem) -> int: return one.get_canvas_layer_node().layer if one.get_canvas_layer_node() else 0
	)
	if node.get_viewport() != other.get_viewport():
		return node.is_ancestor_of(other)
	return layers[0] < layers[1] if layers[0] != layers[1] else other.is_greater_than(node)
