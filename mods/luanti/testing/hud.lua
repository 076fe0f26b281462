-- The methods for a simulated player's HUD.

local methods = {}

local DEFAULTS = {
	name = "", text = "", text2 = "", number = 0, item = 0, direction = 0, z_index = 0, style = 0,
	position = { x = 0, y = 0 }, scale = { x = 0, y = 0 }, alignment = { x = 0, y = 0 },
	offset = { x = 0, y = 0 }, size = { x = 0, y = 0 }, world_pos = { x = 0, y = 0, z = 0 },
}

--- As in the engine, ids count from 0, and one that is free is used again.
function methods.hud_add(player, definition)
	local element, id = table.copy(DEFAULTS), 0
	for key, value in pairs(table.copy(definition)) do
		element[key] = value
	end
	element.type = definition.type or definition.hud_elem_type or "text"
	element.hud_elem_type, element.text = nil, tostring(element.text)
	while player.hud[id] do
		id = id + 1
	end
	player.hud[id] = element
	return id
end

function methods.hud_change(player, id, key, value)
	if player.hud[id] and key ~= "type" and key ~= "hud_elem_type" then
		player.hud[id][key] = type(value) == "table" and table.copy(value) or key == "text" and tostring(value) or value
		return true
	end
end

function methods.hud_remove(player, id)
	local was_there = player.hud[id] ~= nil
	player.hud[id or false] = nil
	return was_there or nil
end

function methods.hud_get(player, id) return player.hud[id] and table.copy(player.hud[id]) end
function methods.hud_get_all(player) return table.copy(player.hud) end

return methods
