-- Keys that the bridge holds, as callbacks and polling both see them.

local import = ...
local json, keys, patch, queue = import("gabp/json"), import("keys"), import("patch"), import("queue")

local keyboard = {}

--- Who holds each key.
---@type table<string, gabp.Session>
local held = {}
---@type table<string, true>
local polled = {}

---@param key string
---@return string
local function scancode_of(key)
	local known, scancode = pcall(love.keyboard and love.keyboard.getScancodeFromKey, key)
	return known and scancode or "unknown"
end

--- LÖVE calls any key outside its own list "unknown".
---@param key string
---@return string
local function reported(key)
	return key:byte() < 128 and key or "unknown"
end

---@param key string
---@param text? string What it types.
---@param session gabp.Session
function keyboard.press(key, text, session)
	if not held[key] then
		held[key] = session
		queue.push("keypressed", reported(key), scancode_of(key), false)
		keyboard.type(text)
	end
end

---@param text? string
function keyboard.type(text)
	if text and (not love.keyboard or love.keyboard.hasTextInput()) then
		queue.push("textinput", text)
	end
end

---@param key string
---@param send fun(name: string, ...: any)
function keyboard.release(key, send)
	if held[key] then
		held[key] = nil
		send("keyreleased", reported(key), scancode_of(key))
	end
end

---@param session gabp.Session
function keyboard.release_all(session)
	for _, key in ipairs(json.keys(held)) do
		if held[key] == session then
			keyboard.release(key, queue.push)
		end
	end
end

---@param set table<string, any>
---@return string[]
local function web_names(set)
	local names = json.array()
	for _, key in ipairs(json.keys(set)) do
		names[#names + 1] = keys.web_name(key)
	end
	return names
end

--- The keys that are down, and those that the game has asked about, which are likely its controls.
---@return { held: string[], polled: string[] }
function keyboard.state()
	return { held = web_names(held), polled = web_names(polled) }
end

---@param real function
---@param key_of fun(name: string): string
---@return function
local function with_held_keys(real, key_of)
	return function(...)
		local is_down = real(...)
		for _, name in ipairs(type((...)) == "table" and (...) or { ... }) do
			local key = key_of(name)
			polled[key] = true
			is_down = is_down or held[key] ~= nil
		end
		return is_down
	end
end

patch("keyboard", function(module)
	module.isDown = with_held_keys(module.isDown, tostring)
	module.isScancodeDown = with_held_keys(module.isScancodeDown, module.getKeyFromScancode)
end)

return keyboard
