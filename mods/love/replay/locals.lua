-- Finds the locals at the top of the game's files, by the functions that use them.

local MOST_VISITS = 3000

---@class love.Local
---@field holder function
---@field index integer

local locals = {}

--- For each of the game's files, its locals by name.
---@type table<string, table<string, love.Local>>
locals.by_file = {}

local not_the_games, module_count = {}, 0
for _, module in next, package.loaded do
	not_the_games[module] = true
end

---@param subject table
---@return string[]
local function sorted_names(subject)
	local names = {}
	for key in next, subject do
		names[#names + 1] = type(key) == "string" and key or nil
	end
	table.sort(names)
	return names
end

---@param holder function
---@param add fun(value: any)
local function note_upvalues(holder, add)
	local info = debug.getinfo(holder, "Su")
	local file = info.source:match("^@.-([^/\\]+%.lua)$")
	for index = 1, file and info.nups or 0 do
		local name, value = debug.getupvalue(holder, index)
		if name:find("^%a") then
			locals.by_file[file] = locals.by_file[file] or {}
			locals.by_file[file][name] = locals.by_file[file][name] or { holder = holder, index = index }
			add(value)
		end
	end
end

--- Looks again if a module has been loaded since the last time. The order is the same in each run.
function locals.find()
	local count = 0
	for _ in next, package.loaded do
		count = count + 1
	end
	if count == module_count then
		return
	end
	module_count = count

	local waiting, seen = { love, _G, package.loaded }, {}
	---@param value any
	local function add(value)
		if (type(value) == "table" or type(value) == "function") and not seen[value] and not not_the_games[value] then
			seen[value], waiting[#waiting + 1] = true, #waiting < MOST_VISITS and value or nil
		end
	end
	for _, subject in ipairs(waiting) do
		if type(subject) == "function" then
			note_upvalues(subject, add)
		else
			for _, name in ipairs(sorted_names(subject)) do
				add(rawget(subject, name))
			end
		end
	end
end

---@param file string
---@return table<string, any>
function locals.values_in(file)
	local values = {}
	for name, found in next, locals.by_file[file] or {} do
		values[name] = select(2, debug.getupvalue(found.holder, found.index))
	end
	return values
end

return locals
