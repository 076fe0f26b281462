extends RefCounted
## Redirects calls for which Godot has no hook: chance and the clock in a seeded game, and opening links.
##
## The scripts that make them are copied, with those calls going to the bridge, into a resource pack
## that is laid over the project. No line moves, and no file changes.

const STRING_OR_COMMENT := (
	"\"\"\"[\\s\\S]*?\"\"\"|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|#.*"
)
const CLOCK_READINGS := (
	"get_ticks_[mu]sec|get_(?:unix_time|(?:date|time|datetime)_(?:dict|string))_from_system"
)


static func mount(scratch: String, is_seeded: bool) -> void:
	var sources := {}
	_read_scripts("res://", sources)
	var rules := _rules(sources.values(), is_seeded)

	var changed := {}
	for path: String in sources:
		var source: String = sources[path]
		for pattern: RegEx in rules:
			source = pattern.sub(source, rules[pattern], true)
		if source != sources[path]:
			changed[path] = source
	if not changed.is_empty():
		_lay_over(changed, scratch)


## For each pattern, its replacement.
static func _rules(sources: Array, is_seeded: bool) -> Dictionary:
	var calls := _seeded_calls(sources) if is_seeded else {}
	calls["(?<![\\w.])OS\\.(shell_open|shell_show_in_file_manager)\\b"] = _preload("links.gd") + ".$1"

	var rules := {}
	for pattern: String in calls:
		var in_code := "(?:%s)(*SKIP)(*FAIL)|%s" % [STRING_OR_COMMENT, pattern]
		rules[RegEx.create_from_string(in_code)] = calls[pattern]
	return rules


static func _preload(file: String) -> String:
	var folder: String = new().get_script().resource_path.get_base_dir()
	return "preload(%s)" % JSON.stringify(folder.path_join(file)).replace("$", "$$")


static func _seeded_calls(sources: Array) -> Dictionary:
	var fixed := _preload("fixed.gd")
	var calls := {
		"(?<![\\w.])Time\\.(%s)\\b" % CLOCK_READINGS: fixed + ".$1",
		"(?<![\\w.])RandomNumberGenerator\\.new\\(\\)": fixed + ".generator()",
		"(?<![\\w.])(?<!func )randomize\\(\\)": "seed(randi())",
	}
	# Where a class of the game has a randomize() too, only its name tells a generator.
	var has_own := sources.any(func(source: String) -> bool: return source.contains("func randomize("))
	var receiver := "(?i:rng|rand)\\w*" if has_own else ""
	calls["(%s)\\.randomize\\(\\)" % receiver] = "$1.set_seed(randi())"
	return calls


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
