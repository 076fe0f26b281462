-- Notes what is drawn on the screen and on each canvas, and follows it from a canvas to the screen.

local import = ...
local patch = import("patch")

local MOST = { text = 2000, other = 3000 }

---@alias love.Box number[] Left, top, right and bottom, in the units of what it is drawn on.

---@alias love.Shape { kind: string, corners: integer?, outline: boolean?, color: number[] }

---@class love.Note
---@field box love.Box
---@field line string? One line of a text.
---@field of { text: string, lines: integer }? That text.
---@field image table? The Image, with its `quad`.
---@field quad table?
---@field shape love.Shape?
---@field alpha number? Set if it may hide what is under it.
---@field clipped boolean?
---@field frame integer? When it was first drawn, which on a canvas may be long ago.

local surfaces = { is_stencilling = false, shapes_in_frame = 0 }

local SCREEN = {}
--- What is on the screen, each canvas and each Text object, with the frame in which each kind was last written.
---@type table<any, love.Note[]|{ text: integer?, other: integer?, counts: table, dropped: integer? }>
local on = setmetatable({}, { __mode = "k" })
local shown, frame = {}, 0
local graphics, scratch

surfaces.on = on

---@param value any
---@param name string
---@return boolean
function surfaces.is(value, name)
	return type(value) == "userdata" and value:typeOf(name)
end

--- Calls `watcher` before the real function, which is left to complain about bad arguments.
---@param owner table
---@param name string
---@param watcher function
function surfaces.watch(owner, name, watcher)
	local real = owner[name]
	owner[name] = function(...)
		pcall(watcher, ...)
		return real(...)
	end
end

--- Where a box ends up when it is drawn with these arguments, and whether it stays upright.
---@param box love.Box
---@param place fun(x: number, y: number): number, number
---@param x? any A number or a Transform.
---@param y? number
---@param ... number Angle, scale, origin and shear.
---@return love.Box, boolean
function surfaces.moved(box, place, x, y, ...)
	scratch = scratch or require("love.math").newTransform()
	local transform = surfaces.is(x, "Transform") and x or scratch:setTransformation(x or 0, y or 0, ...)
	local ax, ay = place(transform:transformPoint(box[1], box[2]))
	local bx, by = place(transform:transformPoint(box[3], box[2]))
	local cx, cy = place(transform:transformPoint(box[1], box[4]))
	local dx, dy = bx + cx - ax, by + cy - ay
	local min, max = math.min, math.max
	local moved = { min(ax, bx, cx, dx), min(ay, by, cy, dy), max(ax, bx, cx, dx), max(ay, by, cy, dy) }
	return moved, math.abs(ax - bx) < 0.01 or math.abs(ay - by) < 0.01
end

--- What is left of a box within a rectangle; nothing if that is too little to be read.
---@param box love.Box
---@param x number
---@param y number
---@param width number
---@param height number
---@return love.Box?
function surfaces.cut(box, x, y, width, height)
	local left = { math.max(box[1], x), math.max(box[2], y), math.min(box[3], x + width), math.min(box[4], y + height) }
	local is_legible = left[4] - left[2] >= math.min((box[4] - box[2]) / 3, 8, height)
	return left[3] > left[1] and left[4] > left[2] and is_legible and left or nil
end

---@return any
local function target()
	local canvas = graphics.getCanvas()
	while type(canvas) == "table" do
		canvas = canvas[1]
	end
	return canvas or SCREEN
end

