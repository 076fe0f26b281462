extends RefCounted
## What a Control is to a player.

const GabsText := preload("text.gd")
const GabsTraits := preload("traits.gd")

## The room that Godot leaves round a label's letters, as a share of what there is.
const ALIGNED: Array[float] = [0.0, 0.5, 1.0, 0.0]


## Its role, with its text, state and value; or nothing.
static func describe(control: Control, traits: GabsTraits) -> Dictionary:
	var item := {}
	var state := []
	if control is BaseButton:
		item.role = "draggable" if traits.of(control) & GabsTraits.IS_DRAGGED else _role_of_button(control)
		if control.disabled:
			state.append("disabled")
		if control is OptionButton:
			item.value = GabsText.of(control)
		elif control.toggle_mode and control.button_pressed and not control is MenuButton:
			state.append("checked")
	elif control is LineEdit or control is TextEdit:
		item.role = "field"
		item.value = GabsText.of(control).left(GabsText.LONGEST) if control.text else ""
		if not control.editable:
			state.append("disabled")
	elif control is Slider:
		item = {"role": "slider", "value": control.value}
		if not control.editable:
			state.append("disabled")
	elif control is ProgressBar or control is TextureProgressBar:
		return {"role": "text", "name": GabsTraits.name_of(control), "value": control.value}
	elif control.mouse_filter != Control.MOUSE_FILTER_IGNORE:
		var flags := traits.of(control)
		if flags & GabsTraits.IS_DRAGGED:
			item.role = "draggable"
		elif flags & GabsTraits.TAKES_GUI_INPUT or _is_listened_to(control):
			item.role = "draggable" if flags & GabsTraits.SPEAKS_OF_DRAGGING else "area"

	if not (control is Label and control.label_settings == null and _has_no_ink(control)):
		GabsText.put(item, GabsText.of(control))
	if not item.has("role"):
		if item:
			item.role = "text"
		return item

	item.name = GabsTraits.name_of(control)
	if not control.can_process() and state.is_empty():
		state.append("disabled")
	if control.has_focus():
		state.append("focused")
	if state:
		item.state = state
	return item


static func has_rows(node: Node) -> bool:
	if node is RichTextLabel:
		return node.text.contains("[url") or not node.get_signal_connection_list(&"meta_clicked").is_empty()
	return node is ItemList or node is Tree or node is TabBar or node is MenuBar or node is PopupMenu or node.is_class("FoldableContainer")


## Where a label's letters are in it.
static func letters_of(label: Label) -> Rect2:
	var size := label.size
	if label.autowrap_mode != TextServer.AUTOWRAP_OFF or label.clip_text or label.text_overrun_behavior:
		return Rect2(Vector2.ZERO, size)
	var least := label.get_minimum_size()
	var shares := Vector2(ALIGNED[label.horizontal_alignment], ALIGNED[label.vertical_alignment])
	return Rect2((size - least) * shares, least)


static func _has_no_ink(label: Label) -> bool:
	return label.get_theme_color(&"font_color").a < 0.01 and label.get_theme_constant(&"outline_size") == 0


static func _role_of_button(button: BaseButton) -> String:
	if button is CheckBox or button is CheckButton:
		return "check"
	if button is OptionButton:
		return "option"
	return "link" if button is LinkButton else "button"


## Godot's own controls listen to their parts too, which says nothing of the game.
static func _is_listened_to(control: Control) -> bool:
	for connection: Dictionary in control.get_signal_connection_list(&"gui_input"):
		var listener: Object = connection.callable.get_object()
		if listener is Script or listener and listener.get_script():
			return true
	return false
