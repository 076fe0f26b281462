extends RefCounted
## Runs the game's code, or a caller's, and turns what goes wrong in it into a refusal.

const GabsClock := preload("clock.gd")
const GabsCompiler := preload("compiler.gd")
const GabsEncoder := preload("encoder.gd")
const GabsErrors := preload("errors.gd")
const GabsRefusal := preload("gabp/refusal.gd")

## How long an `await` is waited for.
const MOST_FRAMES := 600
## Godot says these of code that has run well, and that came to nothing or to a freed object.
const NO_VALUE: Array[String] = ["Trying to get a return value of a method", "Trying to await on a freed"]

var _clock: GabsClock
var _errors: GabsErrors


func _init(clock: GabsClock, errors: GabsErrors) -> void:
	_clock = clock
	_errors = errors


## A refusal, or a list that gets the value when `code` has finished, which `await` may delay.
func start(code: Callable) -> Variant:
	var outcome := []
	var errors := _errors.caused_by(func() -> void: _finish(code, outcome))
	errors.assign(errors.filter(_is_mistake))
	for error: Dictionary in errors:
		if error.is_evals and error.line > GabsCompiler.HEADER_LINES:
			error.text += " (line %d)" % (error.line - GabsCompiler.HEADER_LINES)
	var refusal := GabsRefusal.from_errors(errors)
	return refusal if refusal else outcome


## `{value}`, or a refusal. Code that awaits gets frames, also in a frozen game. If it needs more, it gives `waiting`.
func reply_of(code: Callable) -> Variant:
	var outcome: Variant = start(code)
	if outcome is GabsRefusal:
		return outcome
	var last_frame := _clock.frame + MOST_FRAMES
	_clock.waiters += 1
	while outcome.is_empty() and _clock.frame < last_frame:
		await _clock.frame_ended
	_clock.waiters -= 1
	if outcome.is_empty():
		return {"value": null, "waiting": true}
	var late := _errors.claim_late() if outcome[0] == null else ""
	if late != "":
		return GabsRefusal.new(GabsRefusal.EXCEPTION, late)
	return outcome[0] if outcome[0] is GabsRefusal else GabsEncoder.reply(outcome[0])


func _finish(code: Callable, outcome: Array) -> void:
	outcome.append(await code.call())


func _is_mistake(error: Dictionary) -> bool:
	return error.is_games or not NO_VALUE.any(func(text: String) -> bool: return error.text.begins_with(text))
