extends RefCounted
## Writes down all that changes a seeded game. src/replay/journal.ts describes the lines.

const GabsClock := preload("../clock.gd")
const GabsFingerprint := preload("fingerprint.gd")
const GabsKit := preload("../kit.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsToolbox := preload("../gabp/toolbox.gd")

const MOST_BYTES := 64 << 20
## A fingerprint is taken this often if that is cheap, and in any case at the first ten chances and every tenth.
const PRINT_FRAMES := 60
const FRAMES_FOR_A_PRINT_COST := 30
const MOST_SECRET_CHARACTERS := 10000
const SHORTEST_SECRET := 4

var _kit: GabsKit
var _clock: GabsClock
var _folder := OS.get_environment("GABS_JOURNAL").uri_decode()
var _lines: FileAccess
var _frame: FileAccess
var _fingerprint: GabsFingerprint
var _next_print_usec := 0
var _is_asked_to_close := false
## For the code of each probe, its function or a refusal.
var _probes := {}
var _secrets := ""


func _init(kit: GabsKit) -> void:
	_kit = kit
	_clock = kit.clock
	_lines = FileAccess.open(_folder.path_join("journal.jsonl"), FileAccess.READ_WRITE)
	_frame = FileAccess.open(_folder.path_join("frame"), FileAccess.READ_WRITE)
	_lines.seek_end()
	_fingerprint = GabsFingerprint.new(kit.tree)
	_clock.frame_ended.connect(_end_frame)
	kit.tree.root.close_requested.connect(_note_closing)
	if DisplayServer.get_name() != "headless":
		kit.tree.root.window_input.connect(_hear)
	_write({"started": true})


func offer(toolbox: GabsToolbox) -> void:
	var tool := toolbox.add("driver/call", "Runs a tool as a part of a call on record.", _run.bind(toolbox))
	tool.properties = {"call": {"type": "string"}, "name": {"type": "string"}, "arguments": {"type": "object"}}
	tool.required = tool.properties.keys()
	tool.tags = ["read-only"]


func add_event(step: Dictionary, is_outside: bool) -> void:
	if not step.get("unlogged"):
		_write({"event": step, "outside": is_outside, "late": _clock.current_frame() > _clock.frame})
	elif step.get("down"):
		add_secret(step.get("text", ""))


func add_secret(text: String) -> void:
	_secrets = (_secrets + text).right(MOST_SECRET_CHARACTERS)


func add_mark(probes: Dictionary) -> void:
	_clock.is_searched = true
	var found := {}
	for name: String in probes:
		if not _probes.has(probes[name]):
			_probes[probes[name]] = _kit.compiler.compile(probes[name])
		var code: Variant = _probes[probes[name]]
		var outcome: Variant = _kit.runner.start(code) if code is Callable else code
		if outcome is Array:
			found[name] = {"value": _kit.encode(outcome[0])} if outcome else {"failure": "It cannot await."}
		else:
			found[name] = {"failure": outcome.message}
	_write({"mark": found, "print": _take_print()})


func note_stop() -> void:
	_is_asked_to_close = true
	_write({"closing": true})


func _run(request: GabsRequest, toolbox: GabsToolbox) -> Variant:
	var args := request.args
	_write({"begin": args["call"], "name": args.name})
	var outcome: Variant = await toolbox.run(args.name, args.arguments, request.caller)
	_write({"end": args["call"], "print": _take_print()})
	return outcome


func _end_frame() -> void:
	_frame.seek(0)
	_frame.store_string(str(_clock.frame))
	_frame.flush()
	if _clock.frame % PRINT_FRAMES != 0:
		return
	var began := Time.get_ticks_usec()
	if began >= _next_print_usec or _clock.frame < 10 * PRINT_FRAMES or _clock.frame % (10 * PRINT_FRAMES) == 0:
		_write({"print": _take_print()})
		_next_print_usec = began + FRAMES_FOR_A_PRINT_COST * (Time.get_ticks_usec() - began)


func _hear(event: InputEvent) -> void:
	if event.device >= 0 and not event.has_meta(&"gabs"):
		_kit.shared("replay/person.gd").take(event)


## The game has the rest of its frame before it goes.
func _note_closing() -> void:
	if _is_asked_to_close:
		_is_asked_to_close = false
		return
	await _clock.frame_ended
	if DisplayServer.get_name() != "headless":
		_kit.shared("driver/capture.gd").take().save_png(_folder.path_join("last.png"))
	_write({"closing": true})


## A game may use what was typed as a key in a dictionary.
func _take_print() -> Dictionary:
	var found := _fingerprint.changes()
	for owner: String in found.keys() if _secrets else []:
		if _is_secret(owner):
			found.erase(owner)
		elif found[owner]:
			for field: String in found[owner].keys().filter(_is_secret):
				found[owner].erase(field)
	return found


func _is_secret(name: String) -> bool:
	for part: String in name.split("."):
		if part.length() >= SHORTEST_SECRET and part in _secrets:
			return true
	return false


func _write(entry: Dictionary) -> void:
	if _lines == null:
		return
	var is_full := _lines.get_position() > MOST_BYTES
	entry = {"full": true} if is_full else entry
	entry.frame = _clock.frame
	_lines.store_line(JSON.stringify(entry, "", false, true))
	_lines.flush()
	if is_full:
		_lines = null
