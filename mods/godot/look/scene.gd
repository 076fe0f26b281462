extends RefCounted
## What the walks over the viewports of one look share, and what lasts from look to look.

const GabsCandidates := preload("candidates.gd")
const GabsDescriptions := preload("descriptions.gd")
const GabsLazy := preload("../lazy.gd")
const GabsPicture := preload("../picture.gd")
const GabsRefs := preload("refs.gd")
const GabsTraits := preload("traits.gd")

## Of bodies, and again of mere sprites.
const MOST_ACTORS := 60
const MOST_ACTORS_IN_WHOLE := 1000

var picture: GabsPicture
var candidates: GabsCandidates
var refs := GabsRefs.new()
var traits := GabsTraits.new()
var descriptions := GabsDescriptions.new(refs)

var bounds: Rect2
var is_whole := false
## A node that is listed whatever it is.
var wanted: Node
## For each viewport with areas that listen to the mouse, the ids of their canvas layers, where 0 is none.
var pickable := {}

var _lazy: GabsLazy
var _actors: Array[int] = [0, 0]
var _links: RefCounted
var _was_paused := false


func _init(tree: SceneTree, lazy: GabsLazy) -> void:
	picture = GabsPicture.new(tree)
	candidates = GabsCandidates.new(tree)
	_lazy = lazy


func begin(whole: bool, node: Node, is_paused: bool) -> void:
	if whole or is_paused != _was_paused:
		descriptions.clear()
	_was_paused = is_paused
	bounds = Rect2(Vector2.ZERO, picture.size())
	is_whole = whole
	wanted = node
	candidates.passed_over = 0
	_actors = [0, 0]
	pickable = {}


func part(file: String) -> GDScript:
	return _lazy.part(file)


## Counts one more actor, if there is room for it.
func takes_actor(is_body: bool) -> bool:
	_actors[int(is_body)] += 1
	return _actors[int(is_body)] <= _most_actors()


func dropped_actors(is_body: bool) -> int:
	return maxi(0, _actors[int(is_body)] - _most_actors()) + (0 if is_body else candidates.passed_over)


func _most_actors() -> int:
	return MOST_ACTORS_IN_WHOLE if is_whole else MOST_ACTORS


func note_pickable(node: Node, viewport: Viewport) -> void:
	var layer: CanvasLayer = node.get_canvas_layer_node() if node is CanvasItem else null
	pickable.get_or_add(viewport.get_instance_id(), {})[layer.get_instance_id() if layer else 0] = true


## What finds, tests and scrolls to the node's rows.
func rows_for(node: Node) -> Object:
	if not node is RichTextLabel:
		return part("look/rows.gd")
	if _links == null:
		_links = part("look/rich_text.gd").new()
	return _links


func rows_of(node: Node) -> Array:
	return rows_for(node).of(node)


## Whether a click outside it reaches nothing else. A tooltip is not.
static func is_modal(window: Window) -> bool:
	return (window.exclusive or window.popup_window) and not window.unfocusable


## The rectangles of an embedded window in its viewport, the topmost last.
static func parts_of(window: Window) -> Dictionary:
	var body := Rect2(window.position, window.size)
	if window.borderless:
		return {"body": body}
	var height := window.get_theme_constant(&"title_height")
	var offset := Vector2(window.get_theme_constant(&"close_h_offset"), window.get_theme_constant(&"close_v_offset"))
	return {
		"body": body,
		"title": Rect2(body.position.x, body.position.y - height, body.size.x, height),
		"close": Rect2(Vector2(body.end.x, body.position.y) - offset, window.get_theme_icon(&"close").get_size()),
	}
