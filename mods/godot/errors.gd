extends RefCounted
## Collects Godot's errors, and tells the game's from those of a call and of the machine.

## The name under which code from a call is compiled.
const EVAL_FILE := "gabs-eval"
const MOST_KINDS := 200
const LONGEST_TEXT := 2000
## An error that repeats every frame is reported this often, with a count.
const REPEAT_MSEC := 250
## Where the engine complains of a missing sound card, window, Vulkan driver or desktop service.
const MACHINE_SOURCES := (
	"drivers/(alsa|pulseaudio|wasapi|coreaudio)|rendering_context_driver|platform/linuxbsd"
	+ "|servers/rendering/dummy|servers/(display/)?display_server"
)

var _folder: String = get_script().resource_path.get_base_dir() + "/"
var _logger: RefCounted
var _log: RefCounted
var _machine_source := RegEx.create_from_string(MACHINE_SOURCES)
var _mutex := Mutex.new()
## The game's errors that are not yet reported, by text and place.
var _unreported := {}
var _reported_msec := {}
var _dropped := 0
## Their file and line, if all have the same.
var _dropped_place := {}
var _parse_error := ""
var _catchers: Array[Array] = []
## An error in a caller's code after its call had let frames run. It is the game's, unless that call claims it.
var _late := ""


func listen() -> void:
	if ClassDB.class_exists(&"Logger"):
		_logger = _load_logger().new(_hear)
		OS.call(&"add_logger", _logger)
	else:
		_log = load(_folder.path_join("log_tail.gd")).new()


func is_listening() -> bool:
	return _logger != null


func stop() -> void:
	if is_listening():
		OS.call(&"remove_logger", _logger)


func first_parse_error() -> String:
	if _log:
		_log.read(_hear)
	return _parse_error


## Calls `action`, and returns the errors that it caused. Each has `text`, `file`, `line`,
## `is_fatal` if it ended a function, `is_evals` if it is in a caller's code, and `is_games` if it
## is also reported as the game's.
func caused_by(action: Callable) -> Array[Dictionary]:
	var caught: Array[Dictionary] = []
	_catchers.append(caught)
	if _log:
		_log.skip()
	action.call()
	if _log:
		_log.read(_hear)
	_catchers.pop_back()
	return caught


## The error that has just ended a caller's code after an `await`, or "".
func claim_late() -> String:
	if _log:
		_log.read(_hear)
	var text := _late
	_late = ""
	return text


## Takes the payloads for error/raised. Unless `all`, one that has just been reported waits.
func take(all: bool) -> Array[Dictionary]:
	var taken: Array[Dictionary] = []
	var now := Time.get_ticks_msec()
	_report_late()
	_mutex.lock()
	if _reported_msec.size() > MOST_KINDS:
		_reported_msec.clear()
	for key: String in _unreported.keys():
		if all or now - _reported_msec.get(key, -REPEAT_MSEC) >= REPEAT_MSEC:
			taken.append(_unreported[key])
			_unreported.erase(key)
			_reported_msec[key] = now
	if _dropped > 0:
		var notice := {"text": "%d more errors are only in the game's log." % _dropped}
		notice.merge(_dropped_place)
		taken.append(notice)
		_dropped = 0
	_mutex.unlock()
	return taken


## An autoload named Logger would hide the class. All go and come back, to keep their order.
func _load_logger() -> GDScript:
	var autoloads := {}
	if ProjectSettings.has_setting("autoload/Logger"):
		for setting: Dictionary in ProjectSettings.get_property_list():
			if setting.name.begins_with("autoload/"):
				autoloads[setting.name] = ProjectSettings.get_setting(setting.name)
				ProjectSettings.set_setting(setting.name, null)
	var script: GDScript = load(_folder.path_join("logger.gd"))
	for key: String in autoloads:
		ProjectSettings.set_setting(key, autoloads[key])
	return script


func _hear(text: String, file: String, line: int, is_fatal: bool, frames: Array[Dictionary]) -> void:
	# With the stack full no script can run, not even the logger. This is what Godot says next.
	if text.begins_with("Stack underflow"):
		text = "Stack overflow. Look for endless recursion."
		is_fatal = true
	var is_in_engine := not is_fatal and not file.begins_with("res://")
	if is_in_engine and _machine_source.search(file):
		return
	var is_caught := not _catchers.is_empty() and OS.get_thread_caller_id() == OS.get_main_thread_id()
	# The engine's own source line is of less use than the script's that led there.
	if is_in_engine and not frames.is_empty() and (is_caught or not _is_ours(frames[0].file)):
		file = frames[0].file
		line = frames[0].line
	var error := {"text": text.left(LONGEST_TEXT), "file": file, "line": line}

	if is_fatal and not is_caught and file.contains(EVAL_FILE):
		_report_late()
		_late = error.text
		return

	var is_games := not (is_caught and _is_ours(file))
	if is_caught and _catchers[-1].size() < MOST_KINDS:
		var caught := {"is_fatal": is_fatal, "is_games": is_games, "is_evals": file.contains(EVAL_FILE)}
		caught.merge(error)
		_catchers[-1].append(caught)
	if is_games and _parse_error == "" and line > 0 and _is_about_syntax(text, file):
		_parse_error = "{file}:{line}: {text}".format(error)
	# Without a logger, GABS finds the game's errors in its output.
	if is_games and is_listening():
		_keep(error, frames)


func _report_late() -> void:
	if _late != "":
		_keep({"text": "Code from an earlier script/eval failed: " + _late, "file": "", "line": 0}, [])
		_late = ""


func _keep(error: Dictionary, frames: Array[Dictionary]) -> void:
	var key := "{file}:{line}: {text}".format(error)
	_mutex.lock()
	if _unreported.has(key):
		_unreported[key].count += 1
	elif _unreported.size() >= MOST_KINDS:
		var place := {"file": error.file, "line": error.line}
		_dropped_place = place if _dropped == 0 or place == _dropped_place else {}
		_dropped += 1
	else:
		var lines := PackedStringArray()
		for frame: Dictionary in frames:
			if not _is_ours(frame.file):
				lines.append("at {function} ({file}:{line})".format(frame))
		if not lines.is_empty():
			error["stack"] = "\n".join(lines)
		error["count"] = 1
		_unreported[key] = error
	_mutex.unlock()


func _is_about_syntax(text: String, file: String) -> bool:
	return file.begins_with("res://") and text.get_slice(":", 0) in ["Parse Error", "Compile Error"]


func _is_ours(file: String) -> bool:
	return file.begins_with(_folder) or file.contains(EVAL_FILE)
