extends Logger
## Hears Godot's errors, on any thread. The class came with Godot 4.5, so only errors.gd loads this.

const MOST_FRAMES := 16

var _hear: Callable


func _init(hear: Callable) -> void:
	_hear = hear


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_WARNING:
		return
	var frames: Array[Dictionary] = []
	for trace: ScriptBacktrace in script_backtraces:
		for index: int in mini(trace.get_frame_count(), MOST_FRAMES):
			var frame := {"file": trace.get_frame_file(index), "line": trace.get_frame_line(index)}
			frame["function"] = trace.get_frame_function(index)
			frames.append(frame)
	var text := rationale if rationale != "" else code
	_hear.call(text, file, line, error_type == ERROR_TYPE_SCRIPT, frames)
