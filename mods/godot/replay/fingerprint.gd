extends RefCounted
## The scene, the places of its actors, its texts and its scripts' variables, with what the small ones hold.

const MOST_NODES := 500
const MOST_VARIABLES := 40
## Of an array or a dictionary, for what it holds to be read; and of all that one variable holds.
const MOST_ITEMS := 24
const MOST_PARTS := 32
## Anything greater is an object's id, which differs in each run.
const GREATEST_NUMBER := 1 << 32

var _tree: SceneTree
## For each node its name in a print, the properties to read, their values in the last print, and their parts.
var _followed := {}
var _gone := {}
var _variables := {}
var _unnamed := 0
var _is_dragging := false
var _scene := ""
var _made_up_name := RegEx.create_from_string("@\\d+")
var _named_getter := RegEx.create_from_string("(?m)^(?:@.*)?\\bvar\\s+(\\w+)[^\\n]*(?:\\n[ \\t].*){0,2}?\\bget\\s*=")


func _init(tree: SceneTree) -> void:
	_tree = tree
	tree.node_added.connect(_follow)
	tree.node_removed.connect(_forget)


## What differs from the last time. What has gone is null.
func changes() -> Dictionary:
	var found := _gone
	_gone = {}
	var scene := _tree.current_scene.scene_file_path if _tree.current_scene else ""
	if scene != _scene:
		_scene = scene
		found["scene"] = {"file": scene}
	# In Godot's own drag and drop, no variable of the game says that something is held.
	if _tree.root.gui_is_dragging() != _is_dragging:
		_is_dragging = not _is_dragging
		found["the drag"] = {"is_on": true} if _is_dragging else null

	for node: Node in _followed:
		if node is LineEdit and node.secret:
			continue
		var entry: Array = _followed[node]
		var last: Dictionary = entry[2]
		var changed := {}
		for property: StringName in entry[1]:
			var value: Variant = node.get(property)
			var type := typeof(value)
			if type > TYPE_NODE_PATH:
				_compare_parts(entry, property, value, found)
				value = value.size() if type >= TYPE_DICTIONARY else null
			if not last.has(property) or not is_same(value, last[property]):
				last[property] = value
				changed[property] = _plain(value)
		if changed:
			found[entry[0]] = changed
	return found


func _compare_parts(entry: Array, property: StringName, value: Variant, found: Dictionary) -> void:
	var inner := _inside(value)
	if inner.is_empty() and not entry[3].has(property):
		return
	var before: Dictionary = entry[3].get(property, {})
	var parts := {}
	_add_parts("%s.%s" % [entry[0], property], inner, parts, 2)
	if parts == before:
		return
	entry[3][property] = parts
	for owner: String in before:
		if not parts.has(owner):
			found[owner] = null
	for owner: String in parts:
		var earlier: Dictionary = before.get(owner, {})
		if parts[owner] != earlier:
			found[owner] = parts[owner].duplicate()
			for field: String in earlier:
				found[owner].get_or_add(field)


func _add_parts(owner: String, inner: Dictionary, parts: Dictionary, depth: int) -> void:
	var fields := {}
	for key: Variant in inner:
		# Any other key may be a text that was typed.
		if not (key is int or (key is String or key is StringName) and key.is_valid_identifier()):
			continue
		if typeof(inner[key]) <= TYPE_NODE_PATH:
			fields[str(key)] = _plain(inner[key])
		elif depth > 1 and parts.size() < MOST_PARTS:
			_add_parts("%s.%s" % [owner, key], _inside(inner[key]), parts, depth - 1)
	if fields:
		parts[owner] = fields


## A node with no script is followed here, where a script holds it. So is one with no name, to give it one.
func _inside(value: Variant) -> Dictionary:
	var inner := {}
	if typeof(value) != TYPE_OBJECT:
		var size: int = value.size() if typeof(value) >= TYPE_DICTIONARY else 0
		if value is Dictionary:
			return value if size <= MOST_ITEMS else inner
		for index: int in size if size <= MOST_ITEMS and not value is PackedByteArray else 0:
			inner[index] = value[index]
	elif not is_instance_valid(value) or _followed.has(value) and not value.name.begins_with("@"):
		return inner
	elif value is Node2D or value is Node3D or value is ColorRect or value is TextureRect or value is Panel:
		inner.position = value.position
	elif not value is Node and value.get_script() is GDScript:
		for property: StringName in _variables_of(value.get_script()):
			inner[property] = value.get(property)
	return inner


func _plain(value: Variant) -> Variant:
	if value is int:
		return value if absi(value) < GREATEST_NUMBER else null
	if value is String or value is StringName:
		# It may be a password.
		return "#%d" % (hash(str(value)) & 0xffff)
	return value if value == null or value is bool or value is float and is_finite(value) else str(value)


func _follow(node: Node) -> void:
	if _followed.size() >= MOST_NODES:
		return
	var script: Variant = node.get_script()
	var properties := _variables_of(script).duplicate() if script is GDScript else []
	if node is Label or node is Button or node is RichTextLabel or node is LineEdit:
		properties.append_array([&"text", &"visible"])
	elif node is CollisionObject2D or node is CollisionObject3D or script and (node is Node2D or node is Node3D):
		properties.append(&"position")
	if properties.is_empty():
		return

	var label := str(node.get_path()).trim_prefix("/root/")
	if "@" in label:
		# Godot's own numbers also count the nodes that the bridge has made.
		_unnamed += 1
		if node.name.begins_with("@") and script is GDScript:
			# Godot names the player and the foes alike, by their class.
			label = label.get_base_dir().path_join("@" + script.resource_path.get_file().get_basename())
		label = "%s#%d" % [_made_up_name.sub(label, "", true), _unnamed]
	_followed[node] = [label, properties, {}, {}]


func _forget(node: Node) -> void:
	if _followed.has(node):
		if _followed[node][2]:
			_gone[_followed[node][0]] = null
		for parts: Dictionary in _followed[node][3].values():
			for owner: String in parts:
				_gone[owner] = null
		_followed.erase(node)


## Reading one that has a getter would run the game's code.
func _variables_of(script: GDScript) -> Array:
	if not _variables.has(script):
		var computed := script.get_script_method_list().map(func(method: Dictionary) -> String: return method.name)
		var source := script
		while source:
			for found: RegExMatch in _named_getter.search_all(source.source_code):
				computed.append("@%s_getter" % found.get_string(1))
			source = source.get_base_script()
		var names := []
		var objects := []
		for property: Dictionary in script.get_script_property_list() if script.resource_path.begins_with("res://") else []:
			var is_variable: bool = property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
			if is_variable and "@%s_getter" % property.name not in computed:
				(objects if property.type == TYPE_OBJECT else names).append(StringName(property.name))
		_variables[script] = (names + objects).slice(0, MOST_VARIABLES)
	return _variables[script]
