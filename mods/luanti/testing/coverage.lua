-- Writes down the probes that run in the project's scripts, if GABS asks for coverage.

local import = ...

---@param variable string
---@return string?
local function path_in(variable)
	local encoded = os.getenv(variable) or ""
	return encoded ~= "" and encoded:gsub("%%(%x%x)", function(digits)
		return string.char(tonumber(digits, 16))
	end) or nil
end

---@param open fun(path: string, mode: string): file*?, string? It may reach outside the world.
return function(open)
	local probes, hits_path = path_in("GABS_PROBES"), path_in("GABS_HITS")
	if not hits_path then
		return
	end
	local counted, hits = assert(open(probes .. "/count", "rb")), assert(open(hits_path, "ab"))
	import("gabp/probes")(counted:read("*n"), function(line)
		hits:write(line)
		hits:flush()
	end)
	counted:close()
end
