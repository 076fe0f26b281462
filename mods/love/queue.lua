-- The events that the game will poll: the bridge's own, then the system's.

local import = ...
local settings = import("settings")

local MAX_KEPT = 1000

local event = love.event
local pump, next_real, clear = event.pump, event.poll(), event.clear

local queue = { frozen = settings.frozen, real_mouse_moved = false }

---@type table[]
local pending = {}

--- What a desktop sends by chance would make two frozen runs differ.
local BY_CHANCE = { mousemoved = true, joystickaxis = true, gamepadaxis = true }
local FOCUS = { focus = true, mousefocus = true, visible = true }

---@param name string
---@param ... any
function queue.push(name, ...)
	pending[#pending + 1] = { name, n = select("#", ...) + 1, ... }
end

---@param name? string
---@param ... any
---@return boolean more
local function keep(name, ...)
	if name and not FOCUS[name] and not (queue.frozen and BY_CHANCE[name]) then
		queue.real_mouse_moved = queue.real_mouse_moved or name == "mousemoved"
		queue.push(name, ...)
	end
	return name ~= nil
end

---@return string?, any ...
function queue.next()
	while not pending[1] do
		if not keep(next_real()) then
			return nil
		end
	end
	local first = table.remove(pending, 1)
	return unpack(first, 1, first.n)
end

--- Keeps a waiting game's window responsive. Returns whether the game has been asked to quit, as a signal also does.
---@return boolean
function queue.listen()
	pump()
	local more = true
	while more do
		more = keep(next_real())
		if #pending > MAX_KEPT and more and pending[#pending][1] ~= "quit" then
			pending[#pending] = nil
		end
	end

	for _, waiting in ipairs(pending) do
		if waiting[1] == "quit" then
			return true
		end
	end
	return false
end

---@return boolean
function queue.is_empty()
	return pending[1] == nil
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
	pending = {}
	return clear()
end

return queue
