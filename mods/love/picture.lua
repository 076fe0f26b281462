-- The picture of the frame that has just ended, and its coordinates.

local import = ...
local refusal, undrawn = import("gabp/refusal"), import("undrawn")

local MAX_SIDE = 1280

local picture = {}

---@type fun()
local present
--- Whether the frame is drawn and still waits to be shown. Once shown, its pixels cannot be read.
local waiting = false
---@type table? ImageData
local kept

---@return table graphics
function picture.graphics()
	local graphics = love.graphics
	if not graphics or not graphics.isActive() then
		refusal.raise("unavailable", "The game has no window, or its conf.lua switches graphics off.")
	end
	return graphics
end

---@param real_present? fun() Left out if the frame ended with nothing drawn.
---@param was_drawn boolean
function picture.frame_ended(real_present, was_drawn)
	if real_present then
		present, waiting = real_present, was_drawn
		if kept then
			-- The collector does not see how large these are.
			kept:release()
			kept = nil
		end
	end
end

---@return boolean shown
function picture.show()
	local was_waiting = waiting
	if waiting then
		waiting = false
		present()
	end
	return was_waiting
end

--- Shows the frame, and keeps its pixels for as long as it is the last.
function picture.keep()
	if waiting and love.graphics.isActive() and not undrawn.is_blank then
		require("love.image")
		undrawn.capture(function(pixels)
			kept = pixels
		end)
	end
	picture.show()
end

---@return table pixels ImageData
---@return boolean drawn
local function take()
	local graphics = picture.graphics()
	if undrawn.is_blank then
		refusal.raise("unavailable", "This launch draws no pictures, since it is a search with no report.")
	elseif present and not waiting and not kept then
		-- A game that draws only when something changes showed its last frame before anybody asked for it.
		graphics.push("all")
		graphics.origin()
		graphics.clear(graphics.getBackgroundColor())
		pcall(love.draw)
		graphics.pop()
		waiting = true
	end
	picture.keep()
	if kept then
		return kept, true
	end

	local width, height = graphics.getPixelDimensions()
	return require("love.image").newImageData(width, height, "rgba8", ("\0\0\0\255"):rep(width * height)), false
end

---@return string png
---@return boolean drawn
function picture.bytes()
	local pixels, drawn = take()
	local png = pixels:encode("png")
	local bytes = png:getString()
	png:release()
	return bytes, drawn
end

---@return string png In base64.
---@return boolean drawn
function picture.png()
	local bytes, drawn = picture.bytes()
	return require("love.data").encode("string", "base64", bytes), drawn
end

--- Pixels of the agent's picture for each of the game's units, and that picture's size.
---@return number scale
---@return integer width
---@return integer height
function picture.scale()
	local graphics = picture.graphics()
	local width, height = graphics.getPixelDimensions()
	local shrink = math.min(1, MAX_SIDE / math.max(width, height))
	return shrink * width / graphics.getWidth(), math.floor(width * shrink + 0.5), math.floor(height * shrink + 0.5)
end

return picture
