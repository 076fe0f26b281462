extends RefCounted
## perf/read.

const GabsClock := preload("../clock.gd")
const GabsEncoder := preload("../encoder.gd")
const GabsRequest := preload("../gabp/request.gd")
const GabsToolbox := preload("../gabp/toolbox.gd")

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

var _clock: GabsClock


func _init(clock: GabsClock) -> void:
	_clock = clock


func offer(toolbox: GabsToolbox) -> void:
	var about := "Performance: the cost of the last 60 frames, memory, and Godot's counters."
	var fields := {"frameMs": "number", "slowestFrameMs": "number", "custom": "object"}
	for counter: String in COUNTERS:
		fields[counter] = "integer"
	toolbox.add("perf/read", about, _read).gives(fields).only_looks()


## Godot's own frame times would count the time spent frozen.
func _read(_request: GabsRequest) -> Variant:
	var costs := _clock.recent_costs_usec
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
