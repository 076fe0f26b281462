-- Tools for entities: mobs, carts and dropped items.

local import = ...
local json, refusal, schema = import("gabp/json"), import("gabp/refusal"), import("gabp/schema")
local arguments, map = import("testing/arguments"), import("map")

local MAX_LISTED = 500

local text, number = { type = "string" }, { type = "number" }
local described =
	schema.open({ id = number, name = text, x = number, y = number, z = number, hp = number, item = text })

--- The entities that `wanted` accepts, in the order of their ids.
---@param wanted fun(entity: table, position: luanti.Position): boolean
---@return table[]
local function find(wanted)
	local found = json.array()
	for id, entity in pairs(core.luaentities) do
		local position = not entity.object:is_player() and entity.object:get_pos()
		if position and wanted(entity, position) then
			local at = vector.divide(vector.round(vector.multiply(position, 10)), 10)
			local item = entity.name == "__builtin:item" and entity.itemstring or nil
			local hp = entity.object:get_hp()
			table.insert(found, { id = id, name = entity.name, x = at.x, y = at.y, z = at.z, hp = hp, item = item })
		end
	end
	table.sort(found, function(a, b)
		return a.id < b.id
	end)
	return found
end

---@type gabp.Tool[]
return {
	{
		name = "entities/list",
		title = "List entities",
		description = "Lists the active entities, such as mobs and dropped items: all, or those near a position.",
		tags = { "read-only" },
		input = arguments.with_position({
			radius = { type = "number", minimum = 0, maximum = 1000, default = 10 },
			name = { type = "string", maxLength = 200 },
		}),
		output = schema.open({ total = number, entities = schema.list(described) }),
		run = function(given)
			local centre = arguments.position(given)
			local found = find(function(entity, position)
				return (given.name or entity.name) == entity.name
					and (not centre or vector.distance(centre, position) <= (given.radius or 10))
			end)
			return { total = #found, entities = json.array({ unpack(found, 1, math.min(#found, MAX_LISTED)) }) }
		end,
	},
	{
		name = "entity/spawn",
		title = "Spawn an entity",
		description = "Adds an entity, or drops an item. Build a floor first, or it will fall out of the active area.",
		input = arguments.with_position({ name = { type = "string", maxLength = 200 } }, { "x", "y", "z", "name" }),
		output = described,
		run = function(given)
			local position, name = arguments.position(given), given.name
			if name == "gabp:player" or not core.registered_entities[name] and not ItemStack(name):is_known() then
				local advice = map.suggest(name, core.registered_entities, 'Names look like "boats:boat".')
				refusal.raise("bad_params", 'There is no entity or item "%s". %s', name, advice)
			end

			return map.when_loaded(position, position, function()
				local object = (core.registered_entities[name] and core.add_entity or core.add_item)(position, name)
				return find(function(entity)
					return entity.object == object
				end)[1] or refusal.raise("failed", "%s was removed as soon as it was added.", name)
			end)
		end,
	},
	{
		name = "entity/remove",
		title = "Remove an entity",
		description = "Removes an entity without killing it.",
		input = schema.object({ entity = { type = "integer", minimum = 1, maximum = 65535 } }, { "entity" }),
		output = schema.open({ id = number }),
		run = function(given)
			arguments.entity(given.entity):remove()
			return { id = given.entity }
		end,
	},
}
