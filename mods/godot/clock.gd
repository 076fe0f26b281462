extends RefCounted
## Decides when the next frame runs, and whether it is drawn.
##
## GABS starts Godot with --fixed-fps 60, which makes every frame 1/60 s and lifts the speed limit.

signal frame_ended
signal settled
signal turn_ended

const FRAME_SECONDS := 1.0 / 60.0
const FRAME_USEC := 16_667
const NEVER := 1 << 60
## A slow machine catches up by not drawing, but by no more than this, and shows a frame this often.
const MOST_DEBT_USEC := 2_000_000
const LONGEST_UNDRAWN_USEC := 250_000

## How many frames have run.
var frame := 0
var frozen: bool
## Grows when a freeze or a resume is asked for, which ends a step that is under way.
var interruptions := 0
var is_settling := false
## The real time that each of the last 60 frames took.
var recent_costs_usec: Array[int] = []

var _tree: SceneTree
var _has_window := DisplayServer.get_name() != "headless"
var _is_turn_taken := false
var _is_hurried := false
var _began_usec := 0
var _due_usec := 0
var _drawn_usec := 0
var _undrawn_frames := 0
var _is_window_stale := true
var _had_scene := false
var _notifiers := 0


func _init(tree: SceneTree, starts_frozen: bool) -> void:
	_tree = tree
	frozen = starts_frozen
	tree.node_added.connect(_count_notifier.bind(1))
	tree.node_removed.connect(_count_notifier.bind(-1))
	# Only a running game can act on its window being closed.
	tree.root.close_requested.connect(set_frozen.bind(false))


func set_frozen(value: bool) -> void:
	frozen = value
	interruptions += 1


## Tools that need frames go one at a time. Frames run, even in a frozen game, until end_turn().
func take_turn(hurried: bool) -> void:
	while _is_turn_taken:
		await turn_ended
	_is_turn_taken = true
	_is_hurried = hurried


func end_turn() -> void:
	_is_turn_taken = false
	turn_ended.emit()


## Waits for the deferred calls that are due, and runs no frame meanwhile.
func settle() -> void:
	is_settling = true
	await settled


func end_settling() -> void:
	is_settling = false
	settled.emit()


func is_hurrying() -> bool:
	return _is_turn_taken and not is_settling and (frozen or _is_hurried)


## After change_scene_to_file(), there is no scene until the next frame.
func is_between_scenes() -> bool:
	return _had_scene and _tree.current_scene == null


func usec_to_next_frame() -> int:
	if is_hurrying():
		return 0
	return NEVER if frozen or is_settling else maxi(0, _due_usec - Time.get_ticks_usec())


func begin_frame() -> void:
	var now := Time.get_ticks_usec()
	_began_usec = now
	var wants_picture := false
	if is_hurrying() or _due_usec == 0:
		_due_usec = now
	else:
		wants_picture = now - _due_usec < 2 * FRAME_USEC or now - _drawn_usec > LONGEST_UNDRAWN_USEC
	_due_usec = maxi(_due_usec, now - MOST_DEBT_USEC) + FRAME_USEC

	var must_draw := _notifiers > 0 or not RenderingServer.frame_post_draw.get_connections().is_empty()
	RenderingServer.render_loop_enabled = wants_picture or must_draw


func end_frame() -> void:
	frame += 1
	Engine.set_meta(&"gabs_frame", frame)
	recent_costs_usec.append(Time.get_ticks_usec() - _began_usec)
	if recent_costs_usec.size() > 60:
		recent_costs_usec.pop_front()
	_is_window_stale = true
	if RenderingServer.render_loop_enabled:
		_undrawn_frames = 0
		_drawn_usec = Time.get_ticks_usec()
	else:
		_undrawn_frames += 1
	frame_ended.emit()
	_had_scene = _tree.current_scene != null


## Shows where a frozen game has come to. The time that it stays there is no debt.
func draw_if_at_rest() -> void:
	if not frozen or _is_turn_taken:
		return
	_due_usec = 0
	if _is_window_stale and _has_window:
		draw()


## Shaders and particles move on by the frames that were not drawn.
func draw() -> void:
	RenderingServer.force_draw(true, _undrawn_frames * FRAME_SECONDS)
	_undrawn_frames = 0
	_is_window_stale = false


## On-screen notifiers learn their state from drawing, so a game that has one skips no picture.
func _count_notifier(node: Node, change: int) -> void:
	if node is VisibleOnScreenNotifier2D or node is VisibleOnScreenNotifier3D:
		_notifiers += change
