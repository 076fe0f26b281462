extends RefCounted
## The fields by which Godot's vectors, colours and the like travel as JSON objects.

## Where two types have the same fields, a value of no declared type becomes the first.
const FIELDS := {
	TYPE_VECTOR2: ["x", "y"],
	TYPE_VECTOR2I: ["x", "y"],
	TYPE_VECTOR3: ["x", "y", "z"],
	TYPE_VECTOR3I: ["x", "y", "z"],
	TYPE_VECTOR4: ["x", "y", "z", "w"],
	TYPE_VECTOR4I: ["x", "y", "z", "w"],
	TYPE_QUATERNION: ["x", "y", "z", "w"],
	TYPE_COLOR: ["r", "g", "b", "a"],
	TYPE_RECT2: ["position", "size"],
	TYPE_RECT2I: ["position", "size"],
	TYPE_AABB: ["position", "size"],
	TYPE_PLANE: ["normal", "d"],
	TYPE_BASIS: ["x", "y", "z"],
	TYPE_TRANSFORM2D: ["x", "y", "origin"],
	TYPE_TRANSFORM3D: ["basis", "origin"],
	TYPE_PROJECTION: ["x", "y", "z", "w"],
}


## How a value for this entry of a property or parameter list is written.
static func describe(target: Dictionary) -> String:
	var type: int = target.get("type", TYPE_NIL)
	if FIELDS.has(type):
		return "%s, as {%s}" % [type_string(type), ", ".join(FIELDS[type])]
	if type == TYPE_OBJECT:
		return "%s, as {node: path} or {resource: path}" % target.get("class_name", "Object")
	return "any value" if type == TYPE_NIL else type_string(type)