--- A canvas keeps a kind of note from frame to frame, until it is cleared or that kind is drawn on it again.
---@param kind "text"|"other"
---@return table
local function notes_for(kind)
	local surface = target()
	local notes = on[surface] or { counts = { text = 0, other = 0 } }
	if notes[kind] ~= frame and notes.counts[kind] > 0 then
		local kept = { text = notes.text, other = notes.other, counts = notes.counts }
		for _, note in ipairs(notes) do
			kept[#kept + 1] = (note.line ~= nil) ~= (kind == "text") and note or nil
		end
		notes, kept.counts[kind] = kept, 0
	end
	on[surface], notes[kind] = notes, frame
	return notes
end

--- How much of what is under a shape it would hide, if it were drawn now.
---@param is_canvas boolean A shader for a whole canvas is an effect, and leaves no holes.
---@return number?
local function hiding(is_canvas)
	local mode = graphics.getBlendMode()
	local is_plain = (mode == "alpha" or mode == "replace") and graphics.getStencilTest() == "always"
	return is_plain and (is_canvas or not graphics.getShader()) and select(4, graphics.getColor()) or nil
end

--- Notes something that is drawn with these arguments. The scissor ignores the transform.
---@param note love.Note
---@param is_canvas boolean Whether it was on a canvas that is being drawn.
---@param ... any
function surfaces.note(note, is_canvas, ...)
	local kind = note.line and "text" or "other"
	if surfaces.is_stencilling or select(4, graphics.getColor()) <= 0.01 then
		return
	end
	local notes = notes_for(kind)
	if notes.counts[kind] >= MOST[kind] then
		notes.dropped = note.line and (notes.dropped or 0) + 1 or notes.dropped
		return
	end

	local box, is_upright = surfaces.moved(note.box, graphics.transformPoint, ...)
	local left = box
	if graphics.getScissor() then
		left = surfaces.cut(box, graphics.getScissor())
	end
	local alpha = note.alpha and is_upright and hiding(is_canvas)
	if left or note.line then
		notes.counts[kind] = notes.counts[kind] + 1
		notes[#notes + 1] = {
			box = left or box, clipped = note.clipped or not left, alpha = alpha and alpha * note.alpha or nil,
			line = note.line, of = note.of, image = note.image, quad = note.quad, shape = note.shape,
			frame = note.frame or frame,
		}
	end
end

---@param source table A canvas or a Text object.
---@param with_shapes boolean
---@param ... any
function surfaces.note_all(source, with_shapes, ...)
	local has_quad = surfaces.is((...), "Quad")
	local x, y, width, height = 0, 0, math.huge, math.huge
	if has_quad then
		x, y, width, height = (...):getViewport()
	elseif source:typeOf("Canvas") then
		width, height = source:getDimensions()
	else
		x, y = -1e9, -1e9
	end

	local copies = {}
	for _, note in ipairs(source ~= target() and on[source] or {}) do
		local box = (note.line or with_shapes) and surfaces.cut(note.box, x, y, width, height)
		if box or note.line and not has_quad then
			local shift_x, shift_y, at = has_quad and x or 0, has_quad and y or 0, box or note.box
			-- Each drawing of a text is a text of its own.
			local of = note.of and (copies[note.of] or { text = note.of.text, lines = note.of.lines })
			copies[note.of or copies] = of
			local copy = { box = { at[1] - shift_x, at[2] - shift_y, at[3] - shift_x, at[4] - shift_y }, of = of }
			copy.clipped = note.clipped or not box
			surfaces.note(setmetatable(copy, { __index = note }), true, select(has_quad and 2 or 1, ...))
		end
	end
end

patch("graphics", function(module)
	graphics = module
	surfaces.watch(graphics, "clear", function(colour, _, _, alpha)
		if colour == false or graphics.getScissor() then
			return
		end
		local surface = target()
		on[surface] = nil
		alpha = type(colour) == "table" and colour[4] or alpha
		if surface ~= SCREEN and colour and (alpha or 1) >= 1 then
			local notes = notes_for("other")
			notes[1] = { box = { 0, 0, surface:getDimensions() }, alpha = 1 }
		end
	end)

	local stencil = graphics.stencil
	function graphics.stencil(...)
		surfaces.is_stencilling = true
		stencil(...)
		surfaces.is_stencilling = false
	end
end)

function surfaces.end_frame()
	surfaces.shapes_in_frame = 0
	shown, on[SCREEN], frame = on[SCREEN] or {}, nil, frame + 1
end

---@param note love.Note
---@return boolean
function surfaces.is_of_last_frame(note)
	return note.frame == frame - 1
end

--- What the last frame drew, and how many pieces of text were too many to note.
---@return love.Note[], integer?
function surfaces.shown()
	return shown, shown.dropped
end

return surfaces
