extends Node
## The pointer's place, for what asks the system for it in place of reading events.
##
## The game's scripts ask polled.gd. The system's pointer is moved only where it is nobody else's, or where there is
## no other way. The system reports each such move as an event of its own, late and with no button down. As the
## root's last child, this node sees that event first, and keeps it from the game.

const MOST_AWAITED := 64

## In the window's pixels. Until it is moved, it is in the middle.
var place := Vector2.INF
var moves_system: bool = Engine.get_meta(&"gabs_moves_pointer", false)

var _awaited: Array[Vector2] = []


func _init() -> void:
	name = &"GABSPointer"
	process_mode = PROCESS_MODE_ALWAYS


func move(to: Vector2, is_persons: bool) -> void:
	place = to
	Engine.set_meta(&"gabs_pointer", to)
	if moves_system and not is_persons:
		_warp(to)


## Whether the system is only reporting a move of the bridge's.
func is_awaited(at: Vector2) -> bool:
	return _awaited.any(func(point: Vector2) -> bool: return point.distance_to(at) < 2)


## Whether the bridge moved the pointer last, and the system's is elsewhere.
func is_virtual() -> bool:
	return not moves_system and Engine.has_meta(&"gabs_pointer")


## Godot's own drag and drop asks the system where the drop is, so its pointer is there for that instant.
func while_borrowed(action: Callable) -> void:
	var home := DisplayServer.mouse_get_position() - DisplayServer.window_get_position()
	_warp(place)
	action.call()
	_warp(home)


func _warp(to: Vector2) -> void:
	var is_captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if DisplayServer.has_feature(DisplayServer.FEATURE_MOUSE_WARP) and not is_captured:
		Input.warp_mouse(to)
		_awaited.append(to)
		if _awaited.size() > MOST_AWAITED:
			_awaited.pop_front()


func _input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and not event.has_meta(&"gabs") and event.device != InputEvent.DEVICE_ID_EMULATION:
		if is_awaited(get_viewport().get_final_transform() * event.position):
			get_viewport().set_input_as_handled()
		else:
			Engine.remove_meta(&"gabs_pointer")
