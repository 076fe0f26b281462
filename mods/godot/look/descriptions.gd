extends RefCounted
## What each node of a canvas is, wherever it stands. That is kept until the node is drawn anew, since asking is slow.

const GabsBodies := preload("bodies.gd")
const GabsControls := preload("controls.gd")
const GabsOpacity := preload("opacity.gd")
const GabsRefs := preload("refs.gd")
const GabsTraits := preload("traits.gd")

const MOST_KEPT := 20_000


class Description:
	## Its item, without a place. Empty if it is none.
	var item := {}
	## In its own space. A node that draws itself may have only a point.
	var rect := Rect2()
	## A label's letters, or else `rect`.
	var letters := Rect2()
	var is_control := false
	var is_solid := false
	var has_rows := false
	var takes_input := false
	## A body that can move or a scripted node, and no mere sprite.
	var is_body := false
	## What makes a body visible, if it is not the body itself.
	var artwork: CanvasItem


var _refs: GabsRefs
var _traits := GabsTraits.new()
var _opacity := GabsOpacity.new()
var _kept := {}


func _init(refs: GabsRefs) -> void:
	_refs = refs


## Not every change is drawn, such as a pause or a new listener.
func clear() -> void:
	_kept.clear()


func of(node: CanvasItem) -> Description:
	var id := node.get_instance_id()
	var kept: Description = _kept.get(id)
	if kept and (not kept.is_body or is_instance_valid(kept.artwork) and kept.artwork.is_visible_in_tree()):
		return kept

	var made := Description.new()
	if node is Control:
		_describe_control(node, made)
	elif node is CollisionObject2D:
		_describe_body(node, made)
	else:
		_describe_figure(node, made)
	if made.item:
		made.item.ref = _refs.of(node)
		made.takes_input = made.item.role != "text" and made.item.role != "actor"
	if _kept.size() >= MOST_KEPT:
		clear()
	_kept[id] = made
	if not node.draw.is_connected(_forget.bind(id)):
		node.draw.connect(_forget.bind(id), CONNECT_ONE_SHOT)
	return made


func _forget(id: int) -> void:
	_kept.erase(id)


func _describe_control(control: Control, made: Description) -> void:
	made.is_control = true
	made.item = GabsControls.describe(control, _traits)
	made.rect = Rect2(Vector2.ZERO, control.size)
	made.letters = GabsControls.letters_of(control) if control is Label else made.rect
	made.is_solid = _opacity.is_solid(control)
	made.has_rows = GabsControls.has_rows(control)


func _describe_body(body: CollisionObject2D, made: Description) -> void:
	var role := _traits.role_of_pickable(body) if body.input_pickable else ""
	var is_static := body is StaticBody2D and not body is AnimatableBody2D
	var is_scenery := is_static and body.get_script() == null
	made.is_body = not is_static
	made.rect = GabsBodies.shapes_of(body)
	made.artwork = body if role or is_scenery or body.has_method(&"_draw") else GabsBodies.artwork_of(body)
	if role or made.artwork and not is_scenery:
		made.item = {"role": role if role else "actor", "name": GabsTraits.name_of(body)}
	if role and not body.can_process():
		made.item.state = ["disabled"]


func _describe_figure(node: Node2D, made: Description) -> void:
	made.rect = GabsBodies.drawing_of(node)
	made.is_solid = _opacity.is_solid(node)
	made.is_body = node.get_script() != null
	made.artwork = node
	# A node that draws itself at its parent's origin more likely draws the whole level.
	if made.rect.has_area() or node.has_method(&"_draw") and node.position != Vector2.ZERO:
		made.item = {"role": "button" if node is TouchScreenButton else "actor", "name": GabsTraits.name_of(node)}
