-- Notes each line of text that the game draws.

local import = ...
local patch, surfaces = import("patch"), import("surfaces")

local MAX_BYTES = 2000
local MAX_LINES = 2000

local is, on, watch = surfaces.is, surfaces.on, surfaces.watch
local graphics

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

---@param font table
---@param value any
---@param limit? number
---@param align? string
---@return love.Note[]
local function lines_of(font, value, limit, align)
	local text = plain(value)
	local _, lines = font:getWrap(text, limit or 1e9)
	local notes, of, height = {}, { text = text:sub(1, MAX_BYTES), lines = 0 }, font:getHeight()
	for index = 1, math.min(#lines, MAX_LINES) do
		local line = #lines > 1 and lines[index]:gsub(" +$", "") or lines[index]
		local width, top = font:getWidth(line), (index - 1) * height * font:getLineHeight()
		local slack = limit and limit - width or 0
		local left = align == "center" and slack / 2 or align == "right" and slack or 0
		if line ~= "" then
			notes[#notes + 1] = { line = line:sub(1, MAX_BYTES), of = of, box = { left, top, left + width, top + height } }
		end
	end
	of.lines = #notes
	return notes
end

---@param notes love.Note[]
---@param ... any
local function note_each(notes, ...)
	for _, note in ipairs(notes) do
		surfaces.note(note, false, ...)
	end
end

---@param value any
---@param font any A Font, or else the first of the further arguments.
---@param ... any
local function note_print(value, font, ...)
	if not is(font, "Font") then
		return note_print(value, graphics.getFont(), font, ...)
	end
	note_each(lines_of(font, value), ...)
end

---@param value any
---@param font any As for note_print.
---@param ... any
local function note_printf(value, font, ...)
	if not is(font, "Font") then
		return note_printf(value, graphics.getFont(), font, ...)
	elseif is((...), "Transform") then
		return note_each(lines_of(font, value, select(2, ...)), (...))
	end
	local x, y, limit, align = ...
	note_each(lines_of(font, value, limit, align), x, y, select(5, ...))
end

---@param x number
---@param y number
---@return number, number
local function unmoved(x, y)
	return x, y
end

---@param methods table Shared by all Text objects.
local function watch_text_objects(methods)
	---@param object table
	---@param value any
	---@param limit? number
	---@param align? string
	---@param ... any
	local function add(object, value, limit, align, ...)
		for _, note in ipairs(lines_of(object:getFont(), value, limit, align)) do
			note.box = surfaces.moved(note.box, unmoved, ...)
			on[object][math.min(#on[object] + 1, MAX_LINES)] = note
		end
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
	watch_text_objects(debug.getregistry().Text)
end)

return {}
