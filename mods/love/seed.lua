-- Makes every source of chance follow from one number.

local import = ...
local patch = import("patch")

local sort = table.sort

--- LuaJIT walks string keys in another order in each run, which changes who moves or is drawn first.
--- Here they are sorted. Keys that are tables have nothing to be sorted by.
---@param subject table
---@return function, table, nil
local function steady_pairs(subject)
	local iterate, state, first = pairs(subject)
	if iterate ~= next then
		return iterate, state, first
	end

	local groups = { number = {}, string = {}, other = {} }
	for key in next, state do
		local group = groups[type(key)] or groups.other
		group[#group + 1] = key
	end
	if not groups.string[1] then
		return next, state, nil
	end

	local keys = groups.number
	sort(keys)
	sort(groups.string)
	for _, group in ipairs({ groups.string, groups.other }) do
		for _, key in ipairs(group) do
			keys[#keys + 1] = key
		end
	end

	local index = 0
	return function()
		for at = index + 1, #keys do
			-- The loop may have removed a key that was still to come.
			local value = rawget(state, keys[at])
			if value ~= nil then
				index = at
				return keys[at], value
			end
		end
	end, state, nil
end

---@param seed integer
return function(seed)
	math.randomseed(seed)
	patch("math", function(module)
		module.setRandomSeed(seed % 2 ^ 53)
	end)
	_G.pairs = steady_pairs
end
