extends RefCounted
## Compiles a caller's code. Godot's Expression class knows neither autoloads nor singletons.

const GabsErrors := preload("errors.gd")
const GabsRefusal := preload("gabp/refusal.gd")

## The lines that come before the caller's.
const HEADER := "extends %s\nfunc gabs_code():\n"
const HEADER_LINES := 2

var _tree: SceneTree
var _errors: GabsErrors
var _base: String = get_script().resource_path.get_base_dir().path_join("snippet.gd")
var _count := 0
var _redirects: RefCounted
var _loop := RegEx.create_from_string("(?m)^([ \\t]*)while\\b")
var _indented := RegEx.create_from_string("(?m)^[ \\t]")
## $Path anywhere but in a string, and %Name where the sign cannot be an operator.
var _node_shorthand := RegEx.create_from_string(
	"(?:\"(?:\\\\.|[^\"\\\\])*\"|'(?:\\\\.|[^'\\\\])*')(*SKIP)(*FAIL)"
	+ "|(?:\\$|(?m:^|[(\\[,=<>:]|\\b(?:return|and|or|not|if|in))\\s*\\K(?=%))(%?\\w+(?:/%?\\w+)*)"
)


func _init(tree: SceneTree, errors: GabsErrors) -> void:
	_tree = tree
	_errors = errors


## A function that runs the expression or the statements, or a refusal.
func compile(code: String) -> Variant:
	code = _node_shorthand.sub(code.replace("\r\n", "\n"), 'get_node("$1")', true)
	if code.contains("_position()") or code.contains("joy"):
		code = _redirect(code)
	var was_printing := Engine.print_error_messages
	Engine.print_error_messages = false
	var script := _script("\treturn (%s\n\t)" % code.strip_edges().trim_suffix(";"))
	Engine.print_error_messages = was_printing

	if script == null:
		var compiled := []
		var errors := _errors.caused_by(func() -> void: compiled.append(_script(_as_body(code))))
		script = compiled[0]
		if script == null:
			return _refusal(errors)

	var snippet: RefCounted = script.new()
	snippet.root = _tree.root
	# The lambda keeps the snippet alive, which its bare method would not.
	return func() -> Variant: return await snippet.gabs_evaluate()


## The caller's code sees the pointer, the pads and the sounds as the game's does.
func _redirect(code: String) -> String:
	if _redirects == null:
		var make := func() -> RefCounted: return load(_base.get_base_dir().path_join("redirects.gd")).new([], false, true)
		_redirects = _tree.call(&"leniently", make)
	return _redirects.apply(code)


func _as_body(code: String) -> String:
	code = _loop.sub(code.dedent(), "$1while false if _gabs_is_late() else ", true)
	# A file may not mix tabs and spaces.
	var first := _indented.search(code)
	var indent := first.get_string() if first else "\t"
	return (code + "\npass").indent(indent)


func _script(body: String) -> GDScript:
	_count += 1
	var script := GDScript.new()
	script.resource_path = "gdscript://%s-%d.gd" % [GabsErrors.EVAL_FILE, _count]
	script.source_code = HEADER % JSON.stringify(_base) + body + "\n"
	return script if _tree.call(&"leniently", script.reload) == OK else null


func _refusal(errors: Array[Dictionary]) -> GabsRefusal:
	if errors.is_empty():
		return GabsRefusal.invalid("The code does not parse. The reason is in the game's log.")
	return GabsRefusal.invalid("%s (line %d)" % [errors[0].text, errors[0].line - HEADER_LINES])
