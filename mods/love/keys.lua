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

-- As on a US keyboard.
local PLAIN = "`1234567890-=[]\\;',./abcdefghijklmnopqrstuvwxyz"
local SHIFTED = '~!@#$%^&*()_+{}|:"<>?ABCDEFGHIJKLMNOPQRSTUVWXYZ'
local BLANKS = { [" "] = "space", ["\n"] = "return", ["\t"] = "tab", ["\b"] = "backspace" }

keys.CHARACTER = "[^\128-\191][\128-\191]*"

--- The keys that type a character, Shift first. There are none for one that the keyboard lacks.
---@param character string
---@return string[]
function keys.for_character(character)
	local shifted = SHIFTED:find(character, 1, true)
	if shifted then
		return { "lshift", PLAIN:sub(shifted, shifted) }
	end
	return { BLANKS[character] or PLAIN:find(character, 1, true) and character or nil }
end

--- The keys to hold for a name such as "Shift+a", in order; nil if there is no such key.
---@param name string
---@return string[]?
function keys.parse(name)
	local modifier, rest = name:match("^(%a+)%+(.+)$")
	if modifier then
		local others = NAMED[modifier] and keys.parse(rest)
		return others and { NAMED[modifier], unpack(others) }
	elseif NAMED[name] then
		return { NAMED[name] }
	elseif name:find("^" .. keys.CHARACTER .. "$") then
		local typing = keys.for_character(name)
		return typing[1] and typing or { name }
	end
end

--- What a key types, if anything.
---@param key string
---@param shift boolean
---@return string?
function keys.text_of(key, shift)
	local at = #key == 1 and PLAIN:find(key, 1, true)
	if at then
		return (shift and SHIFTED or PLAIN):sub(at, at)
	end
	return key == "space" and " " or key:match("^kp(.)$") or key:match("^" .. keys.CHARACTER .. "$")
end

---@param key string
---@return string?
function keys.web_name(key)
	return WEB[key] or #key == 1 and key or nil
end

return keys
