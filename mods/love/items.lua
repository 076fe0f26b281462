-- What the last frame drew, in pixels of the picture. GABS joins letters, and finds what is covered.

local import = ...
local json, frames, keyboard, mouse = import("gabp/json"), import("frames"), import("keyboard"), import("mouse")
local picture, shapes, surfaces = import("picture"), import("shapes"), import("surfaces")

local MOST_ACTORS, MOST_ACTORS_IN_WHOLE, MOST_COVERS = 60, 300, 1000
--- A tile is one part of an image that is drawn often, among many parts.
local TILE_REPEATS, TILESET_USES = 12, 40
local SOLID, LEAST_VEIL = 0.98, 0.25

---@param box love.Box
---@param scale number
---@return integer[]
local function rect_of(box, scale)
	local left, top = math.floor(box[1] * scale + 0.5), math.floor(box[2] * scale + 0.5)
	local right, bottom = math.floor(box[3] * scale + 0.5), math.floor(box[4] * scale + 0.5)
	return { left, top, math.max(1, right - left), math.max(1, bottom - top) }
end

---@param a integer[]
---@param b integer[]
---@return integer[]
local function around(a, b)
	local left, top = math.min(a[1], b[1]), math.min(a[2], b[2])
	return { left, top, math.max(a[1] + a[3], b[1] + b[3]) - left, math.max(a[2] + a[4], b[2] + b[4]) - top }
end

---@param shape love.Shape
---@return table
local function shown(shape)
	local color = "#"
	for part = 1, 3 do
		color = color .. ("%02x"):format(math.floor(math.min(1, math.max(0, shape.color[part])) * 255 + 0.5))
	end
	return { kind = shape.kind, corners = shape.corners, outline = shape.outline, color = color }
end

--- The images that are figures and no scenery. If they are too many, those drawn last.
---@param notes love.Note[]
---@param most integer
---@param screen_area number
---@return table<love.Note, true>, integer? dropped
local function actors_among(notes, most, screen_area)
	local uses, actors, count = {}, {}, 0
	for _, note in ipairs(notes) do
		if note.image then
			uses[note.image] = (uses[note.image] or 0) + 1
			uses[note.quad or note] = (uses[note.quad or note] or 0) + 1
		end
	end
	for index = #notes, 1, -1 do
		local note = notes[index]
		local is_small = (note.box[3] - note.box[1]) * (note.box[4] - note.box[2]) <= screen_area / 4
		local is_tile = note.image and uses[note.image] > TILESET_USES and uses[note.quad or note.image] > TILE_REPEATS
		if note.image and is_small and not is_tile and shapes.name_of(note.image) then
			count = count + 1
			actors[note] = count <= most or nil
		end
	end
	return actors, count > most and count - most or nil
end

--- The lines of one text become one item, which has only those that are in view.
---@param items table[]
---@param by_text table<table, table>
---@param note love.Note
---@param rect integer[]?
local function add_line(items, by_text, note, rect)
	local item = by_text[note.of]
	if not rect then
		items[#items + 1] = { role = "text", text = note.line, clipped = true }
	elseif not item then
		by_text[note.of] = { role = "text", text = note.line, rect = rect, parts = { { text = note.line, rect = rect } } }
		items[#items + 1] = by_text[note.of]
	else
		item.text, item.rect = item.text .. "\n" .. note.line, around(item.rect, rect)
		table.insert(item.parts, { text = note.line, rect = rect })
	end
	if rect and #by_text[note.of].parts == note.of.lines then
		by_text[note.of].text = note.of.text
	end
end

---@param looking { whole: boolean?, controls: boolean?, shapes: boolean? }
---@return table
return function(looking)
	local scale, width, height = picture.scale()
	local screen = { width / scale, height / scale }
	local notes, dropped = surfaces.shown()
	local most_actors = looking.whole and MOST_ACTORS_IN_WHOLE or MOST_ACTORS
	local actors, dropped_actors = actors_among(notes, most_actors, screen[1] * screen[2])
	local items, by_text, covers, has_text = json.array(), {}, 0, false

	for _, note in ipairs(notes) do
		local box = not note.clipped and surfaces.cut(note.box, 0, 0, screen[1], screen[2])
		local rect = box and rect_of(box, scale) or nil
		if note.line then
			has_text = true
			add_line(items, by_text, note, rect)
		elseif rect then
			local alpha, area = note.alpha or 0, rect[3] * rect[4]
			local may_cover = alpha >= SOLID and covers < MOST_COVERS and (has_text or items[1] and area > width * height / 16)
			local opaque = may_cover and (not note.image or area >= 400 and shapes.is_solid(note.image, note.quad)) or nil
			covers = covers + (opaque and 1 or 0)
			if not note.image and alpha >= LEAST_VEIL and area >= width * height / 2 then
				for _, item in ipairs(items) do
					item.behind = true
				end
			end
			local shape = looking.shapes and note.shape and shown(note.shape) or nil
			if opaque or shape or actors[note] then
				local name = note.image and shapes.name_of(note.image)
				items[#items + 1] = { role = actors[note] and "actor", name = name, rect = rect, opaque = opaque, shape = shape }
			end
		end
	end

	local x, y = mouse.place()
	return {
		frame = frames.count,
		frozen = frames.is_frozen(),
		width = width,
		height = height,
		items = items,
		dropped = dropped,
		droppedSprites = dropped_actors,
		controls = looking.controls and { keys = keyboard.state().polled } or nil,
		pointer = { math.floor(x * scale + 0.5), math.floor(y * scale + 0.5) },
		pollsPointer = mouse.is_followed(),
	}
end
