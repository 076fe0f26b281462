extends RefCounted
## Checks a call's arguments against the part of JSON Schema that the tools use.

const GabsRefusal := preload("refusal.gd")

const TYPES := {
	"string": TYPE_STRING,
	"integer": TYPE_FLOAT,
	"number": TYPE_FLOAT,
	"boolean": TYPE_BOOL,
	"array": TYPE_ARRAY,
	"object": TYPE_DICTIONARY,
}


## The arguments with their defaults, or a refusal.
static func check(given: Variant, schema: Dictionary) -> Variant:
	var refusal := _violation(given, schema, "arguments")
	if refusal:
		return refusal
	for key: String in schema.properties:
		if schema.properties[key].has("default") and not given.has(key):
			given[key] = schema.properties[key].default
	return given


static func _violation(value: Variant, schema: Dictionary, label: String) -> GabsRefusal:
	var type: String = schema.get("type", "")
	if type and (typeof(value) != TYPES[type] or type == "integer" and value != floorf(value)):
		return GabsRefusal.invalid('"%s" must be of type %s.' % [label, type])
	if schema.has("enum") and value not in schema["enum"]:
		var choices := ", ".join(PackedStringArray(schema["enum"].slice(0, 60)))
		return GabsRefusal.invalid('"%s" must be one of: %s.' % [label, choices])
	if value is Dictionary and schema.has("properties"):
		return _field_violation(value, schema, label)
	for item: Variant in value if value is Array and schema.has("items") else []:
		var refusal := _violation(item, schema.items, label + "[]")
		if refusal:
			return refusal
	return _bound_violation(value, schema, label)


static func _field_violation(value: Dictionary, schema: Dictionary, label: String) -> GabsRefusal:
	for key: String in value:
		if not schema.properties.has(key):
			var close := GabsRefusal.closest(key, schema.properties.keys())
			return GabsRefusal.invalid('"%s" is not known in %s.' % [key.left(80), label], close)
		var refusal := _violation(value[key], schema.properties[key], key)
		if refusal:
			return refusal
	for key: String in schema.get("required", []):
		if not value.has(key):
			return GabsRefusal.invalid('"%s" is missing from %s.' % [key, label])
	return null


static func _bound_violation(value: Variant, schema: Dictionary, label: String) -> GabsRefusal:
	if value is float and value < schema.get("minimum", -INF):
		return GabsRefusal.invalid('"%s" must be at least %d.' % [label, schema.minimum])
	if value is float and value > schema.get("maximum", INF):
		return GabsRefusal.invalid('"%s" must be at most %d.' % [label, schema.maximum])
	if value is String and value.length() < schema.get("minLength", 0):
		return GabsRefusal.invalid('"%s" must not be empty.' % label)
	if value is String and value.length() > schema.get("maxLength", INF):
		return GabsRefusal.invalid('"%s" may have at most %d characters.' % [label, schema.maxLength])
	return null
