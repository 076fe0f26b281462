extends Node
## What a game calls to add something of its own. Without GABS the group is empty, and the line
## does nothing:
##     get_tree().call_group("gabs", "add_tool", "player/heal", "Gives health back.", heal)

const GabsLazy := preload("lazy.gd")
const GabsMethods := preload("gabp/methods.gd")
const GabsToolbox := preload("gabp/toolbox.gd")

var _methods: GabsMethods
var _toolbox: GabsToolbox
var _lazy: GabsLazy
var _valid_name := RegEx.create_from_string("^[a-z][a-z0-9_-]*(/[a-z][a-z0-9_-]*)+$")


func _init(methods: GabsMethods, toolbox: GabsToolbox, lazy: GabsLazy) -> void:
	_methods = methods
	_toolbox = toolbox
	_lazy = lazy
	name = &"GABS"
	add_to_group(&"gabs")


## The method's parameters become the tool's arguments. The tool lasts as long as its object.
func add_tool(tool_name: String, description: String, method: Callable, tags: Array = []) -> void:
	if not _is_valid(tool_name):
		return
	var signature: RefCounted = _lazy.part("signature.gd").of(method)
	var tool := _toolbox.add(tool_name, description, _run.bind(method, signature))
	tool.properties = signature.properties()
	tool.required = signature.required()
	tool.tags = tags
	tool.is_there = method.is_valid


## `read` is called whenever the state is asked for.
func add_state(key: String, read: Callable) -> void:
	_methods.state[key] = read


func send_event(channel: String, payload: Variant = {}) -> void:
	if _is_valid(channel):
		_methods.publish(channel, _lazy.kit().encode(payload))


func _run(request: RefCounted, method: Callable, signature: RefCounted) -> Variant:
	var args: Variant = signature.by_name(request.args, _lazy.kit().decoder())
	if not args is Array:
		return args
	var result: Variant = await _lazy.kit().runner.reply_of(method.bindv(args))
	return result.value if result is Dictionary and result.value is Dictionary else result


func _is_valid(candidate: String) -> bool:
	var is_valid := _valid_name.search(candidate) != null
	if not is_valid:
		push_error('GABS: "%s" must be lower-case words joined by "/", as in "door/open".' % candidate)
	return is_valid
