-- Notes the images and shapes of a frame that somebody may look at. They are actors, and they hide text.

local import = ...
local patch, surfaces, undrawn = import("patch"), import("surfaces"), import("undrawn")

local SPOTS = { 0.08, 0.3, 0.5, 0.7, 0.92 }

--- Sparks are not worth their cost. A circle of few segments is a polygon.
local LEAST_SIDE, MOST_SHAPES, MOST_CORNERS = 12, 300, 8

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

---@param kind string
---@param mode string
---@param box love.Box
---@param corners? integer
local function note_shape(kind, mode, box, corners)
	local width, height = math.abs(box[3] - box[1]), math.abs(box[4] - box[2])
	local note = { box = box, alpha = kind == "rectangle" and mode == "fill" and 1 or nil }
	if math.min(width, height) >= LEAST_SIDE and surfaces.shapes_in_frame < MOST_SHAPES then
		surfaces.shapes_in_frame = surfaces.shapes_in_frame + 1
		note.shape = { kind = kind, corners = corners, outline = mode == "line" or nil, color = { love.graphics.getColor() } }
	end
	if note.alpha or note.shape then
		surfaces.note(note, false)
	end
end

---@param mode string
---@param x number
---@param y number
---@param across number
---@param down number
---@param segments? integer
local function note_ellipse(mode, x, y, across, down, segments)
	local corners = segments and segments <= MOST_CORNERS and segments or nil
	note_shape(corners and "polygon" or "ellipse", mode, { x - across, y - down, x + across, y + down }, corners)
end

--- Each takes the arguments of the function of love.graphics with its name.
---@type table<string, fun(mode: string, ...: any)>
local NOTE_SHAPE = {
	rectangle = function(mode, x, y, width, height)
		note_shape("rectangle", mode, { x, y, x + width, y + height })
	end,
	circle = function(mode, x, y, radius, segments)
		note_ellipse(mode, x, y, radius, radius, segments)
	end,
	ellipse = note_ellipse,
	polygon = function(mode, ...)
		local points, box = type((...)) == "table" and (...) or { ... }, { math.huge, math.huge, -math.huge, -math.huge }
		for index, value in ipairs(points) do
			local axis = 2 - index % 2
			box[axis], box[axis + 2] = math.min(box[axis], value), math.max(box[axis + 2], value)
		end
		note_shape("polygon", mode, box, #points / 2)
	end,
}

patch("graphics", function(graphics)
	local new_image, draw = graphics.newImage, graphics.draw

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

	for name, note in pairs(NOTE_SHAPE) do
		local real = graphics[name]
		graphics[name] = function(...)
			if undrawn.may_be_seen then
				pcall(note, ...)
			end
			return real(...)
		end
	end
end)

return shapes
