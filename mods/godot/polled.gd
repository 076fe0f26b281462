extends RefCounted
## What a game's scripts get in place of asking the system about the pointer, the pads and its sounds.

const PAD_NAME := "Xbox 360 Controller"


static func get_mouse_position(viewport: Variant) -> Vector2:
	if not Engine.has_meta(&"gabs_pointer") or not _asks_the_system(viewport):
		return viewport.get_mouse_position()
	return viewport.get_screen_transform().affine_inverse() * (Engine.get_meta(&"gabs_pointer") as Vector2)


static func get_global_mouse_position(item: Variant) -> Vector2:
	if not item.is_inside_tree():
		return item.get_global_mouse_position()
	return item.get_canvas_transform().affine_inverse() * get_mouse_position(item.get_viewport())


static func get_local_mouse_position(item: Variant) -> Vector2:
	return item.get_global_transform().affine_inverse() * get_global_mouse_position(item)


static func mouse_get_position() -> Vector2i:
	if not Engine.has_meta(&"gabs_pointer"):
		return DisplayServer.mouse_get_position()
	return DisplayServer.window_get_position() + Vector2i(Engine.get_meta(&"gabs_pointer"))


static func get_connected_joypads() -> Array[int]:
	var pads := Input.get_connected_joypads()
	for pad: int in Engine.get_meta(&"gabs_pads", []):
		if pad not in pads:
			pads.append(pad)
	pads.sort()
	return pads


static func get_joy_name(device: int) -> String:
	return PAD_NAME if _is_made_up(device) else Input.get_joy_name(device)


static func is_joy_known(device: int) -> bool:
	return _is_made_up(device) or Input.is_joy_known(device)


static func get_playback_position(player: Variant) -> float:
	var sounds: Object = Engine.get_meta(&"gabs_sounds").get_ref()
	return sounds.position_of(player) if sounds and player is Node else player.get_playback_position()


static func _is_made_up(device: int) -> bool:
	return device in Engine.get_meta(&"gabs_pads", []) and device not in Input.get_connected_joypads()


## A viewport that is shown on a texture goes by the events that it was given.
static func _asks_the_system(viewport: Viewport) -> bool:
	var parent := viewport.get_parent()
	if parent == null:
		return viewport.is_inside_tree()
	var is_shown: bool = parent is SubViewportContainer or viewport is Window and viewport.is_embedded()
	return is_shown and parent.is_inside_tree() and _asks_the_system(parent.get_viewport())
