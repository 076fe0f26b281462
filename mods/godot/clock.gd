extends RefCounted
## Decides when the next frame runs, and whether it is drawn.
##
## GABS starts Godot with --fixed-fps 60, which makes every frame 1/60 s and lifts the speed limit.

signal frame_beginning
signal frame_ended
signal frozen_changed
signal settled
signal turn_ended

const FRAME_SECONDS := 1.0 / 60.0
## Particles take a step of 0 for a millisecond.
const NO_TIME := 1e-12
const FRAME_USEC := 16_667
const NEVER := 1 << 60
## A slow machine catches up by not drawing, but by no more than this, and shows a frame this often.
const MOST_DEBT_USEC := 2_000_000
const LONGEST_UNDRAWN_USEC := 250_000
const PAUSE_USEC := 500_000

## How many frames have run.
var frame := 0
var frozen: bool:
	set(value):
		if value != frozen:
			frozen = value
			frozen_changed.emit()
## How many calls are awaiting something. Frames run for them, even in a frozen game.
var waiters := 0
## Grows when a freeze or a resume is asked for, which ends a step that is under way.
var interruptions := 0
var is_settling := false
## The explorer comes to rest many times a second, and looks at no picture then.
var is_searched := false
## The real time that each of the last 60 frames took.
var recent_costs_usec: Array[int] = []

var _tree: SceneTree
var _has_window := DisplayServer.get_name() != "headless"
var _is_watched := OS.get_environment("GABS_REAL_SPEED") != ""
var _is_turn_taken := false
var _is_hurried := false
var _began_usec := 0
var _due_usec := 0
var _drawn_usec := 0
var _undrawn_frames := 0
var _is_window_stale := true
var _had_scene := false
var _notifiers := 0
var _is_in_frame := false
var _paused_until_usec := 0
var _emitters := {}
## The last frame in which a particle may be alive.
var _particles_until := -1


func _init(tree: SceneTree, starts_frozen: bool) -> void:
	_tree = tree
	frozen = starts_frozen
	tree.node_added.connect(_count_node.bind(1))
	tree.node_removed.connect(_count_node.bind(-1))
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


## Keeps a running game between two frames for a moment, so that what is seen now is what the next plan meets.
func pause() -> void:
	_paused_until_usec = Time.get_ticks_usec() + PAUSE_USEC


func end_pause() -> void:
	_paused_until_usec = 0


## The frame that is running, or else the last one.
func current_frame() -> int:
	return frame + int(_is_in_frame)


## What has moved tells the renderer and physics only when a frame runs.
func flush_transforms() -> void:
	_tree.root.propagate_call(&"force_update_transform", [], true)


## Waits for the deferred calls that are due, and runs no frame meanwhile.
func settle() -> void:
	is_settling = true
	await settled


func end_settling() -> void:
	is_settling = false
	settled.emit()


func is_hurrying() -> bool:
	return not is_settling and not _is_watched and (_is_turn_taken and _is_hurried or frozen and not _is_at_rest())


## After change_scene_to_file(), there is no scene until the next frame.
func is_between_scenes() -> bool:
	return _had_scene and _tree.current_scene == null


func usec_to_next_frame() -> int:
	if is_hurrying():
		return 0
	if is_settling or _is_at_rest():
		return NEVER
	return maxi(0, maxi(_due_usec, _paused_until_usec) - Time.get_ticks_usec())


func begin_frame() -> void:
	frame_beginning.emit()
	_is_in_frame = true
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
	if RenderingServer.render_loop_enabled:
		_pass_undrawn_time(0)


func end_frame() -> void:
	frame += 1
	_is_in_frame = false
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
	if _has_window and _has_particles() and _undrawn_frames > 0:
		_pass_undrawn_time(1)
		RenderingServer.force_draw(false, FRAME_SECONDS)
		_undrawn_frames = 0
	frame_ended.emit()
	_had_scene = _tree.current_scene != null


## Shows where a frozen game has come to. The time that it stays there is no debt.
func draw_if_at_rest() -> void:
	if not _is_at_rest():
		return
	_due_usec = maxi(_due_usec, Time.get_ticks_usec()) if _is_watched else 0
	var is_too_soon := is_searched and Time.get_ticks_usec() - _drawn_usec < LONGEST_UNDRAWN_USEC
	if _is_window_stale and _has_window and not is_too_soon:
		draw()
		_drawn_usec = Time.get_ticks_usec()


## Shaders move on by the frames that were not drawn.
func draw() -> void:
	RenderingServer.force_draw(true, maxf(NO_TIME, _undrawn_frames * FRAME_SECONDS))
	_undrawn_frames = 0
	_is_window_stale = false
	# A drawing books its emitters for the next one, which would give them all the time that has passed by then.
	if not _emitters.is_empty() and not _has_particles():
		_draw_nothing(NO_TIME)


func _is_at_rest() -> bool:
	return frozen and not _is_turn_taken and waiters == 0


## Moves the renderer's clock on, all but `kept` frames, with nothing drawn.
func _pass_undrawn_time(kept: int) -> void:
	if _undrawn_frames > kept and _has_window:
		_draw_nothing((_undrawn_frames - kept) * FRAME_SECONDS)
		_undrawn_frames = kept


func _draw_nothing(seconds: float) -> void:
	RenderingServer.viewport_set_active(_tree.root.get_viewport_rid(), false)
	RenderingServer.force_draw(false, seconds)
	RenderingServer.viewport_set_active(_tree.root.get_viewport_rid(), true)


## The renderer moves particles as it draws, and by no more than 0.1 s at a time.
func _has_particles() -> bool:
	for emitter: Node in _emitters:
		if emitter.emitting and emitter.speed_scale > 0 and emitter.is_visible_in_tree():
			_particles_until = maxi(_particles_until, frame + ceili(2 * 60 * emitter.lifetime / emitter.speed_scale))
	return frame <= _particles_until and not _emitters.is_empty()


## On-screen notifiers learn their state from drawing, so a game that has one skips no picture.
func _count_node(node: Node, change: int) -> void:
	if node is VisibleOnScreenNotifier2D or node is VisibleOnScreenNotifier3D:
		_notifiers += change
	elif change < 0:
		_emitters.erase(node)
	elif node is GPUParticles2D or node is GPUParticles3D:
		_emitters[node] = true
