-- Simulated players: who they are, and the engine functions that must know of them.

local import = ...
local refusal, events, map = import("gabp/refusal"), import("events"), import("map")
local body, health, server = import("testing/body"), import("testing/health"), import("server")

local MAX_PLAYERS = 64
local DEFAULT_NAME = "agent"

local players = {}

---@type table<string, luanti.Player>
local known = {}
---@type luanti.Player[]
local in_order = {}

local real = {}
for name in ("get_player_by_name get_connected_players get_player_information get_inventory"):gmatch("%S+") do
	real[name] = core[name]
end

--- A simulated player's inventory is a detached one, which must not show.
---@param inventory table
local function take_over_location(inventory)
	local shared = getmetatable(inventory)
	local get_location = shared.get_location
	function shared.get_location(self)
		local location = get_location(self)
		local name = location.type == "detached" and location.name:match("^gabp:(.*)")
		return known[name] and { type = "player", name = name } or location
	end
end

--- A player keeps their things from one visit to the next, until the server stops.
---@param name? string
---@return luanti.Player
function players.named(name)
	name = name or DEFAULT_NAME
	if known[name] then
		return known[name]
	elseif name:find("[^%w_-]") then
		refusal.raise("bad_params", "A player's name has only letters, digits, - and _.")
	elseif real.get_player_by_name(name) then
		refusal.raise("bad_params", '"%s" is a real player. Choose another name.', name)
	elseif #in_order >= MAX_PLAYERS then
		refusal.raise("failed", "There are %d simulated players already. Use one of them.", MAX_PLAYERS)
	end

	local inventory = core.create_detached_inventory("gabp:" .. name, {}, name)
	for list, size in pairs({ main = 32, craft = 9, craftpreview = 1, craftresult = 1 }) do
		inventory:set_size(list, size)
	end
	inventory:set_width("craft", 3)
	if not in_order[1] then
		take_over_location(inventory)
	end

	known[name] = {
		name = name, inventory = inventory, storage = ItemStack("air"), position = vector.new(),
		hp = core.PLAYER_MAX_HP_DEFAULT, slot = 1, pitch = 0, yaw = 0, sneak = false, stored = {},
		breath = core.PLAYER_MAX_BREATH_DEFAULT, waited = {}, hud = {},
	}
	table.insert(in_order, known[name])
	return known[name]
end

--- Gives the player a body and an account. Returns whether the account is new.
---@param player luanti.Player
---@return boolean
function players.embody(player)
	if not body.of(player) then
		body.create(player)
	end
	local auth = core.get_auth_handler()
	if not auth.get_auth(player.name) then
		-- No password has this hash, so no client can log in under the name.
		auth.create_auth(player.name, "simulated")
	end
	return (auth.get_auth(player.name).last_login or -1) < 0
end

---@param player luanti.Player
function players.join(player)
	if player.joined then
		return
	end
	local is_new = players.embody(player)
	local auth = core.get_auth_handler()
	player.joined = true
	if is_new then
		core.run_callbacks(core.registered_on_newplayers, 0, player.object)
	end
	local last_login = not is_new and auth.get_auth(player.name).last_login or nil
	core.run_callbacks(core.registered_on_joinplayers, 0, player.object, last_login)
end

---@param player luanti.Player
function players.leave(player)
	if player.joined then
		player.joined = false
		core.run_callbacks(core.registered_on_leaveplayers, 0, player.object, false)
	end
	player.hud, player.form = {}, nil
	if player.object then
		body.remove(player)
	end
end

--- Runs `work` once the player's place and `position` are loaded. What it sets off counts as the agent's doing.
---@param player luanti.Player
---@param position? luanti.Position
---@param work fun(): any
---@return gabp.Later
function players.acting(player, position, work)
	local here = vector.round(player.position)
	return map.when_loaded(here, here, function()
		return map.when_loaded(position or here, position or here, function()
			body.of(player)
			events.cause = "agent"
			local ok, result = pcall(work)
			events.cause, player.sneak, player.stance = "game", false, nil
			return ok and result or error(result, 0)
		end)
	end)
end

--- Runs `work`, and gives the chat that the player got meanwhile, and what `work` returned.
---@param player luanti.Player
---@param work fun(): any, any
---@return string[], any, any
function players.hearing(player, work)
	local heard = {}
	player.heard = heard
	local ok, first, second = pcall(work)
	player.heard = nil
	return not ok and error(first, 0) or heard, first, second
end

core.register_globalstep(function(seconds)
	for _, player in ipairs(in_order) do
		if player.joined and player.object and player.object:get_pos() then
			health.step(player, seconds)
		end
	end
end)

--- Without colours and translation marks.
---@param text any
---@return string
function players.readable(text)
	return core.strip_colors(core.get_translated_string("en", tostring(text)))
end

---@param name string
---@return table? ObjectRef
function core.get_player_by_name(name)
	return known[name] and body.of(known[name]) or real.get_player_by_name(name)
end

---@return table[]
function core.get_connected_players()
	local connected = real.get_connected_players()
	for _, player in ipairs(in_order) do
		connected[#connected + 1] = player.joined and body.of(player) or nil
	end
	return connected
end

---@param name string
---@return table?
function core.get_player_information(name)
	if not known[name] then
		return real.get_player_information(name)
	end
	return {
		address = "127.0.0.1", ip_version = 4, connection_uptime = 0, lang_code = "",
		protocol_version = 41, formspec_version = 6,
	}
end

---@param location table
---@return table? InvRef
function core.get_inventory(location)
	local player = location.type == "player" and known[location.name]
	return player and player.inventory or real.get_inventory(location)
end

local send_chat, send_to_all, show_form = core.chat_send_player, core.chat_send_all, core.show_formspec
server:channel("chat/received")
server:channel("form/shown")

---@param name string
---@param message string
function core.chat_send_player(name, message)
	if not known[name] then
		return send_chat(name, message)
	elseif known[name].heard then
		table.insert(known[name].heard, players.readable(message))
	end
	events.emit("chat/received", "game", { player = name, message = players.readable(message) })
end

---@param message string
function core.chat_send_all(message)
	send_to_all(message)
	for _, player in ipairs(in_order) do
		if player.joined then
			core.chat_send_player(player.name, message)
		end
	end
end

---@param name string
---@param form string
---@param formspec string
function core.show_formspec(name, form, formspec)
	if not known[name] then
		return show_form(name, form, formspec)
	end
	local open = known[name].form
	if formspec ~= "" then
		known[name].form = { name = form, formspec = formspec }
	elseif form == "" or open and open.name == form then
		known[name].form = nil
	end
	events.emit("form/shown", "game", { player = name, form = form, formspec = players.readable(formspec) })
	return true
end

return players
