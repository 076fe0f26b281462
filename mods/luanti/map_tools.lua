-- Tools that read and build.

local import = ...
local json, schema = import("gabp/json"), import("gabp/schema")
local events, map, state = import("events"), import("map"), import("state")

local coordinate = { type = "integer", minimum = -31000, maximum = 31000 }
local corner = schema.object({ x = coordinate, y = coordinate, z = coordinate }, { "x", "y", "z" })
local node_name = { type = "string", maxLength = 200, description = 'Such as "default:stone"; "air" clears' }
local param2 = { type = "integer", minimum = 0, maximum = 255, description = "Rotation or colour; 0 by default" }
local text, integer = { type = "string" }, { type = "integer" }

---@param position luanti.Position
---@return table
local function read_node(position)
	local node = core.get_node(position)
	return { x = position.x, y = position.y, z = position.z, name = node.name, param2 = node.param2 }
end

---@type gabp.Tool
local get_node = {
	name = "node/get",
	title = "Read a node",
	description = "Reads the node (block) at a position. Y is up.",
	tags = { "read-only" },
	input = corner,
	output = schema.open({ x = integer, y = integer, z = integer, name = text, param2 = integer }),
	run = function(position)
		return map.when_loaded(position, position, function()
			return read_node(position)
		end)
	end,
}

---@type gabp.Tool
local set_node = {
	name = "node/set",
	title = "Set a node",
	description = "Places or removes one node (block), and reads it back.",
	input = schema.object(
		{ x = coordinate, y = coordinate, z = coordinate, name = node_name, param2 = param2 },
		{ "x", "y", "z", "name" }
	),
	output = schema.open({ x = integer, y = integer, z = integer, name = text, param2 = integer, previous = text }),
	run = function(arguments)
		local position, name = map.position(arguments), map.node_name(arguments.name)

		return map.when_loaded(position, position, function()
			local before = core.get_node(position)
			core.set_node(position, { name = name, param2 = arguments.param2 })

			local result = read_node(position)
			result.previous = before.name
			if result.name ~= before.name or result.param2 ~= before.param2 then
				state.record_node("agent", position, result.name, before.name)
			end
			return result
		end)
	end,
}

---@type gabp.Tool
local get_area = {
	name = "area/get",
	title = "Read an area",
	description = ("Counts the nodes of each kind in a box of up to %d, and can list them."):format(map.MAX_NODES),
	tags = { "read-only" },
	input = schema.object({
		from = corner,
		to = corner,
		list = { type = "boolean", description = 'Also list every node but air, with the id "x,y,z"' },
	}, { "from", "to" }),
	output = schema.open({
		volume = integer,
		counts = { type = "object" },
		nodes = schema.list(schema.open({ id = text, name = text })),
	}),
	run = function(arguments)
		local low, high, volume = map.box(arguments.from, arguments.to)

		return map.when_loaded(low, high, function()
			local counts, nodes = {}, arguments.list and json.array() or nil
			map.each(low, high, function(position, node)
				counts[node.name] = (counts[node.name] or 0) + 1
				if nodes and node.name ~= "air" then
					local id = ("%d,%d,%d"):format(position.x, position.y, position.z)
					table.insert(nodes, { id = id, name = node.name })
				end
			end)
			return { volume = volume, counts = counts, nodes = nodes }
		end)
	end,
}

---@type gabp.Tool
local set_area = {
	name = "area/set",
	title = "Fill an area",
	description = ("Fills a box of up to %d nodes with one kind, to build a wall or floor or to clear ground."):format(
		map.MAX_NODES
	),
	input = schema.object({ from = corner, to = corner, name = node_name, param2 = param2 }, { "from", "to", "name" }),
	output = schema.open({ name = text, volume = integer, changed = integer }),
	run = function(arguments)
		local low, high, volume = map.box(arguments.from, arguments.to)
		local wanted = { name = map.node_name(arguments.name), param2 = arguments.param2 or 0 }

		return map.when_loaded(low, high, function()
			local different = {}
			map.each(low, high, function(position, node)
				if node.name ~= wanted.name or node.param2 ~= wanted.param2 then
					table.insert(different, position)
				end
			end)

			if #different > 0 then
				core.bulk_set_node(different, wanted)
				state.record(wanted.name, #different)
				events.emit("area/changed", "agent", {
					from = map.position(low),
					to = map.position(high),
					name = wanted.name,
					changed = #different,
				})
			end
			return { name = wanted.name, volume = volume, changed = #different }
		end)
	end,
}

return { get_node, set_node, get_area, set_area }
