extends RefCounted
## The text that a node shows.

const LONGEST := 2000


## As the player reads it, or "".
static func of(node: Node) -> String:
	if node is Label:
		var whole: String = node.atr(node.text)
		return _typed(whole.to_upper() if node.uppercase else whole, node.visible_characters)
	if node is Button or node is LinkButton:
		return node.atr(node.text)
	if node is RichTextLabel:
		return _typed(node.get_parsed_text(), node.visible_characters)
	if node is LineEdit or node is TextEdit:
		if node.text == "":
			return node.atr(node.placeholder_text)
		return "*".repeat(node.text.length()) if node is LineEdit and node.secret else node.text
	if node is Label3D:
		return node.atr(node.text).to_upper() if node.uppercase else node.atr(node.text)
	return ""


static func put(item: Dictionary, text: String) -> void:
	if text.length() > LONGEST:
		item.text = text.left(LONGEST)
		item.truncated = true
	elif not text.strip_edges().is_empty():
		item.text = text


static func _typed(text: String, characters: int) -> String:
	return text if characters < 0 else text.left(characters)
