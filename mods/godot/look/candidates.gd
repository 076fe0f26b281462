extends RefCounted
## Keeps the nodes that a look could list, so that it need not visit a level's many others or those out of view.

enum Kind { CONTROL, SPRITE, SCENERY, SHAPE, FIGURE, OTHER }

const GabsBodies := preload("bodies.gd")

## A level with more small sprites that have no script is decorated with them. Only a whole look lists those.
const MOST_SCENERY := 256
const LARGE := 60

## How many such sprites have been passed over.
var passed_over := 0

## For each viewport, a set of nodes for each kind.
var _by_viewport := {}
## For each of those nodes, its set.
var _sets := {}


func _init(tree: SceneTree) -> void:
	for node: Node in tree.root.find_children("*", "", true, false):
		_add(node)
	tree.node_added.connect(_add)
	tree.node_removed.connect(_remove)


## For each node on the way to something that may show in the viewport, its children on those ways, by index.
func ways_in(viewport: Viewport, is_whole: bool, wanted: Node) -> Dictionary:
	var found: Array[Node] = []
	if wanted and wanted != viewport and wanted.get_viewport() == viewport:
		found.append(wanted)
	if _by_viewport.has(viewport):
		_cull(_by_viewport[viewport], viewport.get_visible_rect().grow(4), is_whole, found)

	var ways := {viewport: {}}
	for leaf: Node in found:
		var node := leaf
		var is_new := true
		while is_new:
			var parent := node.get_parent()
			is_new = not ways.has(parent)
			if is_new:
				ways[parent] = {}
			ways[parent][node.get_index(true)] = node
			node = parent
	return ways


func _cull(sets: Array, view: Rect2, is_whole: bool, found: Array[Node]) -> void:
	for control: Control in sets[Kind.CONTROL]:
		if control.is_visible_in_tree():
			if is_whole or view.intersects(control.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, control.size)):
				found.append(control)
	var has_scenery: bool = is_whole or sets[Kind.SCENERY].size() <= MOST_SCENERY
	passed_over += 0 if has_scenery else sets[Kind.SCENERY].size()
	for sprite: Sprite2D in sets[Kind.SPRITE].keys() + (sets[Kind.SCENERY].keys() if has_scenery else []):
		if view.intersects(sprite.get_global_transform_with_canvas() * sprite.get_rect()):
			found.append(sprite)
	for outline: CollisionShape2D in sets[Kind.SHAPE]:
		var shape := outline.shape
		if shape and view.intersects(outline.get_global_transform_with_canvas() * shape.get_rect()):
			found.append(outline.get_parent())
	for figure: Node2D in sets[Kind.FIGURE]:
		if view.intersects(figure.get_global_transform_with_canvas() * GabsBodies.drawing_of(figure), true):
			found.append(figure.get_parent() if figure is CollisionPolygon2D else figure)
	found.append_array(sets[Kind.OTHER].keys())


func _add(node: Node) -> void:
	var kind := _kind_of(node)
	if kind >= 0:
		var viewport := node.get_parent().get_viewport()
		if not _by_viewport.has(viewport):
			_by_viewport[viewport] = [{}, {}, {}, {}, {}, {}]
		_sets[node] = _by_viewport[viewport][kind]
		_sets[node][node] = true


func _remove(node: Node) -> void:
	if _sets.has(node):
		_sets[node].erase(node)
		_sets.erase(node)
		_by_viewport.erase(node)


func _kind_of(node: Node) -> int:
	if node is Control:
		return Kind.CONTROL
	if node is Sprite2D:
		var is_large: bool = (node.get_rect().size * node.global_scale).length() > LARGE
		return Kind.SPRITE if is_large or node.get_script() else Kind.SCENERY
	if node is CollisionShape2D or node is CollisionPolygon2D:
		var kind := Kind.SHAPE if node is CollisionShape2D else Kind.FIGURE
		return kind if node.get_parent() is CollisionObject2D else -1
	if node is Node2D:
		var is_figure := node is AnimatedSprite2D or node is Polygon2D or node is TouchScreenButton
		return Kind.FIGURE if is_figure or node.has_method(&"_draw") else -1
	var is_figure_3d: bool = node is SpriteBase3D or node is Label3D or node is GeometryInstance3D and node.get_script() != null
	return Kind.OTHER if is_figure_3d or node is CollisionObject3D or node is Viewport else -1
