--- An uncaught error in a callback would end the whole server, so this logs it instead.
---@param callback function
---@return function
return function(callback)
	return function(...)
		local ok, caught = pcall(callback, ...)
		if not ok then
			core.log("error", "[gabp] " .. tostring(caught))
		end
	end
end
