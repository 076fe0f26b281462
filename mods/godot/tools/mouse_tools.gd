extends RefCounted
## input/mouse.

const GabsInputTools := preload("input_tools.gd")
const GabsKit := preload("../kit.gd")
const GabsPicture := preload("../picture.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsText := preload("../text.gd")

const BUTTONS := {"left": MOUSE_BUTTON_LEFT, "right": MOUSE_BUTTON_RIGHT, "middle": MOUSE_BUTTON_MIDDLE}

var _kit: GabsKit
var _input: GabsInputTools
var _picture: GabsPicture


func _init(kit: GabsKit) -> void:
	_kit = kit
	_input = GabsInputTools.new(kit)
	_picture = GabsPicture.new(kit.tree)


func input_mouse(request: GabsRequest) -> Variant:
	var args := request.args
	var point: Variant = _at_text(args.text) if args.has("text") else _at_pixel(args)
	if point is GabsRefusal:
		return point
	if args.action == "drag" and _at_pixel(args.get("to", {})) is GabsRefusal:
		return GabsRefusal.invalid('A drag needs "to", a pixel inside the picture.')

	var button := InputEventMouseButton.new()
	button.button_index = BUTTONS[args.button]
	var result := {"x": roundi(point.x), "y": roundi(point.y), "frame": _kit.clock.frame}
	if args.action in ["move", "down", "up"]:
		_kit.hands.move(_picture.to_window(point))
		if args.action == "down":
			_kit.hands.press(button, request.caller)
		elif args.action == "up":
			_kit.hands.release(button)
	else:
		await _kit.clock.take_turn(false)
		_kit.hands.move(_picture.to_window(point))
		await _gesture(button, point, request)
		result.merge(await _input.finish(request), true)
	return result


func _gesture(button: InputEventMouseButton, from: Vector2, request: GabsRequest) -> void:
	var args := request.args
	match args.action:
		"drag":
			_kit.hands.press(button, request.caller)
			for step: int in int(args.frames):
				await _input.wait(1, request)
				var along := from.lerp(_at_pixel(args.to), (step + 1.0) / args.frames)
				_kit.hands.move(_picture.to_window(along))
			await _input.wait(1, request)
			_kit.hands.release(button)
		"wheel":
			var notches: int = args.get("wheel", 1)
			button.button_index = MOUSE_BUTTON_WHEEL_DOWN if notches > 0 else MOUSE_BUTTON_WHEEL_UP
			for _notch: int in absi(notches):
				await _input.hold([button], 1, request)
		"double":
			await _input.hold([button], args.frames, request)
			await _input.wait(1, request)
			button.double_click = true
			await _input.hold([button], args.frames, request)
		_:
			await _input.hold([button], args.frames, request)


func _at_pixel(given: Dictionary) -> Variant:
	if not given.has_all(["x", "y"]):
		return GabsRefusal.invalid('Give "x" and "y", or "text".')
	var size := _picture.size()
	if given.x >= size.x or given.y >= size.y:
		return GabsRefusal.invalid("That is outside the picture, which is %d by %d." % [size.x, size.y])
	# The middle of the pixel, which may cover several of the window's.
	return Vector2(given.x, given.y).floor() + Vector2(0.49, 0.49)


## The whole text wins over a part, a button over a label, and what is drawn later over the rest.
func _at_text(wanted: String) -> Variant:
	var items := GabsText.new(_kit.tree).on_screen()
	var best := {}
	var best_rank := 0
	for item: Dictionary in items:
		if item.rect != null and item.text.findn(wanted) >= 0:
			var is_whole: bool = item.text.strip_edges().nocasecmp_to(wanted) == 0
			var rank := 1 + 2 * int(is_whole) + int(not item.node is Label)
			if rank >= best_rank:
				best = item
				best_rank = rank
	if best.is_empty():
		var texts := items.slice(0, 20).map(func(item: Dictionary) -> String: return item.text.left(40))
		return GabsRefusal.invalid('"%s" is not on the screen, which shows %s.' % [wanted, texts])
	return best.rect.get_center()
