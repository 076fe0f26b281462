extends RefCounted
## What the tools work with. Each part is made when it is first used.

const GabsClock := preload("clock.gd")
const GabsErrors := preload("errors.gd")
const GabsLazy := preload("lazy.gd")
const GabsServer := preload("gabp/server.gd")

var tree: SceneTree
var clock: GabsClock
var errors: GabsErrors
var server: GabsServer
var lazy: GabsLazy
var compiler: RefCounted:
	get:
		return _once("compiler.gd", [tree, errors])
var runner: RefCounted:
	get:
		return _once("runner.gd", [clock, errors])

var _parts := {}


func _init(its_lazy: GabsLazy, game: SceneTree, its_clock: GabsClock, its_errors: GabsErrors, its_server: GabsServer) -> void:
	lazy = its_lazy
	tree = game
	clock = its_clock
	errors = its_errors
	server = its_server


## The one object of a script that takes the kit. Unless `make`, null if nothing has needed it yet.
func shared(file: String, make := true) -> RefCounted:
	return _once(file, [self]) if make else _parts.get(file)


## The parts hold the kit, and the kit holds them.
func clear() -> void:
	_parts.clear()


func encode(value: Variant) -> Variant:
	return lazy.part("encoder.gd").new().encode(value)


func decoder() -> RefCounted:
	return lazy.part("decoder.gd").new(tree)


func _once(file: String, arguments: Array) -> RefCounted:
	if not _parts.has(file):
		_parts[file] = lazy.part(file).callv(&"new", arguments)
	return _parts[file]
