-- The little of JSON Schema that the tools use. One schema both describes and checks their arguments.

local import = ...
local json, refusal = import("gabp/json"), import("gabp/refusal")

local schema = {}

---@alias gabp.Schema table<string, any>

---@param properties table<string, gabp.Schema>
---@param required? string[]
---@return gabp.Schema
function schema.object(properties, required)
	return { type = "object", properties = properties, required = required, additionalProperties = false }
end

--- For a result, or for params that a later GABP may add to.
---@param properties table<string, gabp.Schema>
---@param required? string[]
---@return gabp.Schema
function schema.open(properties, required)
	return { type = "object", properties = properties, required = required }
end

---@param items gabp.Schema
---@return gabp.Schema
function schema.list(items)
	return { type = "array", items = items }
end

---@param value any
---@param name any
---@return boolean
local function is_type(value, name)
	if type(name) ~= "string" then
		return true
	elseif name == "object" then
		return json.is_object(value)
	elseif name == "array" then
		return json.is_array(value)
	elseif name == "integer" then
		return type(value) == "number" and value % 1 == 0
	end
	return type(value) == name
end

---@param holds boolean
---@param message string
---@param ... any
local function demand(holds, message, ...)
	if not holds then
		refusal.raise("bad_params", message, ...)
	end
end

---@param rule gabp.Schema
---@param object table
---@param path string
local function check_members(rule, object, path)
	for _, key in ipairs(json.keys(object)) do
		if rule.properties[key] then
			schema.check(rule.properties[key], object[key], path .. "." .. key)
		elseif rule.additionalProperties == false then
			local known = next(rule.properties) and table.concat(json.keys(rule.properties), ", ") or "none"
			refusal.raise("bad_params", "%s.%s is unknown. Accepted keys: %s.", path, key, known)
		end
	end

	for _, key in ipairs(rule.required or {}) do
		demand(object[key] ~= nil, "%s.%s is required.", path, key)
	end
end

---@param choices any[]
---@param value any
---@param path string
local function check_choice(choices, value, path)
	for _, choice in ipairs(choices) do
		if choice == value then
			return
		end
	end
	refusal.raise("bad_params", "%s must be one of %s.", path, json.encode(choices))
end

--- Raises a refusal that names the first thing wrong with the value.
---@param rule gabp.Schema
---@param value any
---@param path string
function schema.check(rule, value, path)
	demand(is_type(value, rule.type), "%s must be of type %s.", path, rule.type)

	if rule.enum then
		check_choice(rule.enum, value, path)
	elseif type(value) == "number" then
		local low, high = rule.minimum or -math.huge, rule.maximum or math.huge
		demand(value >= low and value <= high, "%s must be from %.14g to %.14g.", path, low, high)
	elseif type(value) == "string" then
		local _, characters = value:gsub("[^\128-\191]", "")
		local least, most = rule.minLength or 0, rule.maxLength or characters
		demand(characters >= least, "%s must have a length of at least %d.", path, least)
		demand(characters <= most, "%s must be at most %d characters long.", path, most)
	elseif json.is_array(value) then
		demand(#value <= (rule.maxItems or #value), "%s must have at most %d items.", path, rule.maxItems)
		for index, item in ipairs(value) do
			schema.check(rule.items or {}, item, ("%s[%d]"):format(path, index - 1))
		end
	elseif rule.properties and json.is_object(value) then
		check_members(rule, value, path)
	end
end

return schema
