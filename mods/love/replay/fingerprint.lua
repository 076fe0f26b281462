-- What the screen shows, and the plain values in the game's globals and in the locals at the top of its files.

local import = ...
local json, locals, surfaces = import("gabp/json"), import("replay/locals"), import("surfaces")

local CALLBACKS = { "update", "draw", "keypressed", "mousepressed" }
local MOST_VALUES, MOST_KEYS, MOST_ITEMS, MOST_NOTES, DEEPEST = 1000, 400, 16, 300, 3
local MOST_REMEMBERED = 5000

local INDICES = {}
for index = 1, MOST_ITEMS do
	INDICES[index] = tostring(index)
end

local not_the_games = {}
for name in pairs(_G) do
	not_the_games[name] = true
end

---@type table<string, table<string, any>>
local last = {}

--- A text may be a password, so only this much of it is kept.
---@param text string
---@param sum integer
---@return integer
local function digest(text, sum)
	for index = 1, math.min(#text, 200) do
		sum = (sum * 251 + text:byte(index)) % 65521
	end
	return sum
end

--- Remembers what `work` gives for each text, since a search meets the same ones at every move.
---@param work fun(text: string): any
---@return table<string, any>
local function remembered(work)
	local count = 0
	return setmetatable({}, {
		__index = function(known, text)
			local result = work(text)
			if count < MOST_REMEMBERED and #text <= 200 then
				known[text], count = result, count + 1
			end
			return result
		end,
	})
end

local is_name = remembered(function(text)
	return text:find("^%a[%w_]*$") ~= nil
end)
local digests = remembered(function(text)
	-- An address differs in each run.
	return not text:sub(1, 200):find(": 0x", 1, true) and "#" .. digest(text, #text)
end)

---@param value any
---@return any
local function plain(value)
	if type(value) == "string" then
		return digests[value] or nil
	elseif type(value) == "number" then
		return math.abs(value) < math.huge and value or tostring(value)
	elseif type(value) == "boolean" then
		return value
	end
end

--- In an order that is the same in each run. A large table gives only the start of its list.
---@param subject table
---@return any[]
local function keys_of(subject)
	local keys, count = {}, 0
	for key, value in next, subject do
		count = count + 1
		if count > MOST_KEYS then
			keys = {}
			break
		end
		keys[#keys + 1] = type(key) == "string" and type(value) ~= "function" and is_name[key] and key or nil
	end
	table.sort(keys)
	for index = 1, math.min(#subject, MOST_ITEMS) do
		keys[#keys + 1] = index
	end
	return keys
end

---@return table<string, any>
local function roots()
	local values = {}
	for name, value in next, _G do
		if not not_the_games[name] then
			values[name] = value
		end
	end
	for name, value in next, locals.values_in("main.lua") do
		values[name] = value
	end
	for _, callback in ipairs(CALLBACKS) do
		local holder = love[callback]
		for index = 1, type(holder) == "function" and debug.getinfo(holder, "u").nups or 0 do
			local name, value = debug.getupvalue(holder, index)
			values[name] = value
		end
	end
	return values
end

---@return table<string, table<string, any>>
local function variables()
	local seen = { [_G] = true, [love] = true, [package.loaded] = true }
	for _, module in next, love do
		seen[module] = type(module) == "table" or nil
	end

	local found, waiting, count = {}, { { name = "", value = roots(), depth = 0 } }, 0
	for _, file in ipairs(json.keys(locals.by_file)) do
		waiting[#waiting + 1] = file ~= "main.lua" and { name = file, value = locals.values_in(file), depth = 1 } or nil
	end
	for _, owner in ipairs(waiting) do
		local fields = { length = owner.depth > 0 and #owner.value > 0 and #owner.value or nil }
		for _, key in ipairs(keys_of(owner.value)) do
			local value = rawget(owner.value, key)
			if type(value) ~= "table" then
				fields[INDICES[key] or key] = plain(value)
			elseif not seen[value] and owner.depth < DEEPEST then
				seen[value] = true
				local name = owner.depth == 0 and key or owner.name .. "." .. key
				waiting[#waiting + 1] = { name = name, value = value, depth = owner.depth + 1 }
			end
			count = count + 1
		end
		found[owner.name] = next(fields) and fields or nil
		if count > MOST_VALUES then
			break
		end
	end
	return found
end

---@return { texts: string, actors: string }
local function screen()
	local texts, actors, text_count, actor_count = 0, 0, 0, 0
	for _, note in ipairs((surfaces.shown())) do
		if note.line and text_count < MOST_NOTES then
			texts, text_count = digest(note.line, texts), text_count + 1
		elseif note.image and actor_count < MOST_NOTES and surfaces.is_of_last_frame(note) then
			-- Those of earlier frames were noted only if somebody was looking.
			actors = (actors * 251 + math.floor(note.box[1]) * 31 + math.floor(note.box[2])) % 65521
			actor_count = actor_count + 1
		end
	end
	return { texts = "#" .. texts, actors = "#" .. tostring(actors) }
end

--- What differs from the last time. What has gone is null.
---@return table
return function()
	local now, changes = variables(), {}
	now["the screen"] = screen()
	for owner, fields in pairs(now) do
		local before, changed = last[owner] or {}, {}
		for key, value in pairs(fields) do
			if before[key] ~= value then
				changed[key] = value
			end
			before[key] = nil
		end
		for key in pairs(before) do
			changed[key] = json.null
		end
		changes[owner], last[owner] = next(changed) and changed or nil, nil
	end
	for owner in pairs(last) do
		changes[owner] = json.null
	end
	last = now
	return changes
end
