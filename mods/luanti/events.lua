-- The event channels.

local import = ...
local server = import("server")

--- `cause` is "agent" while a tool acts through the game's own callbacks.
local events = { cause = "game" }

for channel in ("node/changed area/changed chat/message player/joined player/left time/changed"):gmatch("%S+") do
	server:channel(channel)
end

---@alias luanti.Source "agent"|"game" "agent" is for what a tool call did, and "game" for everything else.

---@param channel string
---@param source luanti.Source
---@param payload table
function events.emit(channel, source, payload)
	payload.source = source
	server:emit(channel, payload)
end

return events
