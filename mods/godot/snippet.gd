extends RefCounted
## What a caller's code extends, and so what it sees besides the autoloads and the singletons.

const GabsRefusal := preload("gabp/refusal.gd")

const LONGEST_LOOP_MSEC := 5000

var root: Window
var scene: Node:
	get:
		return get_tree().current_scene

var _gabs_deadline := 0
var _gabs_is_cut_short := false


func get_tree() -> SceneTree:
	return root.get_tree()


func get_viewport() -> Viewport:
	return root


func get_node(path: NodePath) -> Node:
	return (scene if scene else root).get_node(path)


func gabs_evaluate() -> Variant:
	_gabs_deadline = Time.get_ticks_msec() + LONGEST_LOOP_MSEC
	var value: Variant = await call(&"gabs_code")
	if _gabs_is_cut_short:
		return GabsRefusal.new(GabsRefusal.FAILED, "A while loop ran for 5 s, and was ended.")
	return value


func _gabs_is_late() -> bool:
	_gabs_is_cut_short = Time.get_ticks_msec() > _gabs_deadline
	return _gabs_is_cut_short
