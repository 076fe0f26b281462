-- Takes a person's input between two frames, and gives it to the game just as a replay will.

local import = ...
local devices, keys, mouse, queue = import("devices"), import("keys"), import("mouse"), import("queue")
local journal = import("replay/journal")

local BUTTONS = { "left", "right", "middle" }

--- Stands where a client's session would.
local PERSON = {}
--- A key whose text may follow, or a move that the next may continue.
---@type table?
local open
--- What the last key to go down types, while it is down.
---@type string?
local repeated

---@param event? table
local function begin(event)
	if open then
		devices.perform(open, PERSON, queue.push, true)
		mouse.is_persons = mouse.is_persons or open.type == "move"
	end
	open = event
end

---@param is_down boolean
---@return fun(x: number, y: number, button: integer, is_touch: boolean, presses: integer): boolean
local function button_turn(is_down)
	return function(x, y, button, _, presses)
		if not BUTTONS[button] then
			return false
		end
		begin()
		local at_x, at_y = mouse.place()
		if (at_x ~= x or at_y ~= y) and not love.mouse.getRelativeMode() then
			begin({ type = "move", x = x, y = y })
		end
		begin({ type = "button", button = BUTTONS[button], clicks = presses, down = is_down })
		return true
	end
end

--- The game keeps its real pad, whose events are only written down.
---@param pad table
---@param event table
local function note_pad(pad, event)
	begin()
	for index, other in ipairs(love.joystick.getJoysticks()) do
		event.device = other == pad and index - 1 or event.device
	end
	journal.add_event(event, true)
end

--- Each returns whether it has taken the event.
---@type table<string, fun(...: any): boolean?>
local TAKE = {
	keypressed = function(key, _, is_repeat)
		local name = keys.web_name(key)
		-- The bridge repeats a held key by the frames.
		if name and not is_repeat then
			begin({ type = "key", key = name, down = true })
		end
		return name ~= nil
	end,
	textinput = function(text)
		if open and open.type == "key" and open.down and not open.text then
			open.text, repeated = text, text
		elseif text ~= repeated then
			begin({ type = "text", text = text, down = true })
		end
		return true
	end,
	keyreleased = function(key)
		local name = keys.web_name(key)
		repeated = #key > 1 and key ~= "space" and repeated or nil
		begin(name and { type = "key", key = name, down = false })
		return name ~= nil
	end,
	mousemoved = function(x, y, dx, dy)
		local kind = love.mouse.getRelativeMode() and "motion" or "move"
		if not open or open.type ~= kind then
			begin(kind == "move" and { type = kind, unheard = not mouse.is_followed() } or { type = kind, dx = 0, dy = 0 })
		end
		if kind == "move" then
			open.x, open.y = x, y
		else
			open.dx, open.dy = open.dx + dx, open.dy + dy
		end
		return true
	end,
	mousepressed = button_turn(true),
	mousereleased = button_turn(false),
	wheelmoved = function(_, up)
		begin(up ~= 0 and { type = "wheel", notches = -up, down = true } or nil)
		return up ~= 0
	end,
	gamepadpressed = function(pad, button)
		note_pad(pad, { type = "pad", button = button, down = true })
	end,
	gamepadreleased = function(pad, button)
		note_pad(pad, { type = "pad", button = button, down = false })
	end,
	gamepadaxis = function(pad, axis, value)
		note_pad(pad, { type = "axis", axis = axis, value = value, down = value ~= 0 })
	end,
	quit = function()
		begin()
		journal.note_closing()
	end,
}

--- With no name, the system has no more events for now.
---@param name? string
---@param ... any
---@return boolean? taken
return function(name, ...)
	if not name then
		return begin()
	end
	return TAKE[name] and TAKE[name](...)
end
