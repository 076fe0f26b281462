extends RefCounted
## The things within one node: the rows of lists, trees and menus, tabs, and the titles of a menu bar.
##
## Each row has `key`, `role`, `text`, `state` and `id`, and `rect` in the node unless it is scrolled away.


static func of(node: Node) -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	if node is ItemList:
		_add_list(node, rows)
	elif node is Tree:
		_add_tree(node, rows)
	elif node is TabBar:
		_add_tabs(node, rows)
	elif node is MenuBar:
		_add_titles(node, rows)
	elif node is PopupMenu:
		_add_menu(node, rows)
	elif node.is_class("FoldableContainer"):
		rows.append(_row("button", node.atr(node.title), 0, false, not node.folded))
		rows[0].rect = _title_of(node)

	# A row is known by its text, so that its ref never passes to the one that takes its place.
	var counts := {}
	for row: Dictionary in rows:
		var words: String = row.get("key", row.text)
		counts[words] = counts.get(words, 0) + 1
		row.key = "%d %s" % [counts[words], words]
	return rows


## The `id` of the row that the node itself finds there, or null.
static func id_at(node: Node, point: Vector2) -> Variant:
	if node is ItemList:
		return node.get_item_at_position(point, true)
	if node is Tree:
		var item: TreeItem = node.get_item_at_position(point)
		return [item, node.get_column_at_position(point)] if item and node.get_button_id_at_position(point) < 0 else null
	if node is TabBar:
		return node.get_tab_idx_at_point(point)
	if node is MenuBar:
		return _title_at(node, point)
	if node is PopupMenu:
		return node.get_focused_item()
	return 0 if _title_of(node).has_point(point) else null


static func reveal(node: Node, id: Variant) -> void:
	if node is ItemList:
		var rect: Rect2 = node.get_item_rect(id)
		node.get_v_scroll_bar().value = rect.get_center().y - node.size.y / 2
		if node.has_method(&"get_h_scroll_bar"):
			node.call(&"get_h_scroll_bar").value = rect.position.x - 4
	elif node is Tree:
		node.scroll_to_item(id[0], true)
	elif node is TabBar:
		node.ensure_tab_visible(id)
	elif node is PopupMenu:
		node.scroll_to_item(id)


static func _row(role: String, text: String, id: Variant, is_disabled: bool, is_checked: bool) -> Dictionary:
	var state := (["disabled"] if is_disabled else []) + (["checked"] if is_checked else [])
	return {"role": role, "text": text, "id": id, "state": state}


static func _place(row: Dictionary, rect: Rect2, view: Rect2) -> void:
	var shown := rect.intersection(view)
	if shown.size.y >= minf(rect.size.y / 3, view.size.y / 2) and shown.size.x > 1:
		row.rect = shown


static func _title_of(foldable: Control) -> Rect2:
	var height := foldable.get_theme_stylebox(&"title_panel").get_minimum_size().y
	height += foldable.get_theme_font(&"font").get_height(foldable.get_theme_font_size(&"font_size"))
	return Rect2(0, foldable.size.y - height if foldable.title_position else 0.0, foldable.size.x, height)


static func _add_list(list: ItemList, rows: Array[Dictionary]) -> void:
	var scrolled := Vector2(0, list.get_v_scroll_bar().value)
	if list.has_method(&"get_h_scroll_bar"):
		scrolled.x = list.call(&"get_h_scroll_bar").value
	for index: int in list.item_count:
		var text := list.atr(list.get_item_text(index))
		var row := _row("item", text, index, list.is_item_disabled(index), list.is_selected(index))
		var rect := list.get_item_rect(index)
		if text == "":
			row.name = list.get_item_tooltip(index)
		_place(row, Rect2(rect.position - scrolled, rect.size), Rect2(Vector2.ZERO, list.size))
		rows.append(row)


## Asking for a row's rectangle costs a walk over all the rows before it, so only those in view are asked.
static func _add_tree(tree: Tree, rows: Array[Dictionary]) -> void:
	var first: TreeItem = null
	var top := 0
	while first == null and top < minf(tree.size.y, 120):
		top += 2
		first = tree.get_item_at_position(Vector2(tree.size.x / 2, top))
	var view := Rect2(0, top - 2, tree.size.x, tree.size.y - top)

	var item := tree.get_root()
	if item and tree.hide_root:
		item = item.get_next_visible()
	var is_in_view := false
	while item:
		is_in_view = is_in_view or item == first
		for column: int in tree.columns:
			var is_check := item.get_cell_mode(column) == TreeItem.CELL_MODE_CHECK
			var is_on := item.is_checked(column) if is_check else item.is_selected(column)
			var row := _row("check" if is_check else "item", tree.atr(item.get_text(column)), [item, column], false, is_on)
			row.key = "%s %d" % [item.get_text(0), column]
			if column == 0 and item.collapsed and item.get_first_child():
				row.value = "collapsed"
			if is_in_view:
				var rect := tree.get_item_area_rect(item, column)
				_place(row, rect, view)
				is_in_view = rect.position.y < tree.size.y
			if row.text or is_check:
				rows.append(row)
		item = item.get_next_visible()


