-- Safe access to the map, which is not in memory, or not even generated, where no player is.

local import = ...
local refusal, guard = import("gabp/refusal"), import("guard")
local keep_active = import("active")

---@alias luanti.Position { x: number, y: number, z: number }

local map = { MAX_NODES = 32768, MAX_SIDE = 128 }

local MAX_SUGGESTIONS = 5
--- The engine never answers for a block that reaches beyond these.
local LOWEST, HIGHEST = -30992, 31007
local OUTSIDE = "The map could not be loaded there. Stay inside the world's mapgen_limit."

---@param source luanti.Position
---@return luanti.Position
function map.position(source)
	return { x = source.x, y = source.y, z = source.z }
end

--- The lowest and highest corner, and the number of nodes between them.
---@param from luanti.Position
---@param to luanti.Position
---@return luanti.Position, luanti.Position, integer
function map.box(from, to)
	local low, high = vector.sort(from, to)
	local x, y, z = high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1
	if x * y * z > map.MAX_NODES or math.max(x, y, z) > map.MAX_SIDE then
		refusal.raise("bad_params", "The area is %dx%dx%d; the limit is %d nodes and %d a side. Split it.",
			x, y, z, map.MAX_NODES, map.MAX_SIDE)
	end
	return low, high, x * y * z
end

---@param low luanti.Position
---@param high luanti.Position
---@param visit fun(position: luanti.Position, node: table)
function map.each(low, high, visit)
	for y = low.y, high.y do
		for z = low.z, high.z do
			for x = low.x, high.x do
				local position = { x = x, y = y, z = z }
				visit(position, core.get_node(position))
			end
		end
	end
end

--- Advice for a name that is not among the registered ones.
---@param name string
---@param registered table<string, any>
---@param otherwise string
---@return string
function map.suggest(name, registered, otherwise)
	local word, similar = name:sub((name:find(":", 1, true) or 0) + 1):lower(), {}
	for candidate in pairs(registered) do
		if candidate ~= "ignore" and candidate:find(word, 1, true) then
			table.insert(similar, candidate)
		end
	end
	table.sort(similar, function(a, b)
		return #a < #b or (#a == #b and a < b)
	end)
	return #similar == 0 and otherwise
		or "Try " .. table.concat(similar, ", ", 1, math.min(#similar, MAX_SUGGESTIONS)) .. "."
end

--- The registered name behind a name or an alias.
---@param name string
---@return string
function map.node_name(name)
	local definition = core.registered_nodes[name]
	if not definition or definition.name == "ignore" then
		local advice = map.suggest(name, core.registered_nodes, 'Names look like "default:stone"; "air" clears.')
		refusal.raise("bad_params", '"%s" is not a node that can be placed. %s', name, advice)
	end
	return definition.name
end

--- Runs `work` once the area is generated and loaded, and keeps the area active.
---@param low luanti.Position
---@param high luanti.Position
---@param work fun(): any
---@return gabp.Later
function map.when_loaded(low, high, work)
	if math.min(low.x, low.y, low.z) < LOWEST or math.max(high.x, high.y, high.z) > HIGHEST then
		refusal.raise("failed", OUTSIDE)
	end
	return function(resume)
		local failed = false
		core.emerge_area(low, high, guard(function(_, action, remaining)
			failed = failed or action == core.EMERGE_CANCELLED or action == core.EMERGE_ERRORED
			if remaining > 0 then
				return
			end

			resume(function()
				if failed or core.get_node(low).name == "ignore" or core.get_node(high).name == "ignore" then
					refusal.raise("failed", OUTSIDE)
				end
				keep_active(low, high)
				return work()
			end)
		end))
	end
end

return map
