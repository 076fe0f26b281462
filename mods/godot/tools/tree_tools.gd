extends RefCounted
## scene/tree and scene/find.

const GabsEncoder := preload("../encoder.gd")
const GabsKit := preload("../kit.gd")
const GabsNodes := preload("../nodes.gd")
const GabsRefusal := preload("../gabp/refusal.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsText := preload("../look/text.gd")

## What an outline may take, in bytes: as an overview, and when a depth is asked for.
const OVERVIEW_BYTES := 3200
const MOST_BYTES := 200_000
const MOST_FOUND := 100

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


## Fills the outline in rounds. In each, every node that is shown gains one more child, so neither
## a thousand bullets nor one deep branch crowds out the rest.
func scene_tree(request: GabsRequest) -> Variant:
	var top: Variant = GabsNodes.new(_kit.tree).at(request.args.path)
	if top is GabsRefusal:
		return top

	var deepest: int = request.args.get("depth", 50)
	var room := MOST_BYTES if request.args.has("depth") else OVERVIEW_BYTES
	var branches: Array[Dictionary] = [_branch(top, 0)]
	var result := {"path": str(top.get_path()), "total": GabsNodes.family(top).size(), "shown": 1}
	var outline: Dictionary = branches[0].entry
	while room > 0 and not branches.is_empty():
		var growing: Array[Dictionary] = []
		for branch: Dictionary in branches:
			if room > 0 and branch.depth < deepest and branch.entry.has("more"):
				var child := _grow(branch)
				room -= JSON.stringify(child.entry).to_utf8_buffer().size() + '"children":[],'.length()
				result.shown += 1
				growing.append_array([branch, child])
		branches = growing
	result.merge(outline)
	return result


func _branch(node: Node, depth: int) -> Dictionary:
	var children := GabsNodes.children(node)
	var entry := {"name": str(node.name), "type": GabsEncoder.type_name(node)}
	if not children.is_empty():
		entry["more"] = children.size()
	return {"entry": entry, "children": children, "depth": depth}


func _grow(branch: Dictionary) -> Dictionary:
	var entry: Dictionary = branch.entry
	var child := _branch(branch.children[-entry.more], branch.depth + 1)
	entry["children"] = entry.get("children", [])
	entry.children.append(child.entry)
	entry.more -= 1
	if entry.more == 0:
		entry.erase("more")
	return child


func scene_find(request: GabsRequest) -> Variant:
	var found := GabsNodes.family(_kit.tree.root).filter(_meets.bind(request.args))
	return {"nodes": found.slice(0, MOST_FOUND).map(_summary), "total": found.size()}


func _meets(node: Node, wanted: Dictionary) -> bool:
	var pattern: String = wanted.get("name", "")
	if not pattern.contains("*"):
		pattern = "*%s*" % pattern
	return (
		node.name.matchn(pattern)
		and (not wanted.has("type") or _is_among(wanted.type, GabsNodes.class_names(node)))
		and (not wanted.has("group") or _is_among(wanted.group, node.get_groups()))
		and (not wanted.has("text") or GabsText.of(node).findn(wanted.text) >= 0)
	)


func _is_among(wanted: String, names: Array) -> bool:
	return names.any(func(name: String) -> bool: return name.nocasecmp_to(wanted) == 0)


func _summary(node: Node) -> Dictionary:
	var summary := {"path": str(node.get_path()), "type": GabsEncoder.type_name(node)}
	if GabsText.of(node) != "":
		summary["text"] = GabsText.of(node).left(200)
	if node is CanvasItem or node is Node3D:
		if "global_position" in node:
			summary["position"] = GabsEncoder.new().encode(node.global_position)
		if not node.is_visible_in_tree():
			summary["visible"] = false
	return summary
