extends RefCounted
## The tools by name, and the one way in which they are run.

const GabsLazy := preload("../lazy.gd")
const GabsRefusal := preload("refusal.gd")
const GabsTool := preload("tool.gd")

## Set when a tool that can change the game has finished.
var has_run := false

var _tools := {}
var _lazy: GabsLazy


func _init(lazy: GabsLazy) -> void:
	_lazy = lazy


func add(name: String, description: String, handler: Callable) -> GabsTool:
	var tool := GabsTool.new()
	tool.name = name
	tool.description = description
	tool.handler = handler
	_tools[name] = tool
	return tool


func clear() -> void:
	_tools.clear()


func descriptors() -> Array:
	var present := _tools.values().filter(func(tool: GabsTool) -> bool: return tool.is_there.call())
	return present.map(func(tool: GabsTool) -> Dictionary: return tool.descriptor())


func run(name: String, arguments: Variant, caller: RefCounted) -> Variant:
	var tool: GabsTool = _tools.get(name)
	if tool == null:
		return GabsRefusal.new(GabsRefusal.UNKNOWN_TOOL, 'There is no tool "%s".' % name.left(80))
	if not tool.is_there.call():
		return GabsRefusal.new(GabsRefusal.UNAVAILABLE, 'The node that added "%s" is gone.' % name)
	var args: Variant = _lazy.part("gabp/arguments.gd").check(arguments, tool.input_schema())
	if args is GabsRefusal:
		return args

	var request: RefCounted = _lazy.part("gabp/request.gd").new(args, caller)
	var outcome: Variant = await tool.handler.call(request)
	has_run = has_run or "read-only" not in tool.tags
	# A script error ends a function, which then returns null.
	if outcome == null:
		return GabsRefusal.new(GabsRefusal.EXCEPTION, "%s hit an error. See the game's log." % name)
	return outcome
