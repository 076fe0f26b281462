--- Calls `change` with one of LÖVE's modules as soon as it is loaded, which a game may do late or never.
---@param name string
---@param change fun(module: table)
return function(name, change)
	local path = "love." .. name
	if package.loaded[path] then
		return change(love[name])
	end

	local load = package.preload[path]
	package.preload[path] = load and function(...)
		local module = load(...)
		change(love[name])
		return module
	end
end
