extends RefCounted
## Puts the parts together, and serves requests between the game's frames.
##
## Every type's name starts with "Gabs", since a project's class_name would win over the same name.

signal round_passed

const GabsCatalog := preload("tools/catalog.gd")
const GabsClock := preload("clock.gd")
const GabsErrors := preload("errors.gd")
const GabsGame := preload("game.gd")
const GabsGameApi := preload("game_api.gd")
const GabsLazy := preload("lazy.gd")
const GabsMethods := preload("gabp/methods.gd")
const GabsServer := preload("gabp/server.gd")
const GabsSounds := preload("sounds.gd")
const GabsToolbox := preload("gabp/toolbox.gd")

## How long requests may keep a running game from its next frame.
const BUSY_USEC := 8000
## A layout moves one level of containers in each round of deferred calls.
const SETTLING_ROUNDS := 24
## Godot's queue of deferred calls empties only when a frame runs, and is fatal when full.
const MOST_ROUNDS_IN_A_FRAME := 400_000
## A frozen game looks for requests less often the longer none has come, but at least this often.
const LONGEST_IDLE_USEC := 20_000
## How often a frozen window answers the desktop, which would otherwise call it hung.
const WINDOW_USEC := 50_000

var _tree: SceneTree
var _errors := GabsErrors.new()
var _server := GabsServer.new()
var _toolbox: GabsToolbox
var _catalog: GabsCatalog
var _game: GabsGame
var _clock: GabsClock
var _methods: GabsMethods
var _lazy: GabsLazy
var _sounds: GabsSounds
var _coverage: RefCounted
var _scene_id := 0
var _rounds := 0
var _last_looked := 0
var _window_served := 0


func _init(tree: SceneTree) -> void:
	_tree = tree
	_errors.listen()
	if OS.get_environment("GABS_HITS") != "":
		_coverage = load(get_script().resource_path.get_base_dir().path_join("coverage.gd")).new()
	_game = GabsGame.new(tree, _errors, _coverage)
	_clock = GabsClock.new(tree, OS.get_environment("GABS_FROZEN") == "1")
	_sounds = GabsSounds.new(tree, _clock, _server)

	_lazy = GabsLazy.new(tree, [tree, _clock, _errors, _server])
	_toolbox = GabsToolbox.new(_lazy)
	_catalog = GabsCatalog.new(_lazy)
	_catalog.offer(_toolbox)

	_methods = GabsMethods.new(_server, _toolbox, _errors, _lazy)
	_methods.replying.connect(_sounds.follow.bind(0))
	_methods.replying.connect(write_coverage)
	_methods.state["frame"] = _clock.get.bind(&"frame")
	_methods.state["frozen"] = _clock.get.bind(&"frozen")
	_methods.state["paused"] = tree.is_paused
	_methods.state["scene"] = _game.scene_file
	tree.root.add_child(GabsGameApi.new(_methods, _toolbox, _lazy), false, Node.INTERNAL_MODE_FRONT)
	if OS.get_environment("GABS_JOURNAL") != "":
		_lazy.kit().shared("replay/journal.gd").offer(_toolbox)
	if OS.get_environment("GABS_FILM") != "":
		_lazy.kit().shared("replay/film.gd")


func start() -> void:
	_game.load_first_scene()
	_scene_id = _tree.current_scene.get_instance_id() if _tree.current_scene else 0
	# A replay starts frozen, and must go the same way.
	if _clock.frozen or OS.get_environment("GABS_SEED") != "":
		_game.withhold_first_physics()


## Runs as a deferred call, after the physics tick and before the nodes' _process. Input given here
## is new to both, and being inside the queue of deferred calls lets a frozen game redraw.
func between_frames() -> void:
	if not _server.is_listening():
		if not _game.has_loaded() or not _server.listen():
			_tree.quit(1)
			return
		_toolbox.has_run = true
	else:
		_sounds.follow(GabsClock.FRAME_SECONDS)
		_notice_scene()
		_clock.end_frame()

	if not _clock.is_hurrying() or Time.get_ticks_usec() - _last_looked > BUSY_USEC:
		await _serve()
		_last_looked = Time.get_ticks_usec()
	_sounds.follow(0)
	_clock.begin_frame()


func write_coverage() -> void:
	if _coverage:
		_coverage.write()


func finish() -> void:
	if _coverage:
		_coverage.finish()
	_methods.report_errors(true)
	_server.close()
	_errors.stop()
	# A lambda that outlives its script can crash Godot as it exits.
	_methods.state.clear()
	_toolbox.clear()
	_lazy.clear()


func _notice_scene() -> void:
	var scene := _tree.current_scene
	if scene and scene.get_instance_id() != _scene_id:
		_scene_id = scene.get_instance_id()
		_methods.publish("scene/changed", {"scene": scene.scene_file_path, "frame": _clock.current_frame()})


func _serve() -> void:
	var began := Time.get_ticks_usec()
	var last_request := began
	_rounds = 0
	while true:
		while _toolbox.has_run or _clock.is_settling:
			_toolbox.has_run = false
			await _settle()
			_clock.end_settling()
		_methods.report_errors(false)
		_server.write()
		_clock.draw_if_at_rest()

		var had_request := _server.read()
		var now := Time.get_ticks_usec()
		if _clock.usec_to_next_frame() == 0 and (not had_request or now - began > BUSY_USEC):
			return
		if had_request:
			last_request = now
		else:
			_idle(clampi((now - last_request) >> 6, 50, LONGEST_IDLE_USEC))


func _idle(usec: int) -> void:
	if _clock.frozen and Time.get_ticks_usec() - _window_served > WINDOW_USEC:
		_window_served = Time.get_ticks_usec()
		DisplayServer.process_events()
	OS.delay_usec(mini(usec, _clock.usec_to_next_frame()))


## Lets the deferred calls run that a tool has caused, such as layouts and redraws.
func _settle() -> void:
	for _each: int in mini(SETTLING_ROUNDS, MOST_ROUNDS_IN_A_FRAME - _rounds):
		_rounds += 1
		emit_signal.call_deferred(&"round_passed")
		await round_passed
