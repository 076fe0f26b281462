-- Arguments that several tools share.

local import = ...
local refusal, schema, map = import("gabp/refusal"), import("gabp/schema"), import("map")

local arguments = {}

local coordinate = { type = "integer", minimum = -31000, maximum = 31000 }

arguments.PLAYER = { type = "string", minLength = 1, maxLength = 19, default = "agent" }
arguments.ITEM = { type = "string", maxLength = 2000, description = 'Such as "default:torch" or "default:dirt 5"' }
arguments.XYZ = { "x", "y", "z" }

--- A schema with x, y and z beside these properties.
---@param properties table<string, gabp.Schema>
---@param required? string[]
---@return gabp.Schema
function arguments.with_position(properties, required)
	properties.x, properties.y, properties.z = coordinate, coordinate, coordinate
	return schema.object(properties, required)
end

---@param given table
---@return luanti.Position?
function arguments.position(given)
	if given.x and given.y and given.z then
		return vector.new(given.x, given.y, given.z)
	elseif given.x or given.y or given.z then
		refusal.raise("bad_params", "Give all of x, y and z, or none.")
	end
end

---@param text string
---@return table ItemStack
function arguments.stack(text)
	local stack = ItemStack(text)
	if not stack:is_known() then
		local advice = map.suggest(stack:get_name(), core.registered_items, 'Names look like "default:stick".')
		refusal.raise("bad_params", 'There is no item "%s". %s', stack:get_name(), advice)
	end
	return stack
end

--- The engine keeps fields as text, numbers too.
---@param fields table<string, any>
---@return table<string, string>
function arguments.texts(fields)
	local texts = {}
	for key, value in pairs(fields) do
		if type(value) == "table" then
			refusal.raise("bad_params", "arguments.fields.%s must be text or a number.", key)
		end
		texts[key] = tostring(value)
	end
	return texts
end

---@param id integer
---@return table ObjectRef
function arguments.entity(id)
	local entity = core.luaentities[id]
	if not entity or not entity.object:get_pos() or entity.object:is_player() then
		refusal.raise("bad_params", "There is no entity %d. Call entities/list.", id)
	end
	return entity.object
end

return arguments
