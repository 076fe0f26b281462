extends RefCounted
## What a node's script and signals say of it.

const TAKES_GUI_INPUT := 1
const IS_DRAGGED := 2
const TAKES_PICKING := 4
## It has a variable such as `dragging`, which is all that tells a card from any other area.
const SPEAKS_OF_DRAGGING := 8

const BY_METHOD := {
	&"_gui_input": TAKES_GUI_INPUT,
	&"_can_drop_data": TAKES_GUI_INPUT,
	&"_get_drag_data": IS_DRAGGED,
	&"_input_event": TAKES_PICKING,
	&"_mouse_enter": TAKES_PICKING,
}

var _by_script := {}
var _dragging := RegEx.create_from_string("(?i)drag(?!on)|grab|(?<![a-z])held")


func of(node: Node) -> int:
	var script: Script = node.get_script() if node else null
	if script == null:
		return 0
	var id := script.get_instance_id()
	if not _by_script.has(id):
		var flags := 0
		for method: StringName in BY_METHOD:
			flags |= BY_METHOD[method] if node.has_method(method) else 0
		for property: Dictionary in script.get_script_property_list():
			flags |= SPEAKS_OF_DRAGGING if property.type != TYPE_NIL and _dragging.search(property.name) else 0
		_by_script[id] = flags
	return _by_script[id]


## "area" or "draggable" for a collision object that the game listens to, and otherwise "".
func role_of_pickable(node: Node) -> String:
	var flags := of(node)
	var is_heard := (
		flags & TAKES_PICKING != 0
		or not node.get_signal_connection_list(&"input_event").is_empty()
		or not node.get_signal_connection_list(&"mouse_entered").is_empty()
	)
	if not is_heard:
		return ""
	return "draggable" if (flags if node.get_script() else of(node.get_parent())) & SPEAKS_OF_DRAGGING else "area"


## Its name, or its parent's if it has only the one that Godot gave it.
static func name_of(node: Node) -> String:
	var name := String(node.name)
	if not name.begins_with("@") and not name.begins_with(node.get_class()):
		return name
	if node is Control and node.tooltip_text:
		return node.atr(node.tooltip_text)
	if node.scene_file_path:
		return node.scene_file_path.get_file().get_basename()
	var parent := node.get_parent()
	var is_wrapper := parent is SpinBox or not node is Control and parent != node.get_tree().current_scene
	return name_of(parent) if is_wrapper and not parent is Viewport else node.get_class()
