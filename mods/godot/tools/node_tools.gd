extends RefCounted
## scene/get, scene/set and scene/call.

const GabsEncoder := preload("../encoder.gd")
const GabsKit := preload("../kit.gd")
const GabsNodes := preload("../nodes.gd")
const GabsParts := preload("../parts.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsSignature := preload("../signature.gd")

## Shown whatever their value, if the node has them.
const ALWAYS_SHOWN: Array[String] = [
	"position", "global_position", "size", "visible", "velocity", "linear_velocity", "text"
]

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


func scene_get(request: GabsRequest) -> Variant:
	return await _with_node(request, _read)


func scene_set(request: GabsRequest) -> Variant:
	return await _with_node(request, _write)


func scene_call(request: GabsRequest) -> Variant:
	return await _with_node(request, _invoke)


func _with_node(request: GabsRequest, action: Callable) -> Variant:
	var node: Variant = GabsNodes.new(_kit.tree).at(request.args.path)
	return node if node is GabsRefusal else await action.call(node, request.args)


func _read(node: Node, args: Dictionary) -> Variant:
	var encoder := GabsEncoder.new()
	var values := {}
	for property: String in args.properties if args.has("properties") else _telling(node):
		var target: Variant = _describe(node, property)
		if target is GabsRefusal:
			return target
		values[property] = encoder.encode(target.value)

	var result := {"path": str(node.get_path()), "type": GabsEncoder.type_name(node)}
	if not args.has("properties"):
		if node.get_script():
			result["script"] = node.get_script().resource_path
		var is_games := func(group: String) -> bool: return not group.begins_with("_")
		result["groups"] = node.get_groups().filter(is_games)
	result["properties"] = values
	return encoder.marked(result)


func _write(node: Node, args: Dictionary) -> Variant:
	var target: Variant = _describe(node, args.property)
	if target is GabsRefusal:
		return target
	var value: Variant = _kit.decoder().decode(args.value, target, target.value)
	if value is GabsRefusal:
		return value
	var set_and_read := func() -> Variant:
		node.set_indexed(target.path, value)
		return node.get_indexed(target.path)
	return await _kit.runner.reply_of(set_and_read)


func _invoke(node: Node, args: Dictionary) -> Variant:
	if not node.has_method(args.method):
		var text := '%s has no method "%s".' % [node.name, args.method]
		return GabsRefusal.invalid(text, _closest(args.method, node.get_method_list()))
	if node == _kit.tree.root and args.method in ["free", "queue_free"]:
		return GabsRefusal.invalid("Freeing the root would crash the game. Stop the game instead.")
	var method := Callable(node, args.method)
	var values: Variant = GabsSignature.of(method).by_position(args.args, _kit.decoder())
	return values if values is GabsRefusal else await _kit.runner.reply_of(method.bindv(values))


func _telling(node: Node) -> Array:
	var names := GabsEncoder.property_names(node, false)
	for name: String in ALWAYS_SHOWN + GabsEncoder.property_names(node, true):
		if name in names or name == "script" or name not in node:
			continue
		var default: Variant = ClassDB.class_get_property_default_value(node.get_class(), name)
		var value: Variant = node.get(name)
		if name in ALWAYS_SHOWN or value != null and str(value) != str(default):
			names.append(name)
	return names


## A property's entry in its owner's list, with its `path` and `value`; or a refusal.
func _describe(node: Node, property: String) -> Variant:
	var parts := property.replace(".", ":").split(":")
	var target := {"value": node}
	for part: String in parts:
		var holder: Variant = target.value
		var entries := _entries(holder)
		var named := entries.filter(func(entry: Dictionary) -> bool: return entry.name == part)
		if named.is_empty() and not (holder is Object and part in holder):
			var text := '%s has no property "%s".' % [node.name, property]
			return GabsRefusal.invalid(text, _closest(part, entries))
		target = named[0] if named else {}
		target["value"] = holder.get(part) if holder is Object else holder[part]
	target["path"] = NodePath(":".join(parts))
	return target


func _entries(holder: Variant) -> Array:
	if typeof(holder) == TYPE_OBJECT:
		var headings := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
		var all: Array = holder.get_property_list() if is_instance_valid(holder) else []
		return all.filter(func(entry: Dictionary) -> bool: return entry.usage & headings == 0)
	var fields: Array = GabsParts.FIELDS.get(typeof(holder), [])
	if holder is Dictionary:
		fields = holder.keys().filter(func(key: Variant) -> bool: return key is String or key is StringName)
	return fields.map(func(key: String) -> Dictionary: return {"name": key, "type": typeof(holder[key])})


func _closest(typed: String, entries: Array) -> Array:
	return GabsRefusal.closest(typed, entries.map(func(entry: Dictionary) -> String: return entry.name))
