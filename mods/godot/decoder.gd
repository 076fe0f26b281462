extends RefCounted
## Turns JSON into the type that a property or a parameter has.

const GabsNodes := preload("nodes.gd")
const GabsParts := preload("parts.gd")
const GabsRefusal := preload("gabp/refusal.gd")

const NOT_FINITE := {"INF": INF, "-INF": -INF, "NAN": NAN}
const DEEPEST := 64
const PACKED_ITEMS := {
	TYPE_PACKED_BYTE_ARRAY: TYPE_INT,
	TYPE_PACKED_INT32_ARRAY: TYPE_INT,
	TYPE_PACKED_INT64_ARRAY: TYPE_INT,
	TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_FLOAT64_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_STRING_ARRAY: TYPE_STRING,
	TYPE_PACKED_VECTOR2_ARRAY: TYPE_VECTOR2,
	TYPE_PACKED_VECTOR3_ARRAY: TYPE_VECTOR3,
	TYPE_PACKED_COLOR_ARRAY: TYPE_COLOR,
}

var _nodes: GabsNodes
var _depth := 0


func _init(tree: SceneTree) -> void:
	_nodes = GabsNodes.new(tree)


## The value, or a refusal. `current` supplies the fields that are left out, and a list's type.
func decode(json: Variant, target: Dictionary, current: Variant = null) -> Variant:
	if _depth >= DEEPEST:
		return GabsRefusal.invalid("The value is nested more than %d deep." % DEEPEST)
	_depth += 1
	var type: int = target.get("type", TYPE_NIL)
	var value: Variant = _convert(json, _guess(json, current) if type == TYPE_NIL else type, target, current)
	_depth -= 1
	if value != null or json == null and type in [TYPE_NIL, TYPE_OBJECT]:
		return value
	var shown := JSON.stringify(json).left(80)
	return GabsRefusal.invalid("%s does not fit: it must be %s." % [shown, GabsParts.describe(target)])


## Null if it does not fit.
func _convert(json: Variant, type: int, target: Dictionary, current: Variant) -> Variant:
	if GabsParts.FIELDS.has(type):
		return _fields(json, current if typeof(current) == type else type_convert(null, type))
	if type == TYPE_OBJECT:
		return _object(json, target.get("class_name", ""))
	if type == TYPE_DICTIONARY:
		return _dictionary(json, current) if json is Dictionary else null
	if type >= TYPE_ARRAY:
		return _list(json, type, target, current) if json is Array else null
	return _plain(json, type)


func _plain(json: Variant, type: int) -> Variant:
	match [type, typeof(json)]:
		[TYPE_INT, TYPE_FLOAT]:
			return int(json) if json == floorf(json) else null
		[TYPE_INT, TYPE_STRING]:
			return int(json) if json.is_valid_int() else null
		[TYPE_FLOAT, TYPE_STRING]:
			return float(json) if json.is_valid_float() else NOT_FINITE.get(json)
		[TYPE_STRING_NAME, TYPE_STRING], [TYPE_NODE_PATH, TYPE_STRING]:
			return type_convert(json, type)
	return json if typeof(json) == type else null


## The type for a value that has no declared one.
func _guess(json: Variant, current: Variant) -> int:
	if json is float:
		return TYPE_INT if json == floorf(json) and absf(json) < 1e15 and not current is float else TYPE_FLOAT
	if not json is Dictionary or current is Dictionary:
		return typeof(json)
	if GabsParts.FIELDS.has(typeof(current)):
		return typeof(current)
	if (json.has("node") or json.has("resource")) and json.size() == 1 + int(json.has("type")):
		return TYPE_OBJECT
	for type: int in GabsParts.FIELDS:
		if json.size() == GabsParts.FIELDS[type].size() and json.has_all(GabsParts.FIELDS[type]):
			return type
	return TYPE_DICTIONARY


func _fields(json: Variant, value: Variant) -> Variant:
	var fields: Array = GabsParts.FIELDS[typeof(value)]
	if json is String and value is Color:
		var unknown := Color(-1, -1, -1)
		return null if Color.from_string(json, unknown) == unknown else Color(json)
	if not (json is Dictionary or json is Array and json.size() == fields.size()):
		return null
	for key: Variant in json if json is Dictionary else range(fields.size()):
		var field: String = key if key is String else fields[key]
		if field not in fields:
			return null
		var part: Variant = decode(json[key], {"type": typeof(value[field])}, value[field])
		if part is GabsRefusal:
			return null
		value[field] = part
	return value


func _object(json: Variant, wanted_class: String) -> Variant:
	var path: Variant = json.get("node", json.get("resource")) if json is Dictionary else json
	if not path is String:
		return null
	var found: Variant
	if path.begins_with("res://") or path.begins_with("uid://"):
		found = load(path) if ResourceLoader.exists(path) else null
	else:
		found = _nodes.at(path)
	return found if found == null or found is GabsRefusal or _is_a(found, wanted_class) else null


func _is_a(object: Object, wanted_class: String) -> bool:
	return wanted_class == "" or wanted_class in GabsNodes.class_names(object)


## JSON's keys are text, so one becomes a number where the dictionary has numbers for keys.
func _dictionary(json: Dictionary, current: Variant) -> Variant:
	var before: Variant = current if current is Dictionary else {}
	var key_target := {"type": TYPE_INT} if not before.is_empty() and before.keys()[0] is int else {}
	var item_target := {}
	# Dictionaries have had types since Godot 4.4.
	if Engine.get_version_info().minor >= 4 and before.is_typed():
		key_target = {"type": before.get_typed_key_builtin()}
		item_target = _typed(
			before.get_typed_value_builtin(), before.get_typed_value_class_name(), before.get_typed_value_script()
		)

	var decoded: Dictionary = before.duplicate()
	decoded.clear()
	for name: String in json:
		var key: Variant = decode(name, key_target)
		var value: Variant = key if key is GabsRefusal else decode(json[name], item_target, before.get(key))
		if value is GabsRefusal:
			return value
		decoded[key] = value
	return decoded


func _typed(type: int, native_class: String, script: Script) -> Dictionary:
	var has_name := script != null and script.has_method(&"get_global_name")
	return {"type": type, "class_name": script.call(&"get_global_name") if has_name else native_class}


func _list(json: Array, type: int, target: Dictionary, current: Variant) -> Variant:
	var decoded: Array = current.duplicate() if current is Array else _empty_list(target)
	decoded.clear()
	var item_type: int = PACKED_ITEMS.get(type, decoded.get_typed_builtin())
	var item_target := _typed(item_type, decoded.get_typed_class_name(), decoded.get_typed_script())
	for item: Variant in json:
		var value: Variant = decode(item, item_target)
		if value is GabsRefusal:
			return value
		decoded.append(value)
	return type_convert(decoded, type) if decoded.size() == json.size() else null


## Godot refuses a plain list where an Array[int] is declared.
func _empty_list(target: Dictionary) -> Array:
	var item: String = target.hint_string if target.get("hint") == PROPERTY_HINT_ARRAY_TYPE else ""
	for type: int in range(TYPE_BOOL, TYPE_MAX):
		if type != TYPE_OBJECT and type_string(type) == item:
			return Array([], type, &"", null)
	return Array([], TYPE_OBJECT, item, null) if ClassDB.class_exists(item) else []
