-- What GABS itself asks of the game. Agents are not offered these.

local import = ...
local schema = import("gabp/schema")
local frames, queue = import("frames"), import("queue")

---@type gabp.Tool
local close = {
	name = "driver/close",
	description = "Asks the game to close, as its window's button does.",
	input = schema.object({}),
	interrupts = true,
	run = function()
		frames.interrupt()
		-- A game may need frames to fade out, or to ask whether it should.
		frames.set_frozen(false)
		queue.push("quit")
		return {}
	end,
}

return { close }
