extends RefCounted
## Converts between the three spaces: the root's canvas, the window, and the picture that GABS shows.

const LONGEST_SIDE := 1280.0

var _root: Window


func _init(tree: SceneTree) -> void:
	_root = tree.root


## The picture is what Godot renders, without black bars, scaled down if it is large.
func size() -> Vector2:
	var rendered := _root.get_visible_rect().size
	if _root.content_scale_mode == Window.CONTENT_SCALE_MODE_VIEWPORT:
		rendered *= _root.global_canvas_transform.get_scale()
	else:
		rendered *= _root.get_final_transform().get_scale()
	return (rendered * minf(1.0, LONGEST_SIDE / maxf(rendered.x, rendered.y))).round()


func to_window(point: Vector2) -> Vector2:
	return _root.get_final_transform() * (point * _root.get_visible_rect().size / size())


func from_window(point: Vector2) -> Vector2:
	return (_root.get_final_transform().affine_inverse() * point) * size() / _root.get_visible_rect().size


## From a viewport's pixels to the picture's. Null if it is shown elsewhere, as on a texture.
func from_viewport(viewport: Viewport) -> Variant:
	if viewport == _root:
		return Transform2D.IDENTITY.scaled(size() / _root.get_visible_rect().size)

	var parent := viewport.get_parent()
	var placement: Transform2D
	var outer := parent.get_viewport()
	if viewport is Window and viewport.is_embedded():
		placement = Transform2D(0.0, viewport.position)
		while not outer.gui_embed_subwindows:
			outer = outer.get_parent().get_viewport()
	elif viewport is SubViewport and parent is SubViewportContainer:
		var shrink: float = parent.stretch_shrink if parent.stretch else 1
		placement = parent.get_global_transform_with_canvas().scaled_local(Vector2(shrink, shrink))
	else:
		return null
	var rest: Variant = from_viewport(outer)
	return null if rest == null else rest * placement * viewport.get_final_transform()
