-- A frame that nobody will see is drawn with an empty scissor, and not shown.
-- love.draw still runs, LÖVE still checks every call, and canvases are drawn on as ever.
-- In a launch of which no picture is wanted, that goes for every frame, and for the canvases too.

local import = ...
local patch, settings = import("patch"), import("settings")

--- Only showing a frame frees LÖVE's vertex buffers.
local MOST_IN_A_ROW = 20
local COUNTERS = { "drawcalls", "drawcallsbatched", "canvasswitches", "shaderswitches" }

local undrawn = {
	--- A window that a person may be watching is drawn all the same.
	is_blank = settings.unseen and (settings.headless or settings.has_own_display),
	--- False once it is known that this frame will not be looked at.
	may_be_seen = true,
	--- The next frame is to be seen, whatever a plan says.
	is_needed = false,
	--- Asked as the screen is cleared, if set: whether this frame might be the last.
	---@type (fun(): boolean)?
	may_be_last = nil,
}

local is_skipping, in_a_row, reads_screen = false, 0, false
--- The game's own scissor, while ours is in its place.
---@type number[]?
local own
local earlier_stats = {}
local real = {}

local function unmask()
	if own then
		real.setScissor(unpack(own))
		own = nil
	end
end

---@param ... any Returned as they are.
---@return any ...
local function mask(...)
	if not own and (undrawn.is_blank or is_skipping and not real.getCanvas()) then
		own = { real.getScissor() }
		real.setScissor(0, 0, 0, 0)
	end
	return ...
end

patch("graphics", function(graphics)
	for name, value in pairs(graphics) do
		real[name] = value
	end
	undrawn.capture = real.captureScreenshot

	for _, name in ipairs({ "setScissor", "intersectScissor", "setCanvas", "reset" }) do
		local change = graphics[name]
		graphics[name] = function(...)
			unmask()
			return mask(change(...))
		end
	end
	function graphics.getScissor()
		if own then
			return unpack(own)
		end
		return real.getScissor()
	end

	local saves_all = {}
	function graphics.push(...)
		if (...) == "all" then
			unmask()
		end
		mask(real.push(...))
		saves_all[graphics.getStackDepth()] = (...) == "all"
	end
	function graphics.pop()
		if saves_all[graphics.getStackDepth()] then
			unmask()
		end
		mask(real.pop())
	end

	local canvases = debug.getregistry().Canvas
	local render_to = canvases.renderTo
	function canvases.renderTo(...)
		unmask()
		return mask(render_to(...))
	end

	-- A game that never clears the screen builds on its earlier frames.
	function graphics.clear(...)
		if undrawn.is_blank then
			mask()
		elseif not is_skipping and not reads_screen and in_a_row < MOST_IN_A_ROW and not real.getCanvas() then
			local may_be_last = undrawn.may_be_last
			undrawn.may_be_last = nil
			is_skipping = not undrawn.may_be_seen or may_be_last ~= nil and not may_be_last()
			undrawn.may_be_seen = undrawn.may_be_seen and not is_skipping
			mask()
		end
		return real.clear(...)
	end

	function graphics.captureScreenshot(...)
		reads_screen = true
		return real.captureScreenshot(...)
	end

	--- LÖVE counts from the last frame that was shown.
	function graphics.getStats(...)
		local stats = real.getStats(...)
		for _, name in ipairs(COUNTERS) do
			stats[name] = stats[name] - (in_a_row > 0 and earlier_stats[name] or 0)
		end
		return stats
	end
end)

--- Returns whether the frame was drawn.
---@return boolean
function undrawn.end_frame()
	local was_drawn = not is_skipping and (not undrawn.is_blank or in_a_row >= MOST_IN_A_ROW)
	unmask()
	if not was_drawn then
		real.getStats(earlier_stats)
	end
	is_skipping, in_a_row = false, was_drawn and 0 or in_a_row + 1
	undrawn.may_be_seen, undrawn.may_be_last, undrawn.is_needed = true, nil, false
	return was_drawn
end

return undrawn
