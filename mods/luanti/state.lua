-- What state/get reports, and the bookkeeping behind it.

local import = ...
local json, events = import("gabp/json"), import("events")

local state = {}

-- Since the server started. `placed` has at most one entry for each registered node.
local building = { revision = 0, nodesChanged = 0, placed = {} }
local known_phase

---@param value number
---@param steps integer
---@return number
local function round(value, steps)
	return math.floor(value * steps + 0.5) / steps
end

---@type table<string, fun(): table>
local components = {}

function components.building()
	return building
end

function components.time()
	local hour = round(core.get_timeofday() * 24, 100) % 24
	return { hour = hour, phase = hour >= 6 and hour < 18 and "day" or "night" }
end

function components.players()
	local players = json.array()
	for index, player in ipairs(core.get_connected_players()) do
		local at = player:get_pos()
		players[index] = {
			id = player:get_player_name(),
			x = round(at.x, 10),
			y = round(at.y, 10),
			z = round(at.z, 10),
			hp = player:get_hp(),
		}
	end

	-- A steady order keeps deltas small.
	table.sort(players, function(a, b)
		return a.id < b.id
	end)
	return players
end

function components.world()
	return {
		name = core.get_worldpath():match("([^/\\]+)[/\\]*$"),
		mapgen = core.get_mapgen_setting("mg_name"),
		seed = core.get_mapgen_setting("seed"),
	}
end

for name, read in pairs(components) do
	import("server"):state(name, read)
end
state.players, state.time = components.players, components.time

---@param name string
---@param count integer
function state.record(name, count)
	building.revision = building.revision + 1
	building.nodesChanged = building.nodesChanged + count
	if name ~= "air" then
		building.placed[name] = (building.placed[name] or 0) + count
	end
end

---@param source luanti.Source
---@param at luanti.Position
---@param name string
---@param previous string
---@param player? string
function state.record_node(source, at, name, previous, player)
	state.record(name, 1)

	local change = { x = at.x, y = at.y, z = at.z, name = name, previous = previous, player = player }
	events.emit("node/changed", source, change)
end

--- The agent's changes are always announced; the game's clock only at dawn and dusk.
---@param source luanti.Source
function state.record_time(source)
	local time = components.time()
	if source == "agent" or (known_phase and time.phase ~= known_phase) then
		events.emit("time/changed", source, time)
	end
	known_phase = time.phase
end

return state
