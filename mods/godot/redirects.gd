extends RefCounted
## The rules by which calls in the game's code go to the bridge. No line moves.

const STRING_OR_COMMENT := (
	"\"\"\"[\\s\\S]*?\"\"\"|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|#.*"
)
const CLOCK_READINGS := (
	"get_ticks_[mu]sec|get_(?:unix_time|(?:date|time|datetime)_(?:dict|string))_from_system"
)
## What stands before a method's dot, such as `$Map/Tiles`, `get_tree().root` or `(cards[0] as Node2D)`.
const RECEIVER := (
	"(?<![\\w.)\\]$%/])(?!(?:return|and|or|not|in|if|elif|else|await)\\b)"
	+ "(?<receiver>(?:[$%](?:\"[^\"]*\"|[\\w/%]++)|\\w++|(?&group))(?:(?&group)|\\.\\w++(?=[.(\\[]))*?)"
)
const GROUP := "(?(DEFINE)(?<group>[(\\[](?:\"[^\"\\n]*\"|[^()\\[\\]\\n]|(?&group))*+[)\\]]))"
const POLLS: Array[String] = [
	"get_global_mouse_position", "get_local_mouse_position", "get_mouse_position", "get_playback_position"
]

## Loaded here, where the project's warning levels are off.
const GabsPolled := preload("polled.gd")

## For each pattern: its replacement, and a word without which it cannot match.
var _rules := {}


## `sources` are all the scripts of the game.
func _init(sources: Array, is_seeded: bool, polls: bool) -> void:
	var defines := func(method: String) -> bool:
		return sources.any(func(source: String) -> bool: return source.contains("func %s(" % method))
	_add("OS\\.(shell_open|shell_show_in_file_manager)\\b", _preload("links.gd") + ".$1", "shell_")
	if is_seeded:
		_add_seeded(defines.call("randomize"))
	if not polls:
		return

	var polled := _preload("polled.gd")
	_add("Input\\.(get_connected_joypads|get_joy_name|is_joy_known)\\b", polled + ".$1", "joy")
	_add("DisplayServer\\.(mouse_get_position)\\b", polled + ".$1", "mouse_get_position")
	for method: String in POLLS:
		var form := "%s.%s(%%s)" % [polled.replace("%", "%%"), method]
		if not defines.call(method):
			_add(RECEIVER + "\\.%s\\(\\)" % method + GROUP, form % "${receiver}", method)
			_add("%s\\(\\)" % method, form % "self", method)
		elif method == "get_mouse_position":
			_add("get_viewport\\(\\)\\.get_mouse_position\\(\\)", form % "get_viewport()", method)


func apply(source: String) -> String:
	for pattern: RegEx in _rules:
		if source.contains(_rules[pattern][1]):
			source = pattern.sub(source, _rules[pattern][0], true)
	return source


func _add(pattern: String, replacement: String, word: String, start := "(?<![\\w.])") -> void:
	var in_code := "(?:%s)(*SKIP)(*FAIL)|%s%s" % [STRING_OR_COMMENT, start, pattern]
	_rules[RegEx.create_from_string(in_code)] = [replacement, word]


func _add_seeded(has_own_randomize: bool) -> void:
	var fixed := _preload("fixed.gd")
	_add("Time\\.(%s)\\b" % CLOCK_READINGS, fixed + ".$1", "Time.")
	_add("AudioServer\\.(get_time_since_last_mix|get_output_latency)\\b", fixed + ".$1", "AudioServer.")
	_add("ResourceLoader\\.(load_threaded_request)\\b", fixed + ".$1", "load_threaded_request")
	_add("RandomNumberGenerator\\.new\\(\\)", fixed + ".generator()", "RandomNumberGenerator")
	_add("(?<!func )randomize\\(\\)", "seed(randi())", "randomize")
	# Where a class of the game has a randomize() too, only its name tells a generator.
	var receiver := "(?i:rng|rand)\\w*" if has_own_randomize else ""
	_add("(%s)\\.randomize\\(\\)" % receiver, "$1.set_seed(randi())", "randomize", "")


func _path_of(file: String) -> String:
	return get_script().resource_path.get_base_dir().path_join(file)


func _preload(file: String) -> String:
	return "preload(%s)" % JSON.stringify(_path_of(file)).replace("$", "$$")
