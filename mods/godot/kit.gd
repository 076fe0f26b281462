extends RefCounted
## What the tools work with.

const GabsClock := preload("clock.gd")
const GabsCompiler := preload("compiler.gd")
const GabsDecoder := preload("decoder.gd")
const GabsEncoder := preload("encoder.gd")
const GabsErrors := preload("errors.gd")
const GabsRunner := preload("runner.gd")
const GabsServer := preload("gabp/server.gd")

var tree: SceneTree
var clock: GabsClock
var compiler: GabsCompiler
var runner: GabsRunner
var server: GabsServer


func _init(game: SceneTree, its_clock: GabsClock, errors: GabsErrors, its_server: GabsServer) -> void:
	tree = game
	clock = its_clock
	compiler = GabsCompiler.new(tree, errors)
	runner = GabsRunner.new(clock, errors)
	server = its_server


func encode(value: Variant) -> Variant:
	return GabsEncoder.new().encode(value)


func decoder() -> GabsDecoder:
	return GabsDecoder.new(tree)
