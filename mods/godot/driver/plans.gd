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
	_devices = kit.shared("driver/devices.gd")


func driver_run(request: GabsRequest) -> Variant:
	var plan := request.args
	var clock := _kit.clock
	var refusal := _check(plan)
	if refusal:
		return refusal
	var count: int = plan.events.size()
	plan.events.reverse()
	var is_at_once: bool = plan.frames == 0 and not plan.pause and not plan.events.any(_devices.must_wait)
	var result: Variant = {}
	clock.end_pause()
	if is_at_once:
		_perform_due(request, 0)
	else:
		await clock.take_turn(plan.hurry or plan.freeze)
		clock.frozen = clock.frozen or plan.freeze
		result = await _run_frames(request)
		if not plan.freeze and result is Dictionary:
			# A press that changes the scene gets the one frame that the new scene needs.
			await clock.settle()
			if clock.is_between_scenes() and result.stepped > 0:
				await clock.frame_ended
		if plan.pause:
			clock.pause()
		clock.end_turn()
	if result is Dictionary:
		result.merge({"frame": clock.frame, "frozen": clock.frozen, "performed": count - plan.events.size()})
	return result


func _run_frames(request: GabsRequest) -> Variant:
	var plan := request.args
	var clock := _kit.clock
	var first := clock.frame
	var interruptions := clock.interruptions
	var watches: RefCounted = _kit.lazy.part("driver/watches.gd").new() if plan.watch else null
	var film := []
	var matched: Variant = false
	# The plan's own count of frames, which stands still while an event waits.
	var now := 0
	var is_late := _perform_due(request, now)
	while not matched and (is_late or now < plan.frames):
		if not request.caller.is_open or plan.freeze and clock.interruptions != interruptions:
			var text := "A freeze or a resume ended the step after %d frames." % (clock.frame - first)
			return GabsRefusal.new(GabsRefusal.FAILED, text)
		await clock.frame_ended
		now += int(not is_late)
		if not is_late and plan.has("film") and float(now) in plan.film:
			film.append(_still())
		is_late = _perform_due(request, now)
		if not clock.is_between_scenes():
			matched = _measure(plan, watches)
			if matched is GabsRefusal:
				return matched

	var result := {"stepped": clock.frame - first}
	if plan.has("until"):
		result.matched = matched
	if watches:
		result.merge({"watched": watches.watched, "truncated": watches.is_truncated})
	if plan.has("film") and clock.frame > first:
		result.film = film if film and film[-1].frame == clock.frame else film + [_still()]
	return result


## The events that are left stand in reverse order. Returns whether one that is due must wait.
func _perform_due(request: GabsRequest, now: int) -> bool:
	var events: Array = request.args.events
	while request.caller.is_open and not events.is_empty() and events[-1].at <= now:
		var is_approach: bool = events[-1].type == "move" and events.size() > 1 and events[-2].at <= now
		if _devices.must_wait(events[-2 if is_approach else -1]):
			return true
		var event: Dictionary = events.pop_back()
		if event.type != "mark":
			_devices.perform(event, request.caller)
		elif _kit.shared("replay/journal.gd", false):
			_kit.shared("replay/journal.gd").add_mark(event.get("probes", {}))
	return false


func _still() -> Dictionary:
	var png: PackedByteArray = _kit.shared("driver/capture.gd").small_png()
	return {"frame": _kit.clock.frame, "image": Marshalls.raw_to_base64(png)}


## Also puts functions in the place of the plan's code.
func _check(plan: Dictionary) -> GabsRefusal:
	for event: Dictionary in plan.events:
		if event.type == "action" and not InputMap.has_action(event.action):
			var close := GabsRefusal.closest(event.action, InputMap.get_actions().map(str))
			return GabsRefusal.invalid('The input map has no action "%s".' % event.action.left(80), close)
		if event.has("x") and not event.get("recorded"):
			var size := GabsPicture.new(_kit.tree).size()
			if event.x >= size.x or event.y >= size.y:
				return GabsRefusal.invalid("That is outside the picture, which is %d by %d." % [size.x, size.y])
	if plan.has("film") and _kit.shared("driver/capture.gd").obstacle():
		return _kit.shared("driver/capture.gd").obstacle()

	plan.watch = plan.get("watch", {})
	for name: String in plan.watch:
		plan.watch[name] = _kit.compiler.compile(plan.watch[name])
		if plan.watch[name] is GabsRefusal:
			plan.watch[name].message = 'The watch "%s": %s' % [name, plan.watch[name].message]
			return plan.watch[name]
	if plan.has("until"):
		plan.until = _kit.compiler.compile(plan.until)
	return plan.until if plan.get("until") is GabsRefusal else null


## Whether `until` holds, or a refusal.
func _measure(plan: Dictionary, watches: RefCounted) -> Variant:
	for name: String in plan.watch:
		var value: Variant = _value_of(plan.watch[name], 'The watch "%s"' % name)
		if value is GabsRefusal:
			return value
		watches.add(name, _kit.clock.frame, value)
	var holds: Variant = _value_of(plan.until, '"until"') if plan.has("until") else false
	return holds if holds is GabsRefusal else true if holds else false


func _value_of(code: Callable, what: String) -> Variant:
	var outcome: Variant = _kit.runner.start(code)
	if outcome is GabsRefusal:
		outcome.message = "%s failed at frame %d: %s" % [what, _kit.clock.frame, outcome.message]
		return outcome
	if outcome.is_empty():
		return GabsRefusal.invalid("%s is tested after each frame, so it cannot await." % what)
	return outcome[0] if typeof(outcome[0]) != TYPE_OBJECT or is_instance_valid(outcome[0]) else null
