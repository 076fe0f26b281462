-- The event channels, each with its own sequence.

local events = {}

events.CHANNELS = { "node/changed", "area/changed", "chat/message", "player/joined", "player/left", "time/changed" }

local next_seq, listener = {}, nil

function events.listen(callback)
	listener = callback
end

--- `source` is "agent" for what a tool call did, and "game" for everything else.
function events.emit(channel, source, payload)
	local seq = next_seq[channel] or 0
	next_seq[channel] = seq + 1

	payload.source = source
	listener({ type = "event", channel = channel, seq = seq, payload = payload })
end

return events
