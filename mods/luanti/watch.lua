-- Turns what players and the game do into events.

local import = ...
local events, state, guard = import("events"), import("state"), import("guard")

local watch = {}

---@param actor? table
---@return string?
local function name_of(actor)
	return actor and actor:is_player() and actor:get_player_name() or nil
end

-- A guarded callback returns nothing, so it never swallows a chat message or keeps an item from being used up.
function watch.start()
	core.register_on_placenode(guard(function(position, node, placer, previous)
		state.record_node(events.cause, position, node.name, previous.name, name_of(placer))
	end))

	core.register_on_dignode(guard(function(position, previous, digger)
		state.record_node(events.cause, position, core.get_node(position).name, previous.name, name_of(digger))
	end))

	core.register_on_chat_message(guard(function(player, message)
		-- A command may hold a password.
		if message:sub(1, 1) ~= "/" then
			events.emit("chat/message", events.cause, { player = player, message = message })
		end
	end))

	core.register_on_joinplayer(guard(function(player)
		events.emit("player/joined", events.cause, { player = name_of(player) })
	end))

	core.register_on_leaveplayer(guard(function(player, timed_out)
		events.emit("player/left", events.cause, { player = name_of(player), timedOut = timed_out })
	end))

	core.register_globalstep(guard(function()
		state.record_time("game")
	end))
end

return watch
