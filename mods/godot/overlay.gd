extends RefCounted
## Redirects calls for which Godot has no hook, by the rules of redirects.gd.
##
## The scripts that make them are copied, with those calls going to the bridge, into a resource pack
## that is laid over the project. No file changes.

const GabsRedirects := preload("redirects.gd")


## The rules must be kept, since they hold a script that the game's would otherwise compile by its own warnings.
static func mount(scratch: String, is_seeded: bool, polls: bool) -> GabsRedirects:
	var sources := {}
	_read_scripts("res://", sources)
	var redirects := GabsRedirects.new(sources.values(), is_seeded, polls)

	var changed := {}
	for path: String in sources:
		var source := redirects.apply(sources[path])
		if source != sources[path]:
			changed[path] = source
	if not changed.is_empty():
		_lay_over(changed, scratch)
	return redirects


static func _read_scripts(folder: String, sources: Dictionary) -> void:
	var listing := DirAccess.open(folder)
	if listing == null or listing.file_exists(".gdignore"):
		return
	for file: String in listing.get_files():
		if file.ends_with(".gd"):
			sources[folder.path_join(file)] = FileAccess.get_file_as_string(folder.path_join(file))
	for child: String in listing.get_directories():
		if not child.begins_with(".") and folder.count("/") < 32:
			_read_scripts(folder.path_join(child), sources)


static func _lay_over(scripts: Dictionary, scratch: String) -> void:
	var pack := scratch.path_join("overlay.pck")
	var packer := PCKPacker.new()
	packer.pck_start(pack)
	for path: String in scripts:
		var copy := scratch.path_join(path.md5_text() + ".gd")
		var file := FileAccess.open(copy, FileAccess.WRITE)
		file.store_string(scripts[path])
		file.close()
		packer.add_file(path, copy)
	packer.flush()
	ProjectSettings.load_resource_pack(pack)
