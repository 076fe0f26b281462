-- What an agent's code sees: the globals, and the file-level locals in which many games keep their state.

local CALLBACKS = { "update", "draw", "load", "keypressed", "mousepressed", "mousereleased", "textinput" }
local MAX_FUNCTIONS = 2000

--- Searches what the callbacks use, then what those functions use in turn.
---@param wanted any
---@return function? holder
---@return integer? index
local function find_local(wanted)
	local functions, seen = {}, {}
	for _, name in ipairs(CALLBACKS) do
		functions[#functions + 1] = type(love[name]) == "function" and love[name] or nil
	end

	for _, holder in ipairs(functions) do
		for index = 1, debug.getinfo(holder, "u").nups do
			local name, value = debug.getupvalue(holder, index)
			if name == wanted then
				return holder, index
			elseif type(value) == "function" and not seen[value] and #functions < MAX_FUNCTIONS then
				seen[value] = true
				table.insert(functions, value)
			end
		end
	end
end

return setmetatable({}, {
	__index = function(_, name)
		local holder, index = find_local(name)
		if holder then
			return (select(2, debug.getupvalue(holder, index)))
		end
		return _G[name]
	end,
	__newindex = function(_, name, value)
		local holder, index = find_local(name)
		if holder then
			debug.setupvalue(holder, index, value)
		else
			rawset(_G, name, value)
		end
	end,
})
