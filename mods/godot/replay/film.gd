extends RefCounted
## Keeps pictures of the last frames in files, where they outlive a crash. src/replay/film.ts reads them.

const GabsKit := preload("../kit.gd")

const EVERY := 3
const MOST_KEPT := 1200

var _kit: GabsKit
var _folder := OS.get_environment("GABS_FILM").uri_decode()
var _from := int(OS.get_environment("GABS_FILM_FROM"))
var _is_due := false


func _init(kit: GabsKit) -> void:
	_kit = kit
	kit.clock.frame_ended.connect(_end_frame)


func _end_frame() -> void:
	var frame := _kit.clock.frame
	_is_due = _is_due or frame >= _from and frame % EVERY == 0
	# Between two scenes there is nothing to see.
	if _is_due and not _kit.clock.is_between_scenes():
		_is_due = false
		var png: PackedByteArray = _kit.shared("driver/capture.gd").small_png()
		var file := FileAccess.open(_folder.path_join(str(frame % (EVERY * MOST_KEPT))), FileAccess.WRITE)
		file.store_string("%12d" % frame)
		file.store_buffer(png)
