extends RefCounted
## driver/run: gives the game a plan's events, each before its frame.

const GabsDevices := preload("devices.gd")
const GabsKit := preload("../kit.gd")
const GabsPicture := preload("../picture.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")

var _kit: GabsKit
var _devices: GabsDevices


func _init(kit: GabsKit) -> void:
	_kit = kit
	_devices = GabsDevices.new(kit.tree)
	kit.server.left.connect(_devices.release_all)


func driver_run(request: GabsRequest) -> Variant:
	var plan := request.args
	var clock := _kit.clock
	var until: Variant = _kit.compiler.compile(plan.until) if plan.has("until") else null
	var refusal: GabsRefusal = until if until is GabsRefusal else _check(plan.events)
	if refusal:
		return refusal
	plan.events.reverse()
	if plan.frames == 0:
		_perform_due(request, 0)
		return {"frame": clock.frame}

	await clock.take_turn(plan.hurry or plan.freeze)
	clock.frozen = clock.frozen or plan.freeze
	var result: Variant = await _run_frames(request, until)
	if not plan.freeze and result is Dictionary:
		# A press that changes the scene gets the one frame that the new scene needs.
		await clock.settle()
		if clock.is_between_scenes():
			await clock.frame_ended
		result.frame = clock.frame
	clock.end_turn()
	return result


func _run_frames(request: GabsRequest, until: Variant) -> Variant:
	var clock := _kit.clock
	var first := clock.frame
	var interruptions := clock.interruptions
	var matched: Variant = false
	_perform_due(request, 0)
	while not matched and clock.frame - first < request.args.frames:
		if not request.caller.is_open or request.args.freeze and clock.interruptions != interruptions:
			var text := "A freeze or a resume ended the step after %d frames." % (clock.frame - first)
			return GabsRefusal.new(GabsRefusal.FAILED, text)
		await clock.frame_ended
		_perform_due(request, clock.frame - first)
		if until != null and not clock.is_between_scenes():
			matched = _holds(until)
			if matched is GabsRefusal:
				return matched

	var result := {"frame": clock.frame, "stepped": clock.frame - first}
	if until != null:
		result["matched"] = matched
	return result


## The events that are left stand in reverse order.
func _perform_due(request: GabsRequest, frames_run: int) -> void:
	var events: Array = request.args.events
	while request.caller.is_open and not events.is_empty() and events[-1].at <= frames_run:
		_devices.perform(events.pop_back(), request.caller)


func _check(events: Array) -> GabsRefusal:
	for event: Dictionary in events:
		if event.type == "action" and not InputMap.has_action(event.action):
			var close := GabsRefusal.closest(event.action, InputMap.get_actions().map(str))
			return GabsRefusal.invalid('The input map has no action "%s".' % event.action.left(80), close)
		if event.type == "move":
			var size := GabsPicture.new(_kit.tree).size()
			if event.x >= size.x or event.y >= size.y:
				return GabsRefusal.invalid("That is outside the picture, which is %d by %d." % [size.x, size.y])
	return null


## True, false or a refusal.
func _holds(condition: Callable) -> Variant:
	var outcome: Variant = _kit.runner.start(condition)
	if outcome is GabsRefusal:
		outcome.message = '"until" failed at frame %d: %s' % [_kit.clock.frame, outcome.message]
		return outcome
	if outcome.is_empty():
		return GabsRefusal.invalid('"until" is tested after each frame, so it cannot await.')
	return outcome[0] if outcome[0] is GabsRefusal else true if outcome[0] else false
