-- Tools for players, the clock and chat.

local import = ...
local schema, events, state = import("gabp/schema"), import("events"), import("state")

local SPEAKER = "agent"
local text, number = { type = "string" }, { type = "number" }

---@type gabp.Tool
local list_players = {
	name = "players/list",
	title = "List players",
	description = "Lists the connected players with their position and health. A player's id is their name.",
	tags = { "read-only" },
	input = schema.object({}),
	output = schema.open({
		players = schema.list(schema.open({ id = text, x = number, y = number, z = number, hp = number })),
	}),
	run = function()
		return { players = state.players() }
	end,
}

---@type gabp.Tool
local set_time = {
	name = "time/set",
	title = "Set the time of day",
	description = "Sets the time of day, to make it day or night.",
	input = schema.object({
		hour = { type = "number", minimum = 0, maximum = 24, description = "12 is noon; 18.5 is half past six" },
	}, { "hour" }),
	output = schema.open({ hour = number, phase = text }),
	run = function(arguments)
		core.set_timeofday(arguments.hour % 24 / 24)
		state.record_time("agent")
		return state.time()
	end,
}

---@type gabp.Tool
local send_chat = {
	name = "chat/send",
	title = "Send a chat message",
	description = "Says something to every player. It is shown as text and never run as a command.",
	input = schema.object({ message = { type = "string", maxLength = 500 } }, { "message" }),
	output = schema.open({ recipients = number }),
	run = function(arguments)
		local line = ("<%s> %s"):format(SPEAKER, (arguments.message:gsub("[%z\1-\31]", " ")))
		core.chat_send_all(line)
		core.log("action", "[gabp] " .. line)

		events.emit("chat/message", "agent", { message = arguments.message })
		return { recipients = #core.get_connected_players() }
	end,
}

return { list_players, set_time, send_chat }
