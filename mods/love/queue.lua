-- The events that the game will poll: the bridge's own, then the game's and the system's.

local import = ...
local settings = import("settings")

local MAX_KEPT = 1000

local event = love.event
local pump, next_real, clear = event.pump, event.poll(), event.clear

--- `take`, if set, is offered each of the system's events, and says whether it has taken it.
local queue = { frozen = settings.frozen, real_mouse_moved = false }

--- Two lists, so that the order does not depend on when the game was frozen.
---@type table[], table[]
local pending, later = {}, {}

--- What a desktop sends by chance would make two frozen runs differ.
local BY_CHANCE = { mousemoved = true, joystickaxis = true, gamepadaxis = true }
local FOCUS = { focus = true, mousefocus = true, visible = true }

---@param name string
---@param ... any
function queue.push(name, ...)
	pending[#pending + 1] = { name, n = select("#", ...) + 1, ... }
end

---@param name string
---@param ... any
---@return true
function event.push(name, ...)
	later[#later + 1] = { name, n = select("#", ...) + 1, ... }
	return true
end

---@param status? integer|"restart"
---@return true
function event.quit(status)
	return event.push("quit", status)
end

---@param name? string
---@param ... any
---@return boolean more
local function keep(name, ...)
	local has_room = #pending + #later < MAX_KEPT or name == "quit" or not queue.frozen
	local is_wanted = has_room and not FOCUS[name] and not (queue.frozen and BY_CHANCE[name])
	if is_wanted and not (queue.take and queue.take(name, ...)) and name then
		queue.real_mouse_moved = queue.real_mouse_moved or name == "mousemoved"
		event.push(name, ...)
	end
	return name ~= nil
end

---@return string?, any ...
function queue.next()
	local more = true
	while more and queue.is_empty() do
		more = keep(next_real())
	end
	local first = table.remove(pending, 1) or table.remove(later, 1)
	if first then
		return unpack(first, 1, first.n)
	end
end

--- Keeps a waiting game's window responsive. Returns whether the game has been asked to quit, as a signal also does.
---@return boolean
function queue.listen()
	pump()
	repeat
		local more = keep(next_real())
	until not more

	for _, list in ipairs({ pending, later }) do
		for _, waiting in ipairs(list) do
			if waiting[1] == "quit" then
				return true
			end
		end
	end
	return false
end

---@return boolean
function queue.is_empty()
	return pending[1] == nil and later[1] == nil
end

--- Calls the game's handler between two frames if it can, so that what a release does is done when the tool answers.
---@param name string
---@param ... any
function queue.deliver(name, ...)
	if love[name] and queue.is_empty() then
		love.handlers[name](...)
	else
		queue.push(name, ...)
	end
end

function event.clear()
	pending, later = {}, {}
	return clear()
end

return queue
