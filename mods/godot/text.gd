extends RefCounted
## The text that nodes show, and where it is in the picture.

const GabsPicture := preload("picture.gd")

var _root: Window
var _picture: GabsPicture


func _init(tree: SceneTree) -> void:
	_root = tree.root
	_picture = GabsPicture.new(tree)


## A node's text as the player reads it, or "".
static func of(node: Node) -> String:
	if node is RichTextLabel:
		return node.get_parsed_text()
	if node is LineEdit or node is TextEdit:
		if node.text == "":
			return _translated(node, node.placeholder_text)
		return "*".repeat(node.text.length()) if node is LineEdit and node.secret else node.text
	if node is Label or node is Label3D or node is Button or node is LinkButton:
		var text := _translated(node, node.text)
		return text.to_upper() if node.get(&"uppercase") else text
	return ""


static func _translated(node: Node, text: String) -> String:
	return node.call(&"atr", text) if node.has_method(&"atr") else node.tr(text)


## Each item has `text` and `node`, and `rect` where that is known. They come in the tree's order.
func on_screen() -> Array[Dictionary]:
	var items: Array[Dictionary] = []
	var waiting: Array[Node] = [_root]
	while not waiting.is_empty():
		var node: Node = waiting.pop_back()
		if node.is_queued_for_deletion() or _hides_its_children(node):
			continue
		for piece: Array in _pieces(node):
			var rect: Variant = _place(node, piece[1])
			if piece[0].strip_edges() != "" and (rect == null or rect.has_area()):
				items.append({"text": piece[0], "node": node, "rect": rect})
		var children := node.get_children(true)
		children.reverse()
		waiting.append_array(children)
	return items


func _hides_its_children(node: Node) -> bool:
	var is_layer := node is Window or node is CanvasLayer or node is SubViewportContainer
	return is_layer and not node.visible


## Pairs of a text and its rectangle in the node.
func _pieces(node: Node) -> Array:
	var pieces := []
	if node is Control and node.is_visible_in_tree() and _opacity(node) > 0.01:
		pieces.append([of(node), Rect2(Vector2.ZERO, node.size)])
		if node is TabBar:
			for index: int in node.tab_count:
				if not node.is_tab_hidden(index):
					pieces.append([_translated(node, node.get_tab_title(index)), node.get_tab_rect(index)])
		elif node is ItemList:
			var scrolled := Vector2(0, node.get_v_scroll_bar().value)
			for index: int in node.item_count:
				var rect: Rect2 = node.get_item_rect(index)
				rect.position -= scrolled
				pieces.append([_translated(node, node.get_item_text(index)), rect.intersection(pieces[0][1])])
		elif node is Tree:
			pieces.append_array(_tree_pieces(node))
	elif node is PopupMenu:
		# Godot does not tell where a menu's items are. Rows of one height are the usual case.
		var row := Vector2(node.size.x, node.size.y / maxf(1, node.item_count))
		for index: int in node.item_count:
			var rect := Rect2(Vector2(0, index * row.y), row)
			pieces.append([_translated(node, node.get_item_text(index)), rect])
	elif node is Label3D and node.is_visible_in_tree():
		pieces.append([of(node), Rect2()])
	return pieces


func _tree_pieces(tree: Tree) -> Array:
	var pieces := []
	var item := tree.get_root()
	if item and tree.hide_root:
		item = item.get_next_visible()
	while item:
		for column: int in tree.columns:
			var rect := tree.get_item_area_rect(item, column)
			pieces.append([item.get_text(column), rect.intersection(Rect2(Vector2.ZERO, tree.size))])
		item = item.get_next_visible()
	return pieces


func _opacity(item: CanvasItem) -> float:
	var opacity := item.self_modulate.a
	while item:
		opacity *= item.modulate.a
		item = null if item.top_level else item.get_parent() as CanvasItem
	return opacity


## The part of the rectangle that is in the picture, or null if that is not known.
func _place(node: Node, local: Rect2) -> Variant:
	var to_picture: Variant = _picture.from_viewport(node.get_viewport())
	if to_picture == null:
		return null
	var rect := local
	if node is Control:
		rect = _clipped(node, local)
	elif node is Label3D:
		rect = _projected(node)
	return (to_picture * rect).intersection(Rect2(Vector2.ZERO, _picture.size()))


func _clipped(control: Control, local: Rect2) -> Rect2:
	var rect := control.get_global_transform_with_canvas() * local
	var item: CanvasItem = control
	while item:
		if item is Control and item.clip_contents:
			rect = rect.intersection(item.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, item.size))
		item = null if item.top_level else item.get_parent() as CanvasItem
	return rect.intersection(control.get_viewport_rect())


func _projected(label: Label3D) -> Rect2:
	var camera := label.get_viewport().get_camera_3d()
	if camera == null or camera.is_position_behind(label.global_position):
		return Rect2()
	var rect := Rect2(camera.unproject_position(label.global_position), Vector2.ZERO)
	for corner: int in 8:
		var point := label.global_transform * label.get_aabb().get_endpoint(corner)
		rect = rect.expand(camera.unproject_position(point))
	return rect
