extends RefCounted
## Follows the values of a plan's `watch`, within bounds. Each entry is a Watched of driver.ts.

const GabsEncoder := preload("../encoder.gd")

const MOST_SAMPLES := 240
const MOST_VALUES := 200
const MOST_CHARACTERS := 2000

var watched := {}
var is_truncated := false

## For each name: how many changes there have been, and every how manieth is kept.
var _counts := {}


func add(name: String, frame: int, raw: Variant) -> void:
	var encoder := GabsEncoder.new(MOST_VALUES, MOST_CHARACTERS)
	var sample := [frame, encoder.encode(raw)]
	is_truncated = is_truncated or encoder.is_truncated
	var entry: Dictionary = watched.get_or_add(name, {"samples": []})
	var count: Array = _counts.get_or_add(name, [0, 1])
	# Values of two types cannot be compared, but lists of them can.
	if not entry.has("last") or [entry.last[1]] != [sample[1]]:
		if count[0] % count[1] == 0:
			entry.samples.append(sample)
		count[0] += 1
	entry.last = sample
	if entry.samples.size() > MOST_SAMPLES:
		entry.samples = range(0, entry.samples.size(), 2).map(func(index: int) -> Array: return entry.samples[index])
		count[1] *= 2

	if sample[1] is int or sample[1] is float:
		if not entry.has("min") or sample[1] < entry.min[1]:
			entry.min = sample
		if not entry.has("max") or sample[1] > entry.max[1]:
			entry.max = sample
