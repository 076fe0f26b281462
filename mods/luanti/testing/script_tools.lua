-- Tools that run code and chat commands, inside the sandbox that every mod has.

local import = ...
local eval, refusal, schema = import("gabp/eval"), import("gabp/refusal"), import("gabp/schema")
local arguments, map, players = import("testing/arguments"), import("map"), import("testing/players")

local NEAR_ORIGIN = 15

--- Code names positions that the bridge cannot know, and most choose them near the origin.
---@param work fun(): any
---@return gabp.Later
local function near_origin(work)
	local corner = vector.new(NEAR_ORIGIN, NEAR_ORIGIN, NEAR_ORIGIN)
	return map.when_loaded(vector.multiply(corner, -1), corner, work)
end

-- What the code assigns lasts from call to call, and stays out of the mods' globals.
local scope = setmetatable({}, {
	__index = function(_, name)
		return rawget(_G, name)
	end,
})

local script = eval.tool(scope, import("server").now)
local evaluate = script.run
function script.run(given, session)
	return near_origin(function()
		return evaluate(given, session)
	end)
end

---@type string?
local privileged
local get_privileges, set_privileges = core.get_player_privs, core.set_player_privs

--- Each privilege reads as held, but only the player's own are listed, so storing them back adds no others.
local LENT = {
	__index = function(_, privilege)
		return core.registered_privileges[privilege] and true
	end,
}

---@param name string
---@return table<string, true>
function core.get_player_privs(name)
	local privileges = get_privileges(name)
	return name == privileged and setmetatable(table.copy(privileges), LENT) or privileges
end

---@param name string
---@param privileges table<string, true>
---@return any
function core.set_player_privs(name, privileges)
	return set_privileges(name, getmetatable(privileges) == LENT and setmetatable(privileges, nil) or privileges)
end

---@param player luanti.Player
---@param name string
---@param parameter string
---@param is_own boolean Whether the player has only their own privileges.
---@return { reply: string }
local function run_command(player, name, parameter, is_own)
	players.embody(player)
	privileged = not is_own and player.name or nil
	local ok, heard, succeeded, reply = pcall(players.hearing, player, function()
		if core.run_callbacks(core.registered_on_chatcommands or {}, 5, player.name, name, parameter) then
			return
		end
		local may, missing = core.check_player_privs(player.name, core.registered_chatcommands[name].privs)
		if is_own and not may then
			return false, ("%s lacks these privileges: %s."):format(player.name, table.concat(missing, ", "))
		end
		return core.registered_chatcommands[name].func(player.name, parameter)
	end)
	privileged = nil
	if not player.joined then
		players.leave(player)
	end

	if not ok then
		error(heard, 0)
	end
	heard[#heard + 1] = reply and players.readable(reply) or nil
	reply = table.concat(heard, "\n"):sub(1, 100000)
	if succeeded == false then
		local usage = ("Usage: /%s %s"):format(name, players.readable(core.registered_chatcommands[name].params))
		refusal.raise("failed", "%s", reply ~= "" and reply or usage)
	end
	return { reply = reply }
end

---@type gabp.Tool
local command = {
	name = "chat/command",
	tags = { "debug" },
	title = "Run a chat command",
	description = "Runs a chat command with every privilege, and returns its reply. No player needs to have joined.",
	input = schema.object({
		command = { type = "string", minLength = 1, maxLength = 2000, description = 'Such as "/time 6000"' },
		player = arguments.PLAYER,
		ownPrivileges = { type = "boolean", description = "Run it with only the player's own privileges" },
	}, { "command" }),
	output = schema.open({ reply = { type = "string" } }),
	run = function(given)
		local name, parameter = given.command:match("^%s*(%S*) *(.*)")
		-- Some commands have a slash of their own, as WorldEdit's //set has.
		local bare = name:gsub("^/", "")
		name = core.registered_chatcommands[bare] and bare or name
		if not core.registered_chatcommands[name] then
			local advice = map.suggest(bare, core.registered_chatcommands, "/help all lists them.")
			refusal.raise("bad_params", 'There is no command "%s". %s', bare, advice)
		end

		local player = players.named(given.player)
		return near_origin(function()
			return players.acting(player, nil, function()
				return run_command(player, name, parameter, given.ownPrivileges)
			end)
		end)
	end,
}

return { script, command }
