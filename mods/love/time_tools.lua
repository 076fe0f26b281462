-- Tools that stop, step and measure time.

local import = ...
local eval, schema = import("gabp/eval"), import("gabp/schema")
local clock, frames, scope = import("clock"), import("frames"), import("scope")

local integer, number, boolean = { type = "integer" }, { type = "number" }, { type = "boolean" }

---@param name string
---@param title string
---@param description string
---@param frozen boolean
---@return gabp.Tool
local function switch(name, title, description, frozen)
	return {
		name = name,
		title = title,
		description = description,
		input = schema.object({}),
		output = schema.open({ frame = integer, frozen = boolean }),
		interrupts = frozen,
		run = function()
			if frozen then
				frames.interrupt()
			end
			frames.require_idle()
			frames.set_frozen(frozen)
			return { frame = frames.count, frozen = frozen }
		end,
	}
end

---@type gabp.Tool
local step = {
	name = "time/step",
	title = "Step frames",
	description = "Runs frames of 1/60 s as fast as it can, or until a condition holds, and leaves the game frozen.",
	input = schema.object({
		frames = { type = "integer", minimum = 1, maximum = 216000, description = "How many; with `until`, at most" },
		["until"] = { type = "string", minLength = 1, maxLength = 10000, description = "Lua, tested after each frame" },
	}, { "frames" }),
	output = schema.open({ frame = integer, stepped = integer, matched = boolean }),
	run = function(arguments, session)
		frames.require_idle()
		local test = arguments["until"] and eval.compile(arguments["until"], scope, clock.real)
		local ok, outcome = true, false
		frames.set_frozen(true)

		return function(resume)
			frames.run(session, function(count)
				if test then
					ok, outcome = pcall(test)
				end
				return outcome or count >= arguments.frames
			end, function(count)
				resume(function()
					if not ok then
						error(outcome)
					end
					return { frame = frames.count, stepped = count, matched = test and not not outcome }
				end)
			end)
		end
	end,
}

---@type gabp.Tool
local perf = {
	name = "perf/read",
	title = "Read performance",
	description = "Reads the last frame's time, memory use and draw calls.",
	tags = { "read-only" },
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

return {
	switch("time/freeze", "Freeze the game", "Pauses between two frames, ending any step. Other tools still work.", true),
	switch("time/resume", "Resume the game", "Lets a frozen game run in real time again.", false),
	step,
	perf,
	eval.tool(
		"Runs a Lua expression, or statements with `return`. It sees the globals, and the locals that love.update, "
			.. "love.draw and the other callbacks use.",
		scope,
		clock.real
	),
}
