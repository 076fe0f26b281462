-- Follows the values of a plan's `watch`, within bounds. Each entry is a Watched of driver.ts.

local import = ...
local json, values = import("gabp/json"), import("gabp/values")

local MOST_SAMPLES, MOST_VALUES = 240, 200

local watches = {}

---@alias love.Watching { watched: table, counts: table, truncated: boolean? }

---@param watching love.Watching
---@param name string
---@param frame integer
---@param raw any
function watches.add(watching, name, frame, raw)
	local value, truncated = values.plain(raw, MOST_VALUES)
	local sample, text = { frame, value }, type(value) == "table" and json.encode(value) or value
	local entry = watching.watched[name] or { samples = {} }
	local count = watching.counts[name] or { changes = 0, stride = 1 }
	watching.watched[name], watching.counts[name], watching.truncated = entry, count, watching.truncated or truncated

	if text ~= count.text then
		entry.samples[#entry.samples + 1] = count.changes % count.stride == 0 and sample or nil
		count.changes, count.text = count.changes + 1, text
	end
	entry.last = sample
	if #entry.samples > MOST_SAMPLES then
		local kept = {}
		for index = 1, #entry.samples, 2 do
			kept[#kept + 1] = entry.samples[index]
		end
		entry.samples, count.stride = kept, count.stride * 2
	end

	if type(value) == "number" then
		entry.min = entry.min and entry.min[2] <= value and entry.min or sample
		entry.max = entry.max and entry.max[2] >= value and entry.max or sample
	end
end

return watches
