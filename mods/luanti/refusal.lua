-- Turning a request down, with a code from GABP's error registry.

local refusal = {}

local CODES = {
	bad_json = -32700,
	bad_request = -32600,
	unknown_method = -32601,
	bad_params = -32602,
	internal = -32603,
	no_token = -32100,
	wrong_token = -32101,
	wrong_version = -32200,
	unknown_tool = -32400,
	failed = -32402,
}

local REFUSAL = {}

local function new(reason, message, ...)
	return setmetatable({ code = CODES[reason], message = message:format(...) }, REFUSAL)
end

function refusal.raise(...)
	error(new(...))
end

--- The GABP error for whatever pcall caught.
function refusal.from(caught)
	if getmetatable(caught) == REFUSAL then
		return caught
	end

	core.log("error", "[gabp] " .. tostring(caught))
	return new("internal", "A Lua error stopped the request, perhaps part-way: %s", tostring(caught))
end

--- An uncaught error in a callback would end the whole server, so this logs it instead.
function refusal.guard(callback)
	return function(...)
		local ok, caught = pcall(callback, ...)
		if not ok then
			core.log("error", "[gabp] " .. tostring(caught))
		end
	end
end

return refusal
