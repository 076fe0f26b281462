-- What GABS builds its common tools on. src/bridge/play/driver.ts describes each request.

local import = ...
local eval = import("gabp/eval")
local clock, frames, picture, queue = import("clock"), import("frames"), import("picture"), import("queue")

---@return { image: string, note: string? }
local function capture()
	local pixels, drawn = picture.take()
	local png = pixels:encode("png")
	local image = require("love.data").encode("string", "base64", png)
	png:release()
	return { image = image, note = not drawn and "No frame has been drawn yet. Call time/step." or nil }
end

---@param wanted { frozen: boolean }
---@return { frame: integer, frozen: boolean }
local function freeze(wanted)
	frames.end_step()
	frames.set_frozen(wanted.frozen)
	return { frame = frames.count, frozen = wanted.frozen }
end

---@return table
local function close()
	-- A game may need frames to fade out, or to ask whether it should.
	freeze({ frozen = false })
	queue.push("quit")
	return {}
end

---@type gabp.Tool[]
return {
	{ name = "driver/run", run = import("plans") },
	{ name = "driver/capture", run = capture },
	{ name = "driver/items", run = import("items") },
	{ name = "driver/freeze", run = freeze, interrupts = true },
	{ name = "driver/close", run = close, interrupts = true },
	eval.tool(import("scope"), clock.real),
}
