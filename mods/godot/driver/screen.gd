extends RefCounted
## driver/capture and driver/items.

const GabsDevices := preload("devices.gd")
const GabsKit := preload("../kit.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsText := preload("../text.gd")

const MOST_ITEMS := 2000
const LONGEST_TEXT := 2000

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


func driver_capture(_request: GabsRequest) -> Variant:
	if DisplayServer.get_name() == "headless":
		var advice := 'Remove "headless" from its bridge, or read screen/text.'
		return GabsRefusal.new(GabsRefusal.UNAVAILABLE, "A headless game has no picture. " + advice)

	# What has moved tells the renderer only when a frame runs.
	_kit.tree.root.propagate_call(&"force_update_transform", [], true)
	_kit.clock.draw()
	var image := _kit.tree.root.get_texture().get_image()
	var is_linear := _kit.tree.root.use_hdr_2d
	image.convert(Image.FORMAT_RGB8)
	if is_linear and image.has_method(&"linear_to_srgb"):
		image.call(&"linear_to_srgb")
	return {"image": Marshalls.raw_to_base64(image.save_png_to_buffer())}


func driver_items(_request: GabsRequest) -> Variant:
	var all := GabsText.new(_kit.tree).on_screen()
	var result := {"items": all.slice(0, MOST_ITEMS).map(_item)}
	if all.size() > MOST_ITEMS:
		result["dropped"] = all.size() - MOST_ITEMS
	return result


func _item(found: Dictionary) -> Dictionary:
	var item := {"text": found.text.left(LONGEST_TEXT), "isControl": not found.node is Label}
	if found.text.length() > LONGEST_TEXT:
		item["truncated"] = true
	if found.rect != null:
		var rect := Rect2i(found.rect.position.round(), found.rect.size.round())
		var middle: Vector2 = found.rect.get_center() - GabsDevices.TO_MIDDLE
		item.merge({"x": rect.position.x, "y": rect.position.y, "width": rect.size.x, "height": rect.size.y})
		item["at"] = {"x": middle.x, "y": middle.y}
	if found.node is BaseButton and found.node.disabled:
		item["disabled"] = true
	return item
