extends RefCounted
## A tool: its description for clients, and its code.

var name: String
var description: String
## Takes a request, and returns the result or a refusal. It may await.
var handler: Callable
var tags := []
var is_there := func() -> bool: return true
## A schema for each argument.
var properties := {}
var required := []
## For each field of the result, its JSON type, or "" for any.
var result_types := {}


func descriptor() -> Dictionary:
	var output := {}
	for field: String in result_types:
		output[field] = {"type": result_types[field]} if result_types[field] else {}
	return {
		"name": name,
		"title": name.replace("/", " ").capitalize(),
		"description": description,
		"inputSchema": input_schema(),
		"outputSchema": {"type": "object", "properties": output},
		"tags": tags,
	}


func input_schema() -> Dictionary:
	var schema := {"type": "object", "properties": properties, "additionalProperties": false}
	if not required.is_empty():
		schema["required"] = required
	return schema
