-- Keeps pictures of the last frames in files, where they outlive a crash. src/replay/film.ts reads them.

local import = ...
local frames, picture, settings, undrawn = import("frames"), import("picture"), import("settings"), import("undrawn")
local files = import("replay/files")

local EVERY, MOST_KEPT = 3, 1200

---@param frame integer
---@return boolean
local function is_filmed(frame)
	return frame >= settings.film_from and frame % EVERY == 0
end

table.insert(frames.on_end, function()
	undrawn.is_needed = undrawn.is_needed or is_filmed(frames.count + 1)
	if is_filmed(frames.count) and love.graphics and love.graphics.isActive() then
		local path = ("%s/%d"):format(settings.film, frames.count % (EVERY * MOST_KEPT))
		files.save(path, ("%12d"):format(frames.count) .. picture.bytes())
	end
end)

return {}
