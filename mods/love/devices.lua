-- Gives the game one event of a plan, and remembers who holds what.

local import = ...
local json, frames, queue = import("gabp/json"), import("frames"), import("queue")
local keyboard, keys, mouse = import("keyboard"), import("keys"), import("mouse")
local pads, touch = import("pads"), import("touch")

local BUTTONS = { left = 1, right = 2, middle = 3 }

--- `journal` is set if the launch has one.
local devices = {}

--- For each thing that is down, the event that pressed it and who sent it.
---@type table<string, { event: table, session: gabp.Session }>
local held = {}
--- For each thing, how many frames had run at its last press or release.
---@type table<string, integer>
local turned = {}

---@type table<string, fun(event: table, send: fun(name: string, ...: any))>
local TURN = {
	key = function(event, send)
		keyboard.turn(keys.own_name(event.key), event.down, event.text, send)
	end,
	button = function(event, send)
		mouse.turn(BUTTONS[event.button], event.down, event.clicks, send, false)
	end,
	pad = pads.turn,
	axis = pads.push,
	touch = touch.perform,
}

---@param event table
---@return string
local function identity(event)
	return ("%s %s %s"):format(event.type, event.device or "", event.key or event.button or event.axis or event.finger)
end

--- Whether the game has yet to have a frame in which to see this thing's last turn.
---@param event? table
---@return boolean
function devices.must_wait(event)
	local name = event and event.apart and identity(event)
	return name and turned[name] == frames.count and event.down == not held[name] or false
end

---@param event table
---@param session gabp.Session
---@param release fun(name: string, ...: any) How a release reaches the game.
---@param is_outside? boolean It is no part of a call.
function devices.perform(event, session, release, is_outside)
	if devices.journal then
		devices.journal.add_event(event, is_outside)
	end
	if event.type == "move" then
		mouse.move(event.x, event.y, false)
	elseif event.type == "motion" then
		mouse.move_by(event.dx, event.dy)
	elseif event.type == "wheel" and event.down then
		queue.push("wheelmoved", 0, -event.notches)
	elseif event.type == "text" and event.down then
		keyboard.type(event.text)
	elseif TURN[event.type] then
		local name = identity(event)
		local is_turn = event.down == not held[name]
		if is_turn or event.down and (event.type == "axis" or event.type == "touch") then
			held[name] = event.down and { event = event, session = session } or nil
			turned[name] = is_turn and frames.count or turned[name]
			TURN[event.type](event, event.down and queue.push or release)
		end
	end
end

---@param session gabp.Session
function devices.release_all(session)
	for _, name in ipairs(json.keys(held)) do
		if held[name].session == session then
			held[name].event.down = false
			devices.perform(held[name].event, session, queue.push, true)
		end
	end
end

return devices
