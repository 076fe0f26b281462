extends RefCounted
## Whether nothing shows through a node's rectangle.

const SOLID := 0.98
const MOST_KEPT := 2000
const FILLING := [TextureRect.STRETCH_SCALE, TextureRect.STRETCH_TILE, TextureRect.STRETCH_KEEP_ASPECT_COVERED]
const SPOTS: Array[float] = [0.08, 0.3, 0.5, 0.7, 0.92]

var _by_texture := {}


func is_solid(node: CanvasItem) -> bool:
	var is_filled := false
	if node is ColorRect:
		is_filled = node.color.a >= SOLID
	elif node is Panel or node is PanelContainer:
		is_filled = _is_solid_style(node.get_theme_stylebox(&"panel"))
	elif node is Button:
		is_filled = not node.flat and _is_solid_style(node.get_theme_stylebox(&"normal"))
	elif node is TextureRect:
		var fills: bool = node.stretch_mode in FILLING
		is_filled = node.texture and (fills or node.size == node.texture.get_size()) and _is_solid(node.texture)
	elif node is NinePatchRect:
		is_filled = node.draw_center and not node.region_rect.has_area() and _is_solid(node.texture)
	elif node is Sprite2D:
		var is_whole: bool = not node.region_enabled and node.hframes * node.vframes == 1
		is_filled = is_whole and (node.get_rect().size * node.global_scale).abs().length() > 60 and _is_solid(node.texture)
	# A shader may make anything see-through.
	return is_filled and not node.material and not node.use_parent_material


func _is_solid_style(style: StyleBox) -> bool:
	if style is StyleBoxTexture:
		return style.draw_center and style.modulate_color.a >= SOLID and _is_solid(style.texture)
	return style is StyleBoxFlat and style.draw_center and style.bg_color.a >= SOLID


## Judged by a few spots, so that round corners do not count.
func _is_solid(texture: Texture2D) -> bool:
	if not (texture is CompressedTexture2D or texture is ImageTexture):
		return false
	var id := texture.get_instance_id()
	if not _by_texture.has(id):
		if _by_texture.size() >= MOST_KEPT:
			_by_texture.clear()
		_by_texture[id] = _has_solid_spots(texture.get_image())
	return _by_texture[id]


func _has_solid_spots(image: Image) -> bool:
	if image == null or image.is_empty():
		return false
	if image.is_compressed():
		image = image.duplicate()
		if image.decompress() != OK:
			return false
	for down: float in SPOTS:
		for across: float in SPOTS:
			if image.get_pixel(int(image.get_width() * across), int(image.get_height() * down)).a < SOLID:
				return false
	return true
