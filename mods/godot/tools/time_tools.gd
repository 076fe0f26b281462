extends RefCounted
## time/freeze, time/resume and time/step.

const GabsKit := preload("../kit.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


func time_freeze(_request: GabsRequest) -> Variant:
	return _set_frozen(true)


func time_resume(_request: GabsRequest) -> Variant:
	return _set_frozen(false)


func _set_frozen(frozen: bool) -> Dictionary:
	_kit.clock.set_frozen(frozen)
	return {"frame": _kit.clock.frame, "frozen": frozen}


func time_step(request: GabsRequest) -> Variant:
	var until: Variant = _kit.compiler.compile(request.args.until) if request.args.has("until") else null
	if until is GabsRefusal:
		return until

	await _kit.clock.take_turn(true)
	_kit.clock.frozen = true
	var first := _kit.clock.frame
	var interruptions := _kit.clock.interruptions
	var matched: Variant = false
	while matched is bool and not matched and _kit.clock.frame - first < request.args.frames:
		if not request.caller.is_open or _kit.clock.interruptions != interruptions:
			var text := "A freeze or a resume ended the step after %d frames." % (_kit.clock.frame - first)
			matched = GabsRefusal.new(GabsRefusal.FAILED, text)
			break
		await _kit.clock.frame_ended
		if until != null and not _kit.clock.is_between_scenes():
			matched = _holds(until)

	var result := {"frame": _kit.clock.frame, "stepped": _kit.clock.frame - first}
	if until != null:
		result["matched"] = matched
	_kit.clock.end_turn()
	return matched if matched is GabsRefusal else result


## True, false or a refusal.
func _holds(condition: Callable) -> Variant:
	var outcome: Variant = _kit.runner.start(condition)
	if outcome is GabsRefusal:
		outcome.message = '"until" failed at frame %d: %s' % [_kit.clock.frame, outcome.message]
		return outcome
	if outcome.is_empty():
		return GabsRefusal.invalid('"until" is tested after each frame, so it cannot await.')
	return outcome[0] if outcome[0] is GabsRefusal else true if outcome[0] else false
