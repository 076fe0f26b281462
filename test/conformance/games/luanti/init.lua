-- As much of the conformance game as needs no frames, picture or input. ../README.md describes it.
-- luacheck: globals probe

local save_path = core.get_worldpath() .. "/save.txt"
local saved, sabotaged = io.open(save_path), false

probe = { loaded = saved and saved:read("*a") or "" }

---@param text string
---@return boolean
function probe.save(text)
	return core.safe_file_write(save_path, text)
end

---@param count integer
---@return integer[]
function probe.numbers(count)
	local numbers = {}
	for index = 1, count do
		numbers[index] = index
	end
	return numbers
end

---@return true
function probe.sabotage()
	sabotaged = true
	return true
end

core.register_globalstep(function()
	if sabotaged then
		error("FAULT")
	end
end)
