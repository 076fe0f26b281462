-- Reads a formspec as far as a player can use it.

local import = ...
local json = import("gabp/json")

local formspec = {}

--- For each kind of button, which of its arguments is its name. The label is the next.
local BUTTONS = {
	button = 3, button_exit = 3, button_url = 3, button_url_exit = 3,
	image_button = 4, image_button_exit = 4, item_image_button = 4,
}

---@param text string
---@param separator string
---@return string[]
local function split(text, separator)
	local parts, start, at = {}, 1, 1
	while true do
		at = text:find("[\\%" .. separator .. "]", at)
		if not at then
			parts[#parts + 1] = text:sub(start)
			return parts
		elseif text:sub(at, at) == separator then
			parts[#parts + 1], start = text:sub(start, at - 1), at + 1
		end
		at = at + (text:sub(at, at) == separator and 1 or 2)
	end
end

---@param text? string
---@return string
local function plain(text)
	return ((text or ""):gsub("\\(.)", "%1"))
end

---@param text? string
---@return string[]
local function options_of(text)
	local options = json.array()
	for index, option in ipairs(text and text ~= "" and split(text, ",") or {}) do
		options[index] = plain(option)
	end
	return options
end

--- Each gives a field, with the `value` that a client would send unasked, if it sends one.
---@type table<string, fun(args: string[]): table>
local FIELDS = {
	field = function(args)
		local first = #args >= 5 and 3 or 1
		return { name = args[first], label = plain(args[first + 1]), value = plain(args[first + 2]) }
	end,
	pwdfield = function(args)
		return { name = args[3], label = plain(args[4]), value = "" }
	end,
	checkbox = function(args)
		return { name = args[2], label = plain(args[3]), checked = core.is_yes(args[4]) }
	end,
	dropdown = function(args)
		local options, selected = options_of(args[4]), tonumber(args[5]) or 0
		local value = core.is_yes(args[6]) and options[selected] and tostring(selected) or options[selected]
		return { name = args[3], options = options, value = value }
	end,
	textlist = function(args)
		return { name = args[3], options = options_of(args[4]), selected = tonumber(args[5]) }
	end,
	tabheader = function(args)
		local first = #args >= 7 and 3 or 2
		return { name = args[first], options = options_of(args[first + 1]), selected = tonumber(args[first + 2]) }
	end,
	scrollbar = function(args)
		return { name = args[4], value = "VAL:" .. (tonumber(args[5]) or 0) }
	end,
	hypertext = function(args)
		return { name = args[3], label = plain(args[4]) }
	end,
	animated_image = function(args)
		return { name = args[3], value = args[7] or "1" }
	end,
}
FIELDS.textarea, FIELDS.table = FIELDS.field, FIELDS.textlist

---@class luanti.Form
---@field buttons { name: string, label: string, closes: boolean? }[]
---@field fields { name: string, type: string, value: string?, staysOpen: boolean? }[]
---@field lists { inventory: string, list: string }[]
---@field labels string[]

---@param text string Without translation marks.
---@return luanti.Form
function formspec.read(text)
	local form = { buttons = json.array(), fields = json.array(), lists = json.array(), labels = json.array() }
	local has_size, stays_open = false, {}
	for _, element in ipairs(split(text, "]")) do
		local kind, rest = element:match("^%s*([%w_]+)%s*%[(.*)")
		local args = split(rest or "", ";")
		local field = FIELDS[kind] and FIELDS[kind](args)
		has_size = has_size or kind == "size"

		if BUTTONS[kind] and (args[BUTTONS[kind]] or "") ~= "" then
			local name, label = args[BUTTONS[kind]], plain(args[BUTTONS[kind] + 1])
			table.insert(form.buttons, { name = plain(name), label = label, closes = kind:find("_exit$") and true })
		elseif field and (field.name or "") ~= "" then
			field.name, field.type = plain(field.name), kind
			table.insert(form.fields, field)
		elseif field or kind == "label" or kind == "vertlabel" then
			local label = field and ((field.label or "") .. " " .. (kind == "textarea" and field.value or ""))
				or plain(args[#args])
			form.labels[#form.labels + 1] = label:trim() ~= "" and label:trim() or nil
		elseif kind == "list" then
			table.insert(form.lists, { inventory = plain(args[1]), list = plain(args[2]) })
		elseif kind == "field_close_on_enter" then
			stays_open[plain(args[1])] = not core.is_yes(args[2]) or nil
		end
	end

	for _, field in ipairs(form.fields) do
		field.staysOpen = stays_open[field.name]
	end
	-- The client gives a form with no size a button of its own.
	if not has_size and form.fields[1] then
		table.insert(form.buttons, { name = "quit", label = "Proceed", closes = true })
	end
	return form
end

return formspec
