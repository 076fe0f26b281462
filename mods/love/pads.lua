-- Gamepads of the bridge's own, as callbacks and polling both see them. Each connects when it is first used.

local import = ...
local patch, queue = import("patch"), import("queue")

--- In the order of their plain numbers, from 1.
local BUTTONS = {
	"a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick",
	"leftshoulder", "rightshoulder", "dpup", "dpdown", "dpleft", "dpright",
}
local AXES = { "leftx", "lefty", "rightx", "righty", "triggerleft", "triggerright" }
local FIRST_ID = 100

local pads = {}

---@type table<integer, userdata>
local by_device = {}
--- For each pad its device, and the value of each button and axis by name.
---@type table<userdata, table>
local states = {}
local numbers = {}
for _, names in ipairs({ BUTTONS, AXES }) do
	for number, name in ipairs(names) do
		numbers[name] = number
	end
end

---@param ... any
---@return fun(): any ...
local function always(...)
	local results = { ... }
	return function()
		return unpack(results)
	end
end

--- The methods of LÖVE's Joystick.
local Pad = {
	type = always("Joystick"),
	getName = always("Xbox 360 Controller"),
	getGUID = always("030000005e0400008e02000010010000"),
	getDeviceInfo = always(0x045e, 0x028e, 0x0110),
	getGamepadMappingString = always(),
	getAxisCount = always(#AXES),
	getButtonCount = always(#BUTTONS),
	getHatCount = always(1),
	getVibration = always(0, 0),
	isConnected = always(true),
	isGamepad = always(true),
	isVibrationSupported = always(false),
	setVibration = always(false),
	release = always(false),
}

function Pad.typeOf(_, name)
	return name == "Joystick" or name == "Object"
end
function Pad:getID()
	return FIRST_ID + states[self].device, FIRST_ID + states[self].device
end
function Pad:getConnectedIndex()
	for index, pad in ipairs(love.joystick.getJoysticks()) do
		if pad == self then
			return index
		end
	end
end
function Pad:getGamepadAxis(name)
	return numbers[name] and (states[self][name] or 0) or error("Invalid gamepad axis: " .. tostring(name), 2)
end
function Pad:getAxis(number)
	return states[self][AXES[number] or ""] or 0
end
function Pad:getAxes()
	local values = {}
	for number = 1, #AXES do
		values[number] = self:getAxis(number)
	end
	return unpack(values)
end
function Pad:isGamepadDown(...)
	for _, name in ipairs(type((...)) == "table" and (...) or { ... }) do
		if not numbers[name] then
			error("Invalid gamepad button: " .. tostring(name), 2)
		elseif states[self][name] then
			return true
		end
	end
	return false
end
function Pad:isDown(...)
	for _, number in ipairs(type((...)) == "table" and (...) or { ... }) do
		if states[self][BUTTONS[number] or ""] then
			return true
		end
	end
	return false
end
function Pad:getHat()
	local down = states[self]
	local hat = (down.dpleft and "l" or down.dpright and "r" or "") .. (down.dpup and "u" or down.dpdown and "d" or "")
	return hat == "" and "c" or hat
end
function Pad.getGamepadMapping(_, name)
	return AXES[numbers[name]] == name and "axis" or "button", numbers[name]
end

---@param device integer
---@return userdata
local function pad_at(device)
	if not by_device[device] then
		local pad = newproxy(true)
		getmetatable(pad).__index, getmetatable(pad).__tostring = Pad, always("Joystick: " .. device)
		by_device[device], states[pad] = pad, { device = device }
		queue.push("joystickadded", pad)
	end
	return by_device[device]
end

---@param event { device: integer, button: string, down: boolean }
---@param send fun(name: string, ...: any)
function pads.turn(event, send)
	local pad, turn = pad_at(event.device), event.down and "pressed" or "released"
	states[pad][event.button] = event.down or nil
	send("joystick" .. turn, pad, numbers[event.button])
	if event.button:find("^dp") then
		send("joystickhat", pad, 1, pad:getHat())
	end
	send("gamepad" .. turn, pad, event.button)
end

---@param event { device: integer, axis: string, value: number, down: boolean }
---@param send fun(name: string, ...: any)
function pads.push(event, send)
	local pad, value = pad_at(event.device), event.down and event.value or 0
	states[pad][event.axis] = value
	send("joystickaxis", pad, numbers[event.axis], value)
	send("gamepadaxis", pad, event.axis, value)
end

patch("joystick", function(joystick)
	local get_joysticks = joystick.getJoysticks
	--- The bridge's come first, since a game for one player takes the first.
	function joystick.getJoysticks()
		local all = get_joysticks()
		for device = 7, 0, -1 do
			if by_device[device] then
				table.insert(all, 1, by_device[device])
			end
		end
		return all
	end
	function joystick.getJoystickCount()
		return #joystick.getJoysticks()
	end
end)

return pads
