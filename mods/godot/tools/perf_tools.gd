extends RefCounted
## perf/read.

const GabsEncoder := preload("../encoder.gd")
const GabsKit := preload("../kit.gd")
const GabsRequest := preload("../gabp/request.gd")

const COUNTERS := {
	"memoryBytes": Performance.MEMORY_STATIC,
	"videoMemoryBytes": Performance.RENDER_VIDEO_MEM_USED,
	"objects": Performance.OBJECT_COUNT,
	"resources": Performance.OBJECT_RESOURCE_COUNT,
	"nodes": Performance.OBJECT_NODE_COUNT,
	"orphanNodes": Performance.OBJECT_ORPHAN_NODE_COUNT,
	"drawCalls": Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME,
	"primitives": Performance.RENDER_TOTAL_PRIMITIVES_IN_FRAME,
	"activeBodies2d": Performance.PHYSICS_2D_ACTIVE_OBJECTS,
	"activeBodies3d": Performance.PHYSICS_3D_ACTIVE_OBJECTS,
}

var _kit: GabsKit


func _init(kit: GabsKit) -> void:
	_kit = kit


## Godot's own frame times would count the time spent frozen.
func perf_read(_request: GabsRequest) -> Variant:
	var costs := _kit.clock.recent_costs_usec
	var total := 0.0
	for cost: int in costs:
		total += cost
	var result := {
		"frameMs": roundf(total / maxi(1, costs.size())) / 1000,
		"slowestFrameMs": 0.0 if costs.is_empty() else costs.max() / 1000.0,
	}
	for counter: String in COUNTERS:
		result[counter] = int(Performance.get_monitor(COUNTERS[counter]))
	for id: StringName in Performance.get_custom_monitor_names():
		result["custom"] = result.get("custom", {})
		result.custom[id] = GabsEncoder.new().encode(Performance.get_custom_monitor(id))
	return result
