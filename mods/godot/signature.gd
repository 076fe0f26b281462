extends RefCounted
## A method's parameters, for turning JSON into a call that Godot will accept.

const GabsParts := preload("parts.gd")
const GabsRefusal := preload("gabp/refusal.gd")
const GabsSignature := preload("signature.gd")

const JSON_TYPES := {
	TYPE_BOOL: "boolean",
	TYPE_INT: "integer",
	TYPE_FLOAT: "number",
	TYPE_STRING: "string",
	TYPE_STRING_NAME: "string",
	TYPE_NODE_PATH: "string",
	TYPE_DICTIONARY: "object",
}

var _name := ""
var _parameters: Array = []
var _defaults: Array = []
var _takes_more := false


## Godot does not tell a lambda's parameters, so it counts as having none.
static func of(method: Callable) -> GabsSignature:
	var signature := new()
	var target := method.get_object()
	for info: Dictionary in target.get_method_list() if target else []:
		if info.name == method.get_method():
			var bound := method.get_bound_arguments_count()
			signature._name = info.name
			signature._parameters = info.args.slice(0, info.args.size() - bound)
			signature._defaults = info.default_args.slice(0, maxi(0, info.default_args.size() - bound))
			signature._takes_more = info.flags & METHOD_FLAG_VARARG != 0
	if signature._name == "":
		signature._takes_more = true
	return signature


func properties() -> Dictionary:
	var all := {}
	for parameter: Dictionary in _parameters:
		if JSON_TYPES.has(parameter.type):
			all[parameter.name] = {"type": JSON_TYPES[parameter.type]}
		else:
			all[parameter.name] = {"description": GabsParts.describe(parameter)}
	return all


func required() -> Array:
	return properties().keys().slice(0, _parameters.size() - _defaults.size())


## The arguments for a call, or a refusal.
func by_position(given: Array, decoder: RefCounted) -> Variant:
	if given.size() < required().size() or (given.size() > _parameters.size() and not _takes_more):
		var names := ", ".join(PackedStringArray(properties().keys()))
		return GabsRefusal.invalid("%s(%s) cannot take %d arguments." % [_name, names, given.size()])

	var args := []
	for index: int in given.size():
		var parameter: Dictionary = _parameters[index] if index < _parameters.size() else {}
		args.append(decoder.decode(given[index], parameter))
		if args[-1] is GabsRefusal:
			return args[-1]
	return args


func by_name(given: Dictionary, decoder: RefCounted) -> Variant:
	var args := []
	for index: int in _parameters.size():
		var parameter: Dictionary = _parameters[index]
		if given.has(parameter.name):
			args.append(decoder.decode(given[parameter.name], parameter))
		else:
			args.append(_defaults[index - _parameters.size()])
		if args[-1] is GabsRefusal:
			return args[-1]
	return args
