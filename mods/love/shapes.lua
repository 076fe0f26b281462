-- Notes the images and rectangles of a frame that somebody may look at. They are actors, and they hide text.

local import = ...
local patch, surfaces, undrawn = import("patch"), import("surfaces"), import("undrawn")

local SPOTS = { 0.08, 0.3, 0.5, 0.7, 0.92 }

local shapes = {}

---@type table<table, { file: string?, solid: table<any, boolean> }>
local images = setmetatable({}, { __mode = "k" })

--- Judged by a few spots, so that round corners do not count.
---@param pixels table ImageData
---@param x number
---@param y number
---@param width number
---@param height number
---@return boolean
local function has_solid_spots(pixels, x, y, width, height)
	for _, down in ipairs(SPOTS) do
		for _, across in ipairs(SPOTS) do
			if select(4, pixels:getPixel(math.floor(x + width * across), math.floor(y + height * down))) < 0.98 then
				return false
			end
		end
	end
	return true
end

--- The name of the file that it came from, without its folder and ending.
---@param image table
---@return string?
function shapes.name_of(image)
	return images[image].file and images[image].file:match("([^/]*)%.[^./]*$")
end

--- Reads the image's file, the first time.
---@param image table
---@param quad? table
---@return boolean
function shapes.is_solid(image, quad)
	local known = images[image]
	local key = quad and table.concat({ quad:getViewport() }, " ") or "whole"
	if known.solid[key] == nil and known.file then
		local ok, is_solid = pcall(function()
			local pixels = require("love.image").newImageData(known.file)
			local area = quad and { quad:getViewport() } or { 0, 0, pixels:getDimensions() }
			return has_solid_spots(pixels, unpack(area)), pixels:release()
		end)
		known.solid[key] = ok and is_solid
	end
	return known.solid[key] or false
end

---@param image table
---@param quad any A Quad, or else the first of the further arguments.
---@param ... any
local function note_image(image, quad, ...)
	if surfaces.is(quad, "Quad") then
		local box = { 0, 0, select(3, quad:getViewport()) }
		return surfaces.note({ box = box, image = image, quad = quad, alpha = 1 }, false, ...)
	end
	surfaces.note({ box = { 0, 0, image:getDimensions() }, image = image, alpha = 1 }, false, quad, ...)
end

patch("graphics", function(graphics)
	local new_image, draw, rectangle = graphics.newImage, graphics.draw, graphics.rectangle

	function graphics.newImage(source, ...)
		local image, known = new_image(source, ...), { solid = {} }
		images[image] = known
		pcall(function()
			if surfaces.is(source, "ImageData") then
				known.solid.whole = has_solid_spots(source, 0, 0, source:getDimensions())
			else
				known.file = type(source) == "string" and source or source:getFilename()
			end
		end)
		return image
	end

	function graphics.draw(source, ...)
		if surfaces.on[source] then
			pcall(surfaces.note_all, source, undrawn.may_be_seen, ...)
		elseif undrawn.may_be_seen and images[source] then
			pcall(note_image, source, ...)
		end
		return draw(source, ...)
	end

	function graphics.rectangle(mode, x, y, width, height, ...)
		rectangle(mode, x, y, width, height, ...)
		if undrawn.may_be_seen and mode == "fill" then
			pcall(surfaces.note, { box = { 0, 0, width, height }, alpha = 1 }, false, x, y)
		end
	end
end)

return shapes
