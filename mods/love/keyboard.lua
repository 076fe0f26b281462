-- Keys that the bridge holds, as callbacks and polling both see them.

local import = ...
local json, keys, patch, queue = import("gabp/json"), import("keys"), import("patch"), import("queue")

local keyboard = {}

local REPEAT_AFTER = 30
local IS_MODIFIER = {
	lshift = true, rshift = true, lctrl = true, rctrl = true, lalt = true, ralt = true, lgui = true, rgui = true,
}

---@type table<string, true>
local held = {}
--- The last key to go down, for as long as it stays so.
---@type { key: string, text: string?, frames: integer }?
local repeating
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
---@param down boolean
---@param text? string What it types.
---@param send fun(name: string, ...: any)
function keyboard.turn(key, down, text, send)
	held[key] = down or nil
	if down then
		repeating = IS_MODIFIER[key] and repeating or not IS_MODIFIER[key] and { key = key, text = text, frames = 0 } or nil
		send("keypressed", reported(key), scancode_of(key), false)
		keyboard.type(text)
	else
		repeating = repeating and repeating.key ~= key and repeating or nil
		send("keyreleased", reported(key), scancode_of(key))
	end
end

--- Text repeats even if the game has not asked for keys to.
function keyboard.begin_frame()
	if repeating and repeating.frames >= REPEAT_AFTER and repeating.frames % 2 == 0 then
		if love.keyboard and love.keyboard.hasKeyRepeat() then
			queue.push("keypressed", reported(repeating.key), scancode_of(repeating.key), true)
		end
		keyboard.type(repeating.text)
	end
	if repeating then
		repeating.frames = repeating.frames + 1
	end
end

---@param text? string
function keyboard.type(text)
	if text and (not love.keyboard or love.keyboard.hasTextInput()) then
		queue.push("textinput", text)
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
