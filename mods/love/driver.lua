-- What GABS builds its common tools on. src/bridge/play/driver.ts describes each request.

local import = ...
local eval, devices = import("gabp/eval"), import("devices")
local clock, frames, picture, queue = import("clock"), import("frames"), import("picture"), import("queue")

---@param wanted { collisions: boolean? }
---@return { image: string, note: string? }
local function capture(wanted)
	local image, drawn = picture.png()
	local note = not drawn and "No frame has been drawn yet. Call time/step."
		or wanted.collisions and "LÖVE does not tell where a game draws its collision shapes, so none are shown."
	return { image = image, note = note or nil }
end

---@param wanted { frozen: boolean }
---@return { frame: integer, frozen: boolean }
local function freeze(wanted)
	frames.end_step()
	frames.set_frozen(wanted.frozen)
	return { frame = frames.count, frozen = wanted.frozen }
end

---@return { frame: integer }
local function frame()
	return { frame = frames.count }
end

---@return table
local function close()
	-- A game may need frames to fade out, or to ask whether it should.
	freeze({ frozen = false })
	queue.push("quit")
	if devices.journal then
		devices.journal.write({ closing = true })
	end
	return {}
end

---@type gabp.Tool[]
return {
	{ name = "driver/run", run = import("plans") },
	{ name = "driver/capture", run = capture },
	{ name = "driver/items", run = import("items") },
	{ name = "driver/frame", run = frame, interrupts = true },
	{ name = "driver/freeze", run = freeze, interrupts = true },
	{ name = "driver/close", run = close, interrupts = true },
	eval.tool(import("scope"), clock.real),
}
