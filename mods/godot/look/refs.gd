extends RefCounted
## Gives each thing a short name. It is made from the thing's first path, so that it mostly outlasts a restart.

const MOST_KEPT := 30_000
## Only digits, which can be read from a picture.
const COUNT := 100_000

## By a node's id, or by that and the key of one of its rows.
var _refs := {}
## For each ref, the node's id and the row's key.
var _things := {}
var _limit := MOST_KEPT


func of(node: Node) -> String:
	var id := node.get_instance_id()
	var ref: String = _refs.get(id, "")
	return ref if ref else _add(id, node, "")


func of_row(node: Node, key: String) -> String:
	var id := "%d %s" % [node.get_instance_id(), key]
	var ref: String = _refs.get(id, "")
	return ref if ref else _add(id, node, key)


## Null once it is gone.
func node_of(ref: String) -> Node:
	return instance_from_id(_things[ref][0]) if _things.has(ref) else null


func key_of(ref: String) -> String:
	return _things[ref][1]


func _add(id: Variant, node: Node, key: String) -> String:
	if _things.size() >= _limit:
		_forget_the_gone()
	var number := (str(node.get_path()) + key).md5_buffer().decode_u32(0) % COUNT
	var ref := "r%d" % number
	while _things.has(ref):
		# A wide step, since a game may make one path a thousand times. It may lead to a sixth digit.
		number += _things.size() + 1
		ref = "r%d" % number
	_refs[id] = ref
	_things[ref] = [node.get_instance_id(), key]
	return ref


func _forget_the_gone() -> void:
	for id: Variant in _refs.keys():
		if id is String or not is_instance_id_valid(id):
			_things.erase(_refs[id])
			_refs.erase(id)
	_limit = _things.size() + MOST_KEPT
