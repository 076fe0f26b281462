-- A simulated player's health and breath, and what the nodes that they stand in do to those.

local health = { methods = {} }
local methods = health.methods

--- How often the engine checks each, in seconds.
local EVERY = { node_damage = 1, drowning = 2, breathing = 0.5 }

---@param player luanti.Player
---@return boolean
local function is_immortal(player)
	return not core.settings:get_bool("enable_damage", true) or (player.object:get_armor_groups().immortal or 0) ~= 0
end

function methods.get_hp(player) return player.hp end
function methods.get_breath(player) return player.breath end

function methods.set_breath(player, breath)
	local before = player.breath
	player.breath = math.max(0, math.min(math.floor(breath), player.object:get_properties().breath_max))
	if player.breath ~= before then
		core.run_callbacks(core.registered_playerevents, 0, player.object, "breath_changed")
	end
end

function methods.set_hp(player, hp, reason)
	reason = type(reason) == "table" and reason or {}
	reason.type, reason.from = reason.type or "set_hp", reason.from or "mod"
	local before = player.hp
	local change = math.floor(hp) - before
	if change ~= 0 then
		change = core.registered_on_player_hpchange(player.object, change, reason)
		change = is_immortal(player) and math.max(0, change) or change
		player.hp = math.max(0, math.min(before + change, player.object:get_properties().hp_max))
	end
	if player.hp ~= before then
		core.run_callbacks(core.registered_playerevents, 0, player.object, "health_changed")
	end
	if before > 0 and player.hp == 0 then
		core.run_callbacks(core.registered_on_dieplayers, 0, player.object, reason)
	end
end

function methods.respawn(player)
	local properties = player.object:get_properties()
	methods.set_hp(player, properties.hp_max, { type = "respawn", from = "engine" })
	methods.set_breath(player, properties.breath_max)
	if not core.run_callbacks(core.registered_on_respawnplayers, 4, player.object) then
		player.object:set_pos(core.setting_get_pos("static_spawnpoint") or vector.new())
	end
	return true
end

---@param player luanti.Player
---@param height number Above their feet.
---@return table definition
---@return table reason Without its type.
local function node_at(player, height)
	local position = vector.round(vector.offset(player.object:get_pos(), 0, height, 0))
	local name = core.get_node(position).name
	return core.registered_nodes[name] or {}, { from = "engine", node = name, node_pos = position }
end

---@type table<string, fun(player: luanti.Player, properties: table)>
local CHECKS = {
	node_damage = function(player, properties)
		local top, worst, cause = properties.collisionbox[5] - 0.1, 0, nil
		for step = 0, math.ceil(top - 0.1) do
			local node, reason = node_at(player, math.min(step + 0.1, top))
			if (node.damage_per_second or 0) > worst then
				worst, cause, reason.type = node.damage_per_second, reason, "node_damage"
			end
		end
		if cause then
			methods.set_hp(player, player.hp - worst, cause)
		end
	end,
	drowning = function(player, properties)
		local node, reason = node_at(player, properties.eye_height)
		if (node.drowning or 0) > 0 then
			methods.set_breath(player, player.breath - 1)
			reason.type = "drown"
			methods.set_hp(player, player.hp - (player.breath == 0 and node.drowning or 0), reason)
		end
	end,
	breathing = function(player, properties)
		local node, reason = node_at(player, properties.eye_height)
		if (node.drowning or 0) == 0 and reason.node ~= "ignore" then
			methods.set_breath(player, player.breath + 1)
		end
	end,
}

---@param player luanti.Player
---@param seconds number
function health.step(player, seconds)
	for _, name in ipairs({ "drowning", "breathing", "node_damage" }) do
		player.waited[name] = (player.waited[name] or 0) + seconds
		if player.waited[name] >= EVERY[name] then
			player.waited[name] = player.waited[name] % EVERY[name]
			if player.hp > 0 and not is_immortal(player) and (player.stored.flags or {})[name] ~= false then
				CHECKS[name](player, player.object:get_properties())
			end
		end
	end
end

return health
