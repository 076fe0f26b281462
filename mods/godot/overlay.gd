extends RefCounted
## Redirects calls for which Godot has no hook, by the rules of redirects.gd.
##
## The scripts that make them are copied, with those calls going to the bridge, into a resource pack
## that is laid over the project. So are those with probes for coverage. No file changes.

const GabsRedirects := preload("redirects.gd")


## The rules must be kept, since they hold a script that the game's would otherwise compile by its own warnings.
static func mount(scratch: String, is_seeded: bool, polls: bool, coverage: RefCounted) -> GabsRedirects:
	# With coverage every script is in the pack, so it is made once for all the launches of a run.
	var pack := scratch.path_join("overlay.pck")
	if coverage:
		pack = coverage.folder.path_join("%s.pck" % str([scratch, is_seeded, polls]).md5_text())
		if FileAccess.file_exists(pack):
			ProjectSettings.load_resource_pack(pack)
			return GabsRedirects.new([], false, false)

	var sources := {}
	_read_scripts("res://", sources)
	var redirects := GabsRedirects.new(sources.values(), is_seeded, polls)
	var probed: Dictionary = coverage.sources() if coverage else {}

	var changed := {}
	for path: String in sources:
		var source := redirects.apply(probed.get(path, sources[path]))
		if source != sources[path]:
			changed[path] = source
	if not changed.is_empty():
		_write_pack(changed, scratch, pack)
		ProjectSettings.load_resource_pack(pack)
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


static func _write_pack(scripts: Dictionary, scratch: String, pack: String) -> void:
	var packer := PCKPacker.new()
	packer.pck_start(pack + ".part")
	for path: String in scripts:
		var copy := scratch.path_join(path.md5_text() + ".gd")
		var file := FileAccess.open(copy, FileAccess.WRITE)
		file.store_string(scripts[path])
		file.close()
		packer.add_file(path, copy)
	packer.flush()
	# A launch that is killed on the way must not leave half a pack for the next.
	packer = null
	DirAccess.rename_absolute(pack + ".part", pack)
