extends RefCounted
## Turns any value into JSON of a bounded size. What is left out is marked in angle brackets.

const GabsParts := preload("parts.gd")

const DEEPEST := 24
const MOST_VALUES := 20_000
const MOST_CHARACTERS := 1_000_000

var is_truncated := false

var _values_left: int
var _characters_left: int
var _ancestors: Array = []


func _init(most_values := MOST_VALUES, most_characters := MOST_CHARACTERS) -> void:
	_values_left = most_values
	_characters_left = most_characters


## The result of a tool that gives one value.
static func reply(value: Variant) -> Dictionary:
	var encoder := new()
	return encoder.marked({"value": encoder.encode(value)})


## The properties that a script declares, and with `is_whole` also those that the editor shows.
static func property_names(object: Object, is_whole: bool) -> Array[String]:
	var names: Array[String] = []
	var wanted := PROPERTY_USAGE_SCRIPT_VARIABLE | (PROPERTY_USAGE_EDITOR if is_whole else 0)
	for property: Dictionary in object.get_property_list():
		if property.usage & wanted and not property.name.begins_with("theme_override"):
			names.append(property.name)
	return names


static func type_name(object: Object) -> String:
	var script: Script = object.get_script()
	if script and script.has_method(&"get_global_name") and script.call(&"get_global_name") != &"":
		return script.call(&"get_global_name")
	return object.get_class()


func marked(result: Dictionary) -> Dictionary:
	if is_truncated:
		result["truncated"] = true
	return result


func encode(value: Variant) -> Variant:
	_values_left -= 1
	var type := typeof(value)
	if type <= TYPE_INT:
		return value
	if type == TYPE_FLOAT:
		return _number(value)
	if GabsParts.FIELDS.has(type):
		return _fields(value)
	if type == TYPE_OBJECT and not is_instance_valid(value):
		return null
	if type == TYPE_OBJECT or type >= TYPE_DICTIONARY:
		return _container(value)
	return _text(str(value))


func _container(value: Variant) -> Variant:
	if _ancestors.any(func(ancestor: Variant) -> bool: return is_same(ancestor, value)):
		return "<cycle>"
	if _ancestors.size() >= DEEPEST:
		return _left_out("too deep")

	_ancestors.append(value)
	var encoded: Variant
	if value is Object:
		encoded = _object(value)
	elif value is Dictionary:
		encoded = _dictionary(value)
	else:
		encoded = _list(value)
	_ancestors.pop_back()
	return encoded


## A node or a saved resource travels as a reference, and any other object with its variables.
func _object(object: Object) -> Dictionary:
	var encoded := {"type": type_name(object)}
	if object is Node:
		encoded["node"] = str(object.get_path()) if object.is_inside_tree() else null
		return encoded
	if object is Resource and object.resource_path != "":
		encoded["resource"] = object.resource_path
	var variables := {}
	for key: String in property_names(object, false):
		variables[key] = object.get(key)
	encoded.merge(_dictionary(variables), true)
	return encoded


func _dictionary(dictionary: Dictionary) -> Dictionary:
	var encoded := {}
	for key: Variant in dictionary:
		if _values_left <= 0:
			encoded[_left_out("%d more" % (dictionary.size() - encoded.size()))] = null
			break
		encoded[_text(str(key))] = encode(dictionary[key])
	return encoded


func _list(list: Variant) -> Array:
	var encoded := []
	for item: Variant in list:
		if _values_left <= 0:
			encoded.append(_left_out("%d more" % (list.size() - encoded.size())))
			break
		encoded.append(encode(item))
	return encoded


func _fields(value: Variant) -> Dictionary:
	var encoded := {}
	for field: String in GabsParts.FIELDS[typeof(value)]:
		encoded[field] = encode(value[field])
	return encoded


## The engine keeps most numbers in 32 bits, where 0.1 would read as 0.10000000149011612.
func _number(number: float) -> Variant:
	if not is_finite(number):
		return "NAN" if is_nan(number) else "INF" if number > 0 else "-INF"
	if absf(number) < 1e15 and number == floorf(number):
		return int(number)
	if PackedFloat32Array([number])[0] == number:
		for decimals: int in range(1, 10):
			var shorter := String.num(number, decimals).to_float()
			if PackedFloat32Array([shorter])[0] == number:
				return shorter
	return number


func _text(text: String) -> String:
	var room := maxi(_characters_left, 64)
	_characters_left -= text.length()
	if text.length() <= room:
		return text
	return text.left(room) + _left_out("%d more characters" % (text.length() - room))


func _left_out(what: String) -> String:
	is_truncated = true
	return "<%s>" % what
