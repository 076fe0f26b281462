-- What the probes that GABS puts into a script for coverage call. Each calls once, so nothing is lost in a crash.

---@param count integer
---@param append fun(line: string)
return function(count, append)
	local unseen = {}
	for key = 1, count do
		unseen[key] = true
	end
	getmetatable("").__index.__gabs = setmetatable(unseen, {
		__call = function(_, key)
			unseen[key] = false
			append(key - 1 .. "\n")
		end,
	})
end
