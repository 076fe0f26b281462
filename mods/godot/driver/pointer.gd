extends Node
## Moves the system's pointer, which is what a game that polls the mouse is asking about.
##
## The system reports each such move as an event of its own, late and with no button down. As the
## root's last child, this node sees that event first, and keeps it from the game.

const MOST_AWAITED := 64

## Set while the bridge's own event is on its way.
var is_delivering := false

var _awaited: Array[Vector2] = []


func _init() -> void:
	name = &"GABSPointer"
	process_mode = PROCESS_MODE_ALWAYS


func warp(to: Vector2) -> void:
	var is_captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if DisplayServer.has_feature(DisplayServer.FEATURE_MOUSE_WARP) and not is_captured:
		Input.warp_mouse(to)
		_awaited.append(to)
		if _awaited.size() > MOST_AWAITED:
			_awaited.pop_front()


func _input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and not is_delivering:
		var at: Vector2 = get_viewport().get_final_transform() * event.position
		if _awaited.any(func(point: Vector2) -> bool: return point.distance_to(at) < 2):
			get_viewport().set_input_as_handled()
