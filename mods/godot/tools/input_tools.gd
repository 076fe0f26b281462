extends RefCounted
## input/key, input/type and input/action, and what they share with input/mouse.

const GabsKeys := preload("../keys.gd")
const GabsKit := preload("../kit.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


## Presses the events, and releases them after that many frames or when the caller has gone.
func hold(events: Array, frames: int, request: GabsRequest) -> void:
	for event: InputEvent in events:
		_kit.hands.press(event, request.caller)
	await wait(frames, request)
	_release(events)


func wait(frames: int, request: GabsRequest) -> void:
	for _frame: int in frames:
		if request.caller.is_open:
			await _kit.clock.frame_ended


## Ends a turn. A press that changes the scene gets the one frame that the new scene needs.
func finish(request: GabsRequest) -> Dictionary:
	await _kit.clock.settle()
	if _kit.clock.is_between_scenes():
		await wait(1, request)
	var result := {"frame": _kit.clock.frame}
	_kit.clock.end_turn()
	return result


func input_key(request: GabsRequest) -> Variant:
	var events := GabsKeys.chord(request.args.key)
	if events.is_empty():
		return GabsRefusal.invalid('Godot has no key "%s".' % request.args.key)
	return await _press(events, request)


func input_action(request: GabsRequest) -> Variant:
	var event := InputEventAction.new()
	event.action = request.args.action
	return await _press([event], request)


func _press(events: Array, request: GabsRequest) -> Variant:
	match request.args.get("state"):
		"down":
			for event: InputEvent in events:
				_kit.hands.press(event, request.caller)
		"up":
			_release(events)
		_:
			await _kit.clock.take_turn(false)
			await hold(events, request.args.frames, request)
			return await finish(request)
	return {"frame": _kit.clock.frame}


func input_type(request: GabsRequest) -> Variant:
	await _kit.clock.take_turn(true)
	for character: String in request.args.text.replace("\r\n", "\n"):
		if request.caller.is_open:
			await hold(GabsKeys.typing(character), 1, request)
	return await finish(request)


func _release(events: Array) -> void:
	for index: int in range(events.size() - 1, -1, -1):
		_kit.hands.release(events[index])
