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
local get_privileges = core.get_player_privs

---@param name string
---@return table<string, true>
function core.get_player_privs(name)
	local privileges = get_privileges(name)
	for privilege in pairs(name == privileged and core.registered_privileges or {}) do
		privileges[privilege] = true
	end
	return privileges
end

---@param player luanti.Player
---@param name string
---@param parameter string
---@return { reply: string }
local function run_command(player, name, parameter)
	local heard = {}
	players.embody(player)
	privileged, player.heard = player.name, heard
	local ok, succeeded, reply = pcall(function()
		if not core.run_callbacks(core.registered_on_chatcommands or {}, 5, player.name, name, parameter) then
			return core.registered_chatcommands[name].func(player.name, parameter)
		end
	end)
	privileged, player.heard = nil, nil
	if not player.joined then
		players.leave(player)
	end

	if not ok then
		error(succeeded, 0)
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
				return run_command(player, name, parameter)
			end)
		end)
	end,
}

return { script, command }
