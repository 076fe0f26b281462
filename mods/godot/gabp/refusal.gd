extends RefCounted
## What a method or a tool returns in place of a result. GDScript has no exceptions.

const GabsRefusal := preload("refusal.gd")

const BAD_JSON := -32700
const BAD_REQUEST := -32600
const UNKNOWN_METHOD := -32601
const BAD_ARGUMENTS := -32602
const EXCEPTION := -32603
const NO_TOKEN := -32100
const WRONG_TOKEN := -32101
const WRONG_VERSION := -32200
const UNKNOWN_TOOL := -32400
const UNAVAILABLE := -32401
const FAILED := -32402

var code: int
var message: String


func _init(error_code: int, text: String) -> void:
	code = error_code
	message = text


static func invalid(text: String, close: Array = []) -> GabsRefusal:
	var hint := "" if close.is_empty() else " Close ones: %s." % ", ".join(PackedStringArray(close))
	return new(BAD_ARGUMENTS, text + hint)


## The first of the errors that a call caused and that means it failed, or null.
## An error in a script is an exception. Any other is the engine refusing what it was given.
static func from_errors(errors: Array[Dictionary]) -> GabsRefusal:
	for error: Dictionary in errors:
		if not error.is_games:
			return new(EXCEPTION if error.is_evals else FAILED, error.text)
		if error.is_fatal:
			return new(EXCEPTION, "{text} ({file}:{line})".format(error))
	return null


## Up to three names that look like the typed one.
static func closest(typed: String, names: Array) -> Array:
	var likeness := func(name: String) -> float: return name.to_lower().similarity(typed.to_lower())
	var close := names.filter(func(name: String) -> bool: return likeness.call(name) >= 0.4)
	close.sort_custom(func(a: String, b: String) -> bool: return likeness.call(a) > likeness.call(b))
	return close.slice(0, 3)
