extends RefCounted
## The links of a RichTextLabel, as rows. Godot tells only whether a point is over one, so its lines are searched.

const STEP := 2
const MOST_LINKS := 200

var _link := RegEx.create_from_string("(?s)\\[url[^\\]]*\\](.*?)\\[/url\\]")
var _tag := RegEx.create_from_string("(?s)\\[img[^\\]]*\\].*?\\[/img\\]|\\[/?[a-z_]+(?:[= ][^\\]]*)?\\]")


func of(label: RichTextLabel) -> Array[Dictionary]:
	var scroll := label.get_v_scroll_bar().value
	var fingerprint := [label.text, label.get_parsed_text(), label.size, scroll, label.visible_characters].hash()
	var kept: Array = label.get_meta(&"_gabs_links", [0])
	if kept[0] != fingerprint:
		kept = [fingerprint, _find(label)]
		label.set_meta(&"_gabs_links", kept)
	return kept[1]


func id_at(label: RichTextLabel, point: Vector2) -> Variant:
	for row: Dictionary in of(label) if _is_link(label, point) else []:
		if row.has("rect") and row.rect.grow(1).has_point(point):
			return row.id
	return null


func reveal(label: RichTextLabel, id: Array) -> void:
	label.scroll_to_line(id[0])


func _is_link(label: RichTextLabel, point: Vector2) -> bool:
	return label.get_cursor_shape(point) == Control.CURSOR_POINTING_HAND


func _find(label: RichTextLabel) -> Array[Dictionary]:
	var parsed := label.get_parsed_text()
	var written := _written_links(label, parsed)
	var rows: Array[Dictionary] = []
	var counts := {}
	var origin := label.get_theme_stylebox(&"normal").get_offset() - Vector2(0, label.get_v_scroll_bar().value)
	var lines := label.get_line_count()
	var continued := {}
	for link: Dictionary in written:
		for line: int in range(link.line + 1, link.last_line + 1):
			continued[line] = true

	for line: int in lines:
		var top := label.get_line_offset(line) + origin.y
		var bottom: float = (label.get_line_offset(line + 1) if line + 1 < lines else label.get_content_height()) + origin.y
		var is_in_view: bool = (top + bottom) / 2 >= 0 and (top + bottom) / 2 < label.size.y
		var spans := _spans(label, top, bottom).slice(int(continued.has(line))) if is_in_view else []
		var texts := written.filter(func(link: Dictionary) -> bool: return link.line == line)
		# What append_text() adds is in no property, so its words are found by their widths.
		if is_in_view and texts.size() != spans.size():
			texts = spans.map(func(span: Rect2) -> Dictionary: return _words_at(label, parsed, line, span))
		for index: int in texts.size():
			var link: Dictionary = texts[index]
			if rows.size() >= MOST_LINKS or label.visible_characters >= 0 and link.end > label.visible_characters:
				return rows
			counts[link.text] = counts.get(link.text, 0) + 1
			var key := "%d %s" % [counts[link.text], link.text]
			rows.append({"key": key, "role": "link", "text": link.text, "state": [], "id": [line, index]})
			if is_in_view:
				rows[-1].rect = spans[index]
	return rows


func _written_links(label: RichTextLabel, parsed: String) -> Array:
	var links := []
	var source := label.atr(label.text) if label.bbcode_enabled else ""
	var from := 0
	var source_from := 0
	for found: RegExMatch in _link.search_all(source).slice(0, MOST_LINKS):
		var text := _tag.sub(found.get_string(1), "", true)
		var before := _tag.sub(source.substr(source_from, found.get_start() - source_from), "", true)
		var start := parsed.find(text, from + before.length()) if text else -1
		if start >= 0:
			from = start + text.length()
			source_from = found.get_end()
			var last_line := label.get_character_line(from - 1)
			links.append({"text": text, "end": from, "line": label.get_character_line(start), "last_line": last_line})
	return links


## The stretches of one line that are links.
func _spans(label: RichTextLabel, top: float, bottom: float) -> Array:
	var spans := []
	var start := -1
	for x: int in range(0, label.size.x + STEP, STEP):
		var is_on := x < label.size.x and _is_link(label, Vector2(x, (top + bottom) / 2))
		if is_on and start < 0:
			start = x
		elif not is_on and start >= 0:
			spans.append(Rect2(start, top, x - start - 1, bottom - top))
			start = -1
	return spans


func _words_at(label: RichTextLabel, parsed: String, line: int, span: Rect2) -> Dictionary:
	var first := _first_character(label, parsed, line)
	var text := parsed.substr(first, _first_character(label, parsed, line + 1) - first)
	var font := label.get_theme_font(&"normal_font")
	var size := label.get_theme_font_size(&"normal_font_size")
	var left := label.get_theme_stylebox(&"normal").get_offset().x
	var words := ""
	for index: int in text.length():
		var right := label.get_theme_stylebox(&"normal").get_offset().x
		right += font.get_string_size(text.left(index + 1), HORIZONTAL_ALIGNMENT_LEFT, -1, size).x
		if (left + right) / 2 >= span.position.x - 1 and (left + right) / 2 < span.end.x:
			words += text[index]
		left = right
	return {"text": words.strip_edges(), "end": first + text.length() if words == "" else first + text.find(words) + words.length()}


func _first_character(label: RichTextLabel, parsed: String, line: int) -> int:
	var low := 0
	var high := parsed.length()
	while low < high:
		var middle := (low + high) >> 1
		var found := label.get_character_line(middle)
		if found >= 0 and found < line:
			low = middle + 1
		else:
			high = middle
	return low
