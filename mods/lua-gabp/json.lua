-- LÖVE has no JSON, and Luanti's will not do: write_json cannot write {}, [] or an integer,
-- and parse_json logs input that it cannot read, which may hold the token.

local json = {}

local MAX_DEPTH = 32
local ARRAY = {}

--- Stands for null in what is encoded, since a table cannot hold nil.
json.null = {}

--- Marks a table as an array. Only an empty one needs it.
---@param items? table
---@return table
function json.array(items)
	return setmetatable(items or {}, ARRAY)
end

---@param value any
---@return boolean
function json.is_array(value)
	return type(value) == "table" and (getmetatable(value) == ARRAY or value[1] ~= nil)
end

---@param value any
---@return boolean
function json.is_object(value)
	return type(value) == "table" and not json.is_array(value)
end

---@param object table<string, any>
---@return string[] sorted
function json.keys(object)
	local keys = json.array()
	for key in pairs(object) do
		keys[#keys + 1] = key
	end
	table.sort(keys)
	return keys
end

---@param character string
---@return string
local function escape(character)
	-- In some locales %c also matches bytes of UTF-8, which must stay as they are.
	return character:byte() < 128 and ("\\u%04x"):format(character:byte()) or character
end

---@param number number
---@return string
local function encode_number(number)
	local short = ("%.14g"):format(number)
	return tonumber(short) == number and short or ("%.17g"):format(number)
end

--- Takes only what JSON can hold. `values.plain` makes anything else so.
---@param value any
---@return string
function json.encode(value)
	local kind = type(value)
	if value == nil or value == json.null then
		return "null"
	elseif kind == "string" then
		return '"' .. value:gsub('[%c"\\]', escape) .. '"'
	elseif kind == "number" then
		return math.abs(value) < math.huge and encode_number(value) or "null"
	elseif kind == "boolean" then
		return tostring(value)
	end

	local parts = {}
	if json.is_array(value) then
		for index, item in ipairs(value) do
			parts[index] = json.encode(item)
		end
		return "[" .. table.concat(parts, ",") .. "]"
	end

	for index, key in ipairs(json.keys(value)) do
		parts[index] = json.encode(key) .. ":" .. json.encode(value[key])
	end
	return "{" .. table.concat(parts, ",") .. "}"
end

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\", ["/"] = "/" }
local LEAD_BYTES = { 0xC0, 0xE0, 0xF0 }

---@param code integer
---@return string
local function utf8_char(code)
	if code < 0x80 then
		return string.char(code)
	end

	local trailing = code < 0x800 and 1 or code < 0x10000 and 2 or 3
	local tail = ""
	for _ = 1, trailing do
		tail = string.char(0x80 + code % 64) .. tail
		code = math.floor(code / 64)
	end
	return string.char(LEAD_BYTES[trailing] + code) .. tail
end

-- Each reader takes the text and a position, and returns a value and the position after it.

---@param text string
---@param at integer
---@return string, integer
local function read_escape(text, at)
	local digits = text:match("^u(%x%x%x%x)", at)
	if not digits then
		return assert(ESCAPES[text:sub(at, at)]), at + 1
	end

	local code = tonumber(digits, 16)
	if code < 0xD800 or code > 0xDFFF then
		return utf8_char(code), at + 5
	end

	local low = code < 0xDC00 and text:match("^\\u([dD][c-fC-F]%x%x)", at + 5)
	if not low then
		return utf8_char(0xFFFD), at + 5
	end
	return utf8_char(0x10000 + (code - 0xD800) * 0x400 + tonumber(low, 16) - 0xDC00), at + 11
end

---@param text string
---@param at integer
---@return string, integer
local function read_string(text, at)
	local parts = {}
	while true do
		local stop = assert(text:find('["\\]', at))
		parts[#parts + 1] = text:sub(at, stop - 1)
		if text:sub(stop, stop) == '"' then
			return table.concat(parts), stop + 1
		end
		parts[#parts + 1], at = read_escape(text, stop + 1)
	end
end

---@param text string
---@param at integer
---@return string, integer
local function read_mark(text, at)
	return text:match("^%s*(.?)()", at)
end

---@param text string
---@param at integer
---@param closer string
---@param read_member fun(at: integer): integer
---@return integer
local function read_members(text, at, closer, read_member)
	local mark, after = read_mark(text, at)
	while mark ~= closer do
		mark, after = read_mark(text, read_member(at))
		assert(mark == "," or mark == closer)
		at = after
	end
	return after
end

---@param text string
---@param at integer
---@param depth integer
---@return any, integer
local function read_value(text, at, depth)
	assert(depth <= MAX_DEPTH)
	local mark, after = read_mark(text, at)

	if mark == '"' then
		return read_string(text, after)
	elseif mark == "[" then
		local items = json.array()
		return items, read_members(text, after, "]", function(from)
			local item, stop = read_value(text, from, depth + 1)
			-- A nil would leave a hole, so a null item reads as false.
			items[#items + 1] = item or false
			return stop
		end)
	elseif mark == "{" then
		local object = {}
		return object, read_members(text, after, "}", function(from)
			local key, stop = read_string(text, assert(text:match('^%s*"()', from)))
			object[key], stop = read_value(text, assert(text:match("^%s*:()", stop)), depth + 1)
			return stop
		end)
	end

	local word, stop = text:match("^%s*([%w.+-]+)()", at)
	if word == "null" then
		return nil, stop
	elseif word == "true" or word == "false" then
		return word == "true", stop
	end
	return assert(tonumber(word:match("^%-?%d[%d.eE+-]*$"))), stop
end

--- Returns whether the text is JSON, and its value. A null member is left out.
---@param text string
---@return boolean, any
function json.decode(text)
	local ok, value, stop = pcall(read_value, text, 1, 0)
	if not ok or text:find("%S", stop) then
		return false
	end
	return true, value
end

return json
