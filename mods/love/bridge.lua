-- Puts the bridge together, before any of the game's code runs.

local import = ...
local server, settings = import("server"), import("settings")
local devices, frames, keyboard = import("devices"), import("frames"), import("keyboard")

import("texts")
import("window")
import("crash")
import("signals")

local bridge = {}

--- What a game may use, behind `if love.gabs then`.
local api = {}

---@param name string Such as "player/heal".
---@param description string
---@param run fun(arguments: table): any
---@param input? gabp.Schema
function api.tool(name, description, run, input)
	server:tool({
		name = name,
		description = description,
		input = input,
		run = type(run) == "function" and function(arguments)
			return run(arguments)
		end,
	})
end

---@param name string
---@param read fun(): any
function api.state(name, read)
	server:state(name, read)
end

---@param channel string Such as "door/opened".
---@param payload? any
function api.emit(channel, payload)
	server:emit(channel, payload)
end

--- Declares a channel before its first event, so that a scenario can check that none comes.
---@param name string
function api.channel(name)
	server:channel(name)
end

---@param message string
function api.refuse(message)
	server:refuse(message)
end

---@param session gabp.Session
function server.options.on_leave(session)
	frames.end_runs_of(session)
	devices.release_all(session)
end

function bridge.start()
	for _, tool in ipairs({ import("perf"), unpack(import("driver")) }) do
		tool.bounded = true
		server:tool(tool)
	end

	if settings.journal then
		devices.journal, import("queue").take = import("replay/journal"), import("replay/person")
		server:tool(devices.journal.tool)
	end
	if settings.film then
		import("replay/film")
	end

	server:state("frozen", frames.is_frozen)
	server:state("keys", keyboard.state)
	server:state("frame", function()
		return frames.count
	end)

	local port, problem = server:listen(function()
		return import("clock").socket
	end)
	assert(port, problem or "Start this through GABS.")

	if settings.hits then
		import("coverage")
	end
	if settings.seed then
		import("seed")(settings.seed)
	end
	love.gabs = api
end

return bridge
