-- Makes any Lua value fit for JSON. What is left out is named in its place, such as "<cycle>".

local import = ...
local json = import("gabp/json")

local values = {}

local MAX_DEPTH = 24
local BYTES_PER_VALUE = 100
local LONGEST_SPARSE_LIST = 10

---@class gabp.Copy
---@field source table
---@field target table
---@field depth integer
---@field parent? gabp.Copy

--- A table's keys, how many it has, and whether it is a list. No metamethod runs.
---@param source table
---@param most integer
---@return any[], integer, boolean
local function keys_of(source, most)
	local count, highest = 0, 0
	for key in next, source do
		count = count + 1
		highest = type(key) == "number" and key >= 1 and key % 1 == 0 and math.max(highest, key) or math.huge
	end

	-- A list may have holes. Numbers that lie far apart are ids, and stay keys.
	local is_list = highest <= math.max(2 * count, rawget(source, 1) ~= nil and LONGEST_SPARSE_LIST or 0)
		and (count > 0 or getmetatable(source) == getmetatable(json.array()))
	count = is_list and highest or count

	local keys, key = {}, nil
	for index = 1, math.min(count, most) do
		key = is_list and index or next(source, key)
		keys[index] = key
	end
	return keys, count, is_list
end

---@param value any
---@return string
local function name_of(value)
	local kind = type(value)
	if kind == "string" or kind == "number" or kind == "boolean" then
		return tostring(value)
	end
	-- Addresses differ from run to run, and would spoil deltas and comparisons.
	local named, name = pcall(tostring, value)
	return "<" .. (named and tostring(name):gsub(":? 0?x?%x%x%x%x%x%x+$", "") or kind) .. ">"
end

---@param copy? gabp.Copy
---@param source table
---@return boolean
local function is_inside(copy, source)
	return copy ~= nil and (rawequal(copy.source, source) or is_inside(copy.parent, source))
end

--- Copies level by level, so that one huge member does not crowd out its neighbours.
---@param root any
---@param most integer How many values to keep.
---@return any copy
---@return boolean truncated
function values.plain(root, most)
	local queue, truncated, bytes = {}, false, most * BYTES_PER_VALUE

	---@param text string
	---@return string
	local function shorten(text)
		local room = math.max(bytes, BYTES_PER_VALUE)
		bytes = bytes - #text
		if #text <= room then
			return text
		end
		truncated = true
		return ("%s<%d more bytes>"):format(text:sub(1, room), #text - room)
	end

	---@param value any
	---@param parent? gabp.Copy
	---@return any
	local function convert(value, parent)
		local kind, depth = type(value), parent and parent.depth + 1 or 0
		if kind == "nil" or rawequal(value, json.null) then
			return json.null
		elseif kind == "boolean" or (kind == "number" and math.abs(value) < math.huge) then
			return value
		elseif kind ~= "table" then
			return shorten(name_of(value))
		elseif is_inside(parent, value) then
			return "<cycle>"
		elseif depth > MAX_DEPTH then
			truncated = true
			return "<too deep>"
		end
		queue[#queue + 1] = { source = value, target = {}, depth = depth, parent = parent }
		return queue[#queue].target
	end

	local result = convert(root)
	for _, copy in ipairs(queue) do
		local keys, count, is_list = keys_of(copy.source, most)
		local target = is_list and json.array(copy.target) or copy.target
		most = most - #keys
		for index, key in ipairs(keys) do
			local name = is_list and index or shorten(name_of(key))
			if not is_list and (target[name] ~= nil or name:sub(1, 1) == "<") then
				name = name .. index
			end
			target[name] = convert(rawget(copy.source, key), copy)
		end
		if count > #keys then
			truncated = true
			target[is_list and #keys + 1 or "<more>"] = ("<%d more>"):format(count - #keys)
		end
	end
	return result, truncated
end

return values
