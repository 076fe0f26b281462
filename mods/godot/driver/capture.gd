extends RefCounted
## driver/capture.

const GabsKit := preload("../kit.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")

const FILM_WIDTH := 640

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


func driver_capture(request: GabsRequest) -> Variant:
	if obstacle():
		return obstacle()
	var shapes: RefCounted = _kit.lazy.part("look/collisions.gd").new(_kit.tree.root) if request.args.collisions else null
	var image := take()
	if shapes:
		shapes.remove()
		_kit.clock.draw()
	return {"image": Marshalls.raw_to_base64(image.save_png_to_buffer())}


func obstacle() -> GabsRefusal:
	var advice := 'Remove "headless" from its bridge, or read screen/look.'
	var is_headless := DisplayServer.get_name() == "headless"
	return GabsRefusal.new(GabsRefusal.UNAVAILABLE, "A headless game has no picture. " + advice) if is_headless else null


func small_png() -> PackedByteArray:
	var image := take()
	if image.get_width() > FILM_WIDTH:
		var height := ceili(image.get_height() * float(FILM_WIDTH) / image.get_width())
		image.resize(FILM_WIDTH, height, Image.INTERPOLATE_TRILINEAR)
	return image.save_png_to_buffer()


func take() -> Image:
	_kit.clock.flush_transforms()
	_kit.clock.draw()
	var image := _kit.tree.root.get_texture().get_image()
	# The Compatibility renderer keeps its 2D in sRGB, whatever the setting.
	var is_linear := _kit.tree.root.use_hdr_2d and RenderingServer.get_rendering_device() != null
	image.convert(Image.FORMAT_RGB8)
	if is_linear and image.has_method(&"linear_to_srgb"):
		image.call(&"linear_to_srgb")
	return image
