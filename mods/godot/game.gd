extends RefCounted
## Starts the game as Godot would have, had it not been given a script to run.

const GabsErrors := preload("errors.gd")
const GabsLinks := preload("links.gd")

var _tree: SceneTree
var _errors: GabsErrors
var _seed := OS.get_environment("GABS_SEED")
var _problem := ""
var _redirects: RefCounted
var _withheld: Array[Callable] = []


func _init(tree: SceneTree, errors: GabsErrors, coverage: RefCounted) -> void:
	_tree = tree
	_errors = errors
	tree.node_added.connect(_watch_link)
	var uses := OS.get_environment("GABS_USES").split(",")
	# Before 4.4, a pack hides the project's other files from DirAccess.
	var polls: bool = "polls" in uses and Engine.get_version_info().minor >= 4
	if _seed != "" or polls or "links" in uses or coverage:
		var folder: String = get_script().resource_path.get_base_dir()
		var scratch := OS.get_environment("GABS_SCRATCH")
		_redirects = load(folder.path_join("overlay.gd")).mount(scratch, _seed != "", polls, coverage)
	var asks_the_system := "pointer" in uses or "polls" in uses and not polls
	Engine.set_meta(&"gabs_moves_pointer", asks_the_system or OS.get_environment("GABS_OWN_DISPLAY") != "")
	if _seed != "":
		seed(int(_seed))
	# Queued before anything of the game's can be, so it runs straight after the first physics tick.
	_give_physics_back.call_deferred()


## The autoloads are children of the root by now, but nothing has entered the tree.
func load_first_scene() -> void:
	# A dialog in a window of its own would be in no picture, and out of the pointer's reach.
	_tree.root.gui_embed_subwindows = true
	if DisplayServer.get_name() == "headless":
		_tree.root.tree_entered.connect(_tree.root.set_size.bind(_window_size()))

	var path := OS.get_environment("GABS_SCENE")
	if path == "":
		path = ProjectSettings.get_setting_with_override("application/run/main_scene")
	if path == "":
		_problem = 'The project has no main scene. Choose one in Godot, or set "scene" in its bridge.'
		return

	var packed := load(path) as PackedScene
	var scene: Node = packed.instantiate() if packed else null
	if scene == null:
		_problem = "The scene %s could not be loaded." % path
		return
	_tree.root.add_child(scene)
	_tree.current_scene = scene
	# Loading draws more random numbers with a window than without.
	if _seed != "":
		seed(hash(_seed))


## Prints what is wrong, if the game cannot be played.
func has_loaded() -> bool:
	var parse_error := _errors.first_parse_error()
	if parse_error != "":
		_problem = "The project does not parse. " + parse_error
	if _problem != "":
		printerr("GABS: ", _problem)
	return _problem == ""


func scene_file() -> Variant:
	return _tree.current_scene.scene_file_path if _tree.current_scene else null


## A frame's physics comes before the bridge's first chance to stop. Nothing moves in it.
func withhold_first_physics() -> void:
	_tree.physics_frame.connect(_withhold_physics)
	_tree.process_frame.connect(_stop_withholding, CONNECT_ONE_SHOT)


func _watch_link(node: Node) -> void:
	GabsLinks.watch(node)


func _withhold_physics() -> void:
	for node: Node in _tree.root.find_children("*", "", true, false):
		if node.is_physics_processing():
			_withheld.append(node.set_physics_process)
		if node.is_physics_processing_internal():
			_withheld.append(node.set_physics_process_internal)
	for switch: Callable in _withheld:
		switch.call(false)
	_set_simulating(false)
	_give_physics_back.call_deferred()


func _stop_withholding() -> void:
	_tree.physics_frame.disconnect(_withhold_physics)
	_set_simulating(not _tree.paused)


func _give_physics_back() -> void:
	for switch: Callable in _withheld:
		switch.call(true)
	_withheld.clear()


func _set_simulating(on: bool) -> void:
	PhysicsServer2D.set_active(on)
	PhysicsServer3D.set_active(on)


## Without a window the root is 64 by 64, which ruins every layout.
func _window_size() -> Vector2i:
	var size := Vector2i.ZERO
	for axis: int in 2:
		var side: String = ["width", "height"][axis]
		size[axis] = ProjectSettings.get_setting("display/window/size/window_%s_override" % side)
		if size[axis] <= 0:
			size[axis] = ProjectSettings.get_setting("display/window/size/viewport_%s" % side)
	return size
