-- Notes the text that the game draws, and follows it from a canvas to the screen.

local import = ...
local patch = import("patch")

local MAX_ITEMS = 2000
local MAX_BYTES = 2000

---@class love.Text
---@field text string
---@field box number[] Left, top, right and bottom, in the units of what it is drawn on.

local texts = {}

local SCREEN = {}
--- What is on the screen, each canvas and each Text object.
---@type table<any, love.Text[]|{ frame: integer, dropped: integer? }>
local on = setmetatable({}, { __mode = "k" })
local shown, frame = {}, 0
local graphics, scratch

---@param value any A string, a number, or colours and strings by turns.
---@return string
local function plain(value)
	if type(value) ~= "table" then
		return tostring(value)
	end
	local parts = {}
	for _, part in ipairs(value) do
		parts[#parts + 1] = type(part) ~= "table" and part or nil
	end
	return table.concat(parts)
end

---@param value any
---@param name string
---@return boolean
local function is(value, name)
	return type(value) == "userdata" and value:typeOf(name)
end

--- Where a box ends up when it is drawn with these arguments.
---@param box number[]
---@param place fun(x: number, y: number): number, number
---@param x? any A number or a Transform.
---@param y? number
---@param ... number Angle, scale, origin and shear.
---@return number[]
local function moved(box, place, x, y, ...)
	scratch = scratch or require("love.math").newTransform()
	local transform = is(x, "Transform") and x or scratch:setTransformation(x or 0, y or 0, ...)
	local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
	for corner = 0, 3 do
		local at_x, at_y = place(transform:transformPoint(box[corner < 2 and 1 or 3], box[corner % 2 * 2 + 2]))
		left, top = math.min(left, at_x), math.min(top, at_y)
		right, bottom = math.max(right, at_x), math.max(bottom, at_y)
	end
	return { left, top, right, bottom }
end

---@param font table
---@param text string
---@param limit? number
---@param align? string
---@return number[]
local function measure(font, text, limit, align)
	local width, lines = font:getWrap(text, limit or 1e9)
	local slack = limit and limit - width or 0
	local left = align == "center" and slack / 2 or align == "right" and slack or 0
	return { left, 0, left + width, font:getHeight() * (1 + (#lines - 1) * font:getLineHeight()) }
end

---@return any
local function target()
	local canvas = graphics.getCanvas()
	while type(canvas) == "table" do
		canvas = canvas[1]
	end
	return canvas or SCREEN
end

--- A canvas keeps its text from frame to frame, until it is cleared or written on again.
---@param text string
---@param box number[]
---@param ... any
local function note(text, box, ...)
	local surface = target()
	if not on[surface] or on[surface].frame ~= frame then
		on[surface] = { frame = frame }
	end
	local items = on[surface]
	if #items >= MAX_ITEMS then
		items.dropped = (items.dropped or 0) + 1
	elseif select(4, graphics.getColor()) > 0 then
		items[#items + 1] = { text = text:sub(1, MAX_BYTES), box = moved(box, graphics.transformPoint, ...) }
	end
end

---@param value any
---@param font any A Font, or else the first of the further arguments.
---@param ... any
local function note_print(value, font, ...)
	if not is(font, "Font") then
		return note_print(value, graphics.getFont(), font, ...)
	end
	note(plain(value), measure(font, plain(value)), ...)
end

---@param value any
---@param font any As for note_print.
---@param ... any
local function note_printf(value, font, ...)
	if not is(font, "Font") then
		return note_printf(value, graphics.getFont(), font, ...)
	elseif is((...), "Transform") then
		return note(plain(value), measure(font, plain(value), select(2, ...)), (...))
	end
	local x, y, limit, align = ...
	note(plain(value), measure(font, plain(value), limit, align), x, y, select(5, ...))
end

---@param source table A canvas or a Text object.
---@param ... any
local function note_draw(source, ...)
	for _, item in ipairs(on[source]) do
		if not is((...), "Quad") then
			note(item.text, item.box, ...)
		else
			local x, y, width, height = (...):getViewport()
			local left, top, right, bottom = unpack(item.box)
			if right > x and left < x + width and bottom > y and top < y + height then
				note(item.text, { left - x, top - y, right - x, bottom - y }, select(2, ...))
			end
		end
	end
end

--- Calls `watcher` before the real function, which is left to complain about bad arguments.
---@param owner table
---@param name string
---@param watcher function
local function watch(owner, name, watcher)
	local real = owner[name]
	owner[name] = function(...)
		pcall(watcher, ...)
		return real(...)
	end
end

---@param methods table Shared by all Text objects.
local function watch_text_objects(methods)
	---@param object table
	---@param value any
	---@param limit? number
	---@param align? string
	---@param ... any
	local function add(object, value, limit, align, ...)
		local box = measure(object:getFont(), plain(value), limit, align)
		local item = { text = plain(value), box = moved(box, function(x, y)
			return x, y
		end, ...) }
		on[object][math.min(#on[object] + 1, MAX_ITEMS)] = item
	end
	---@param object table
	---@param value? any
	---@param limit? number
	---@param align? string
	local function set(object, value, limit, align)
		on[object] = {}
		return value and add(object, value, limit, align)
	end

	watch(methods, "addf", add)
	watch(methods, "add", function(object, value, ...)
		add(object, value, nil, nil, ...)
	end)
	for _, name in ipairs({ "set", "setf", "clear" }) do
		watch(methods, name, set)
	end

	local new_text = graphics.newText
	function graphics.newText(font, value)
		local object = new_text(font, value)
		pcall(set, object, value)
		return object
	end
end

patch("graphics", function(module)
	graphics = module
	watch(graphics, "print", note_print)
	watch(graphics, "printf", note_printf)
	watch(graphics, "clear", function(colour)
		if colour ~= false then
			on[target()] = nil
		end
	end)
	watch_text_objects(debug.getregistry().Text)

	local draw = graphics.draw
	function graphics.draw(source, ...)
		if on[source] and source ~= target() then
			pcall(note_draw, source, ...)
		end
		return draw(source, ...)
	end
end)

function texts.end_frame()
	shown, on[SCREEN], frame = on[SCREEN] or {}, nil, frame + 1
end

--- The text of the last frame that was drawn, and how many pieces were too many to note.
---@return love.Text[], integer?
function texts.shown()
	return shown, shown.dropped
end

return texts
