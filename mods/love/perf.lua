-- The tool that measures the last frame.

local import = ...
local schema, clock, frames = import("gabp/schema"), import("clock"), import("frames")

local integer, number = { type = "integer" }, { type = "number" }

---@type gabp.Tool
return {
	name = "perf/read",
	title = "Read performance",
	description = "Reads the last frame's time, memory use and draw calls.",
	tags = { "read-only", "debug" },
	input = schema.object({}),
	output = schema.open({ frame = integer, frameMs = number, memoryBytes = integer, drawCalls = integer }),
	run = function()
		local stats = frames.stats
		return {
			frame = frames.count,
			frameMs = math.floor(frames.work_seconds * 1e5 + 0.5) / 100,
			fps = love.timer and not frames.is_frozen() and clock.real_fps() or nil,
			memoryBytes = math.floor(collectgarbage("count") * 1024),
			textureBytes = stats.texturememory,
			drawCalls = stats.drawcalls,
			canvasSwitches = stats.canvasswitches,
			shaderSwitches = stats.shaderswitches,
			images = stats.images,
			canvases = stats.canvases,
			fonts = stats.fonts,
		}
	end,
}