static func _add_tabs(bar: TabBar, rows: Array[Dictionary]) -> void:
	for index: int in bar.tab_count:
		if bar.is_tab_hidden(index):
			continue
		var title := bar.atr(bar.get_tab_title(index))
		rows.append(_row("tab", title, index, bar.is_tab_disabled(index), bar.current_tab == index))
		if bar.get_tab_idx_at_point(bar.get_tab_rect(index).get_center()) == index:
			rows[-1].rect = bar.get_tab_rect(index)


static func _add_titles(bar: MenuBar, rows: Array[Dictionary]) -> void:
	var font := bar.get_theme_font(&"font")
	var margins := bar.get_theme_stylebox(&"normal").get_minimum_size()
	var left := 0.0
	for index: int in 0 if bar.is_native_menu() else bar.get_menu_count():
		if bar.is_menu_hidden(index):
			continue
		var title := bar.atr(bar.get_menu_title(index))
		var size := font.get_string_size(title, HORIZONTAL_ALIGNMENT_LEFT, -1, bar.get_theme_font_size(&"font_size")) + margins
		rows.append(_row("button", title, index, bar.is_menu_disabled(index), false))
		rows[-1].rect = Rect2(Vector2(bar.size.x - left - size.x if bar.is_layout_rtl() else left, 0), size)
		left += size.x + bar.get_theme_constant(&"h_separation")


## Only its tooltip tells which title a menu bar has at a point.
static func _title_at(bar: MenuBar, point: Vector2) -> Variant:
	var tooltips := range(bar.get_menu_count()).map(bar.get_menu_tooltip)
	for index: int in tooltips.size():
		bar.set_menu_tooltip(index, str(index))
	var found := bar.get_tooltip(point)
	for index: int in tooltips.size():
		bar.set_menu_tooltip(index, tooltips[index])
	return found.to_int() if found.is_valid_int() else null


## Godot does not tell where a menu's rows are, so they are measured as it measures them.
static func _add_menu(menu: PopupMenu, rows: Array[Dictionary]) -> void:
	var scroller: ScrollContainer = menu.find_children("*", "ScrollContainer", true, false).filter(
		func(found: Node) -> bool: return found.get_window() == menu
	)[0]
	var view := scroller.get_global_rect()
	var gap := menu.get_theme_constant(&"v_separation")
	var top := view.position.y - scroller.scroll_vertical
	for index: int in menu.item_count:
		var rect := Rect2(view.position.x, top, view.size.x, _height_of(menu, index) + gap)
		var text := menu.atr(menu.get_item_text(index))
		top = rect.end.y
		if not menu.is_item_separator(index):
			rows.append(_row("item", text, index, menu.is_item_disabled(index), menu.is_item_checked(index)))
		elif text:
			rows.append(_row("text", text, index, false, false))
		else:
			continue
		_place(rows[-1], rect, view)


static func _height_of(menu: PopupMenu, index: int) -> float:
	var is_separator := menu.is_item_separator(index)
	var text := menu.get_item_text(index)
	var suffix := "_separator" if is_separator else ""
	var font := menu.get_theme_font("font" + suffix)
	var size := menu.get_theme_font_size("font%s_size" % suffix)
	var height := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).y if text or not is_separator else 0.0
	if is_separator:
		height = maxf(height, menu.get_theme_stylebox(&"separator").get_minimum_size().y)
	if menu.is_item_checkable(index) or menu.is_item_radio_checkable(index):
		height = maxf(height, menu.get_theme_icon(&"checked").get_height())

	var icon := menu.get_item_icon(index)
	if icon == null:
		return height
	var width := float(icon.get_width())
	for most: int in [menu.get_item_icon_max_width(index), menu.get_theme_constant(&"icon_max_width")]:
		width = minf(width, most) if most > 0 else width
	return maxf(height, icon.get_height() * width / maxi(1, icon.get_width()))
