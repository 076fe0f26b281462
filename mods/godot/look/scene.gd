extends RefCounted
## What the walks over the viewports of one look share, and what lasts from look to look.

const GabsLazy := preload("../lazy.gd")
const GabsOpacity := preload("opacity.gd")
const GabsPicture := preload("../picture.gd")
const GabsRefs := preload("refs.gd")
const GabsTraits := preload("traits.gd")

## Of bodies, and again of mere sprites.
const MOST_ACTORS := 60
const MOST_ACTORS_IN_WHOLE := 1000

var picture: GabsPicture
var refs := GabsRefs.new()
var traits := GabsTraits.new()
var opacity := GabsOpacity.new()

var bounds: Rect2
var is_whole := false
## A node that is listed whatever it is.
var wanted: Node
var has_text := true
var dropped_actors := 0
## For each viewport with areas that listen to the mouse, the ids of their canvas layers, where 0 is none.
var pickable := {}

var _lazy: GabsLazy
var _actors: Array[int] = [0, 0]
var _links: RefCounted


func _init(tree: SceneTree, lazy: GabsLazy) -> void:
	picture = GabsPicture.new(tree)
	_lazy = lazy


func begin(whole: bool, node: Node) -> void:
	bounds = Rect2(Vector2.ZERO, picture.size())
	is_whole = whole
	wanted = node
	dropped_actors = 0
	_actors = [0, 0]
	pickable = {}


func part(file: String) -> GDScript:
	return _lazy.part(file)


func has_room_for_actor(is_body: bool) -> bool:
	var has_room := _actors[int(is_body)] < (MOST_ACTORS_IN_WHOLE if is_whole else MOST_ACTORS)
	dropped_actors += int(not has_room)
	return has_room


func count_actor(is_body: bool) -> void:
	_actors[int(is_body)] += 1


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


static func has_rows(node: Node) -> bool:
	if node is RichTextLabel:
		return node.text.contains("[url") or not node.get_signal_connection_list(&"meta_clicked").is_empty()
	return node is ItemList or node is Tree or node is TabBar or node is MenuBar or node is PopupMenu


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
