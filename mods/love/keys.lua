-- The web's names for keys, and LÖVE's.

local keys = {}

---@type table<string, string>
local NAMED = {
	ArrowLeft = "left", ArrowRight = "right", ArrowUp = "up", ArrowDown = "down",
	Enter = "return", ContextMenu = "application",
	Shift = "lshift", Control = "lctrl", Alt = "lalt", Meta = "lgui",
	ShiftRight = "rshift", ControlRight = "rctrl", AltRight = "ralt", MetaRight = "rgui",
	NumpadAdd = "kp+", NumpadSubtract = "kp-", NumpadMultiply = "kp*", NumpadDivide = "kp/",
	NumpadDecimal = "kp.", NumpadEnter = "kpenter",
}
local ALIKE = "Home End PageUp PageDown Escape Space Tab Backspace Delete Insert "
	.. "CapsLock NumLock ScrollLock PrintScreen Pause"
for name in ALIKE:gmatch("%a+") do
	NAMED[name] = name:lower()
end
for number = 1, 24 do
	NAMED["F" .. number] = "f" .. number
end
for digit = 0, 9 do
	NAMED["Numpad" .. digit] = "kp" .. digit
end

---@type table<string, string>
local WEB = {}
for web, key in pairs(NAMED) do
	WEB[key] = web
end

---@param name string
---@return string
function keys.own_name(name)
	return NAMED[name] or name
end

---@param key string
---@return string?
function keys.web_name(key)
	return WEB[key] or #key == 1 and key or nil
end

return keys
