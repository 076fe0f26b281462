-- The little of JSON Schema that the tools use. One schema both describes and checks their arguments.

local import = ...
local json, refusal = import("json"), import("refusal")

local schema = {}

function schema.object(properties, required)
	return { type = "object", properties = properties, required = required, additionalProperties = false }
end

--- For a result, or for params that a later GABP may add to.
function schema.open(properties, required)
	return { type = "object", properties = properties, required = required }
end

function schema.list(items)
	return { type = "array", items = items }
end

local function is_type(value, name)
	if name == "object" then
		return json.is_object(value)
	elseif name == "array" then
		return json.is_array(value)
	elseif name == "integer" then
		return type(value) == "number" and value % 1 == 0
	end
	return type(value) == name
end

local function demand(holds, message, ...)
	if not holds then
		refusal.raise("bad_params", message, ...)
	end
end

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

--- Raises a refusal that names the first thing wrong with the value.
function schema.check(rule, value, path)
	demand(is_type(value, rule.type), "%s must be of type %s.", path, rule.type)

	if rule.minimum then
		local within = value >= rule.minimum and value <= rule.maximum
		demand(within, "%s must be from %d to %d.", path, rule.minimum, rule.maximum)
	elseif rule.maxLength then
		local _, characters = value:gsub("[^\128-\191]", "")
		demand(characters <= rule.maxLength, "%s must be at most %d characters long.", path, rule.maxLength)
	elseif rule.items then
		for index, item in ipairs(value) do
			schema.check(rule.items, item, ("%s[%d]"):format(path, index - 1))
		end
	elseif rule.properties then
		check_members(rule, value, path)
	end
end

return schema
