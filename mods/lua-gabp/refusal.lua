-- Turning a request down, with a code from GABP's error registry.

local refusal = {}

---@enum (key) gabp.Reason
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
	unavailable = -32401,
	failed = -32402,
}

local REFUSAL = {}

---@param reason gabp.Reason
---@param message string A format for the further arguments.
---@param ... any
function refusal.raise(reason, message, ...)
	error(setmetatable({ code = CODES[reason], message = message:format(...) }, REFUSAL))
end

---@param caught any
---@return boolean
function refusal.is(caught)
	return getmetatable(caught) == REFUSAL
end

--- The GABP error for whatever pcall caught.
---@param caught any
---@return { code: integer, message: string }
function refusal.from(caught)
	if refusal.is(caught) then
		return caught
	end
	local _, text = pcall(tostring, caught)
	local message = "A Lua error stopped the request, perhaps part-way: " .. tostring(text):sub(1, 4000)
	return { code = CODES.internal, message = message }
end

return refusal
