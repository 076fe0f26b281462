extends RefCounted
## What would open the user's browser or file manager becomes a line in the log.


static func shell_open(uri: String) -> Error:
	print("GABS: the game asked to open ", uri)
	return OK


static func shell_show_in_file_manager(path: String, _open_folder: bool = true) -> Error:
	return shell_open(path)


## A LinkButton opens its address from within the engine, so it loses the address as it goes down.
static func watch(node: Node) -> void:
	if node is LinkButton and not node.has_meta(&"_gabs_uri"):
		var link: LinkButton = node
		link.set_meta(&"_gabs_uri", "")
		var _error := link.button_down.connect(func() -> void: _take_address(link))


static func _take_address(link: LinkButton) -> void:
	if link.uri != "":
		link.set_meta(&"_gabs_uri", link.uri)
		link.uri = ""
	var uri: String = link.get_meta(&"_gabs_uri")
	if uri != "":
		var _error := shell_open(uri)
