extends RefCounted
## time/freeze, time/resume and time/step.

const GabsClock := preload("../clock.gd")
const GabsCompiler := preload("../compiler.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsRunner := preload("../runner.gd")
const GabsToolbox := preload("../gabp/toolbox.gd")

const STEP_ARGUMENTS := {
	"frames":
	{"type": "integer", "minimum": 1, "maximum": 216_000, "description": "How many, at 60 a second"},
	"until":
	{
		"type": "string",
		"minLength": 1,
		"maxLength": 100_000,
		"description": "GDScript, as for script/eval. Stepping ends after a frame in which it is true",
	},
}

var _clock: GabsClock
var _compiler: GabsCompiler
var _runner: GabsRunner


func _init(clock: GabsClock, compiler: GabsCompiler, runner: GabsRunner) -> void:
	_clock = clock
	_compiler = compiler
	_runner = runner


func offer(toolbox: GabsToolbox) -> void:
	var now := {"frame": "integer", "frozen": "boolean"}
	var about := "Stops time between two frames. Every other tool still works."
	toolbox.add("time/freeze", about, _set_frozen.bind(true)).gives(now)
	toolbox.add("time/resume", "Lets the game run in real time.", _set_frozen.bind(false)).gives(now)

	about = "Runs frames as fast as it can, and leaves the game frozen."
	var step := toolbox.add("time/step", about, _step).takes(STEP_ARGUMENTS, ["frames"])
	step.gives({"frame": "integer", "stepped": "integer", "matched": "boolean"})


func _set_frozen(_request: GabsRequest, frozen: bool) -> Variant:
	_clock.set_frozen(frozen)
	return {"frame": _clock.frame, "frozen": frozen}


func _step(request: GabsRequest) -> Variant:
	var until: Variant = _compiler.compile(request.args.until) if request.args.has("until") else null
	if until is GabsRefusal:
		return until

	await _clock.take_turn(true)
	_clock.frozen = true
	var first := _clock.frame
	var interruptions := _clock.interruptions
	var matched: Variant = false
	while matched is bool and not matched and _clock.frame - first < request.args.frames:
		if not request.caller.is_open or _clock.interruptions != interruptions:
			var text := "A freeze or a resume ended the step after %d frames." % (_clock.frame - first)
			matched = GabsRefusal.new(GabsRefusal.FAILED, text)
			break
		await _clock.frame_ended
		if until != null and not _clock.is_between_scenes():
			matched = _holds(until)

	var result := {"frame": _clock.frame, "stepped": _clock.frame - first}
	if until != null:
		result["matched"] = matched
	_clock.end_turn()
	return matched if matched is GabsRefusal else result


## True, false or a refusal.
func _holds(condition: Callable) -> Variant:
	var outcome: Variant = _runner.start(condition)
	if outcome is GabsRefusal:
		outcome.message = '"until" failed at frame %d: %s' % [_clock.frame, outcome.message]
		return outcome
	if outcome.is_empty():
		return GabsRefusal.invalid('"until" is tested after each frame, so it cannot await.')
	return outcome[0] if outcome[0] is GabsRefusal else true if outcome[0] else false
