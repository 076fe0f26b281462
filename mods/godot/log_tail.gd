extends RefCounted
## Reads errors back from Godot's own log file. Before 4.5 a script has no other way to learn that
## code has failed.

const MOST_BYTES := 1 << 20

var _file := FileAccess.open(ProjectSettings.get_setting("debug/file_logging/log_path"), FileAccess.READ)
var _read_to := 0
var _error := RegEx.create_from_string(
	"(?m)^(?:USER )?(SCRIPT )?ERROR: (.*?)\\r?\\n\\s+at: .*?\\((.*):(\\d+)\\)"
)


func skip() -> void:
	if _file:
		_read_to = _file.get_length()


## Hands each new error to `hear`, as the logger would.
func read(hear: Callable) -> void:
	if _file == null or _file.get_length() <= _read_to:
		return
	_file.seek(_read_to)
	var text := _file.get_buffer(mini(_file.get_length() - _read_to, MOST_BYTES)).get_string_from_utf8()
	skip()
	var no_frames: Array[Dictionary] = []
	for found: RegExMatch in _error.search_all(text):
		var is_fatal := found.get_string(1) != ""
		hear.call(found.get_string(2), found.get_string(3), int(found.get_string(4)), is_fatal, no_frames)
