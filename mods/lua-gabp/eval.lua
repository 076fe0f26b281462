-- Runs an agent's code so that neither an error nor an endless loop takes the game down. For LuaJIT and Lua 5.1.

local import = ...
local refusal, schema, values = import("gabp/refusal"), import("gabp/schema"), import("gabp/values")

local eval = {}

local MAX_SECONDS = 5
local MAX_VALUES = 10000
local CHECK_EVERY = 10000

---@param code string An expression, or statements.
---@param scope table Its globals.
---@param now fun(): number Real time, in seconds.
---@return fun(): any
function eval.compile(code, scope, now)
	if code:byte(1) == 27 then
		refusal.raise("bad_params", "Send Lua source, not bytecode.")
	end
	local chunk = loadstring("return " .. code, "=eval")
	if not chunk then
		local statements, problem = loadstring(code, "=eval")
		chunk = statements or refusal.raise("bad_params", "The code does not parse: %s", problem)
	end
	setfenv(chunk, scope)

	local deadline, running
	local function watch()
		if running and now() > deadline then
			-- From here on every instruction fails, so that a pcall in the loop does not keep it going.
			debug.sethook(watch, "", 1)
			if debug.getinfo(2, "S").source ~= debug.getinfo(1, "S").source then
				error(("it ran for more than %d s and was stopped"):format(MAX_SECONDS), 0)
			end
		end
	end

	return function()
		local hook, mask, count = debug.gethook()
		-- A compiled loop never calls a hook.
		local was_compiling = jit and jit.status()
		if was_compiling then
			jit.off()
		end

		deadline, running = now() + MAX_SECONDS, true
		debug.sethook(watch, "", CHECK_EVERY)
		local ok, value = pcall(chunk)
		running = false
		debug.sethook(type(hook) == "function" and hook or nil, mask, count)

		if was_compiling then
			jit.on()
		end
		if not ok then
			if refusal.is(value) then
				error(value)
			end
			refusal.raise("internal", "The code failed: %s", tostring(value):sub(1, 4000))
		end
		return value
	end
end

--- The part of a driver that `script/eval` rests on.
---@param scope table
---@param now fun(): number
---@return gabp.Tool
function eval.tool(scope, now)
	return {
		name = "driver/eval",
		input = schema.object({ code = { type = "string" } }, { "code" }),
		bounded = true,
		run = function(arguments)
			local value, truncated = values.plain(eval.compile(arguments.code, scope, now)(), MAX_VALUES)
			return { value = value, truncated = truncated or nil }
		end,
	}
end

return eval
