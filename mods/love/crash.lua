-- An error ends the process. Left on LÖVE's error screen, or the game's own, it would pass for healthy.

local import = ...
local server = import("server")

local crash = {}

local CHANNEL = "error/raised"
server:channel(CHANNEL)

--- The game's part of the stack.
---@return string
local function game_stack()
	local lines = {}
	for line in debug.traceback():gmatch("\n(\t[^\n]+)") do
		if not line:find("^\t%[gabs ") and not line:find('^\t%[love "') and not line:find("^\t%[C%]") then
			table.insert(lines, line)
		end
	end
	return table.concat(lines, "\n")
end

--- Returns nothing, upon which LÖVE exits with code 1.
---@param problem any
local function report(problem)
	local stack = game_stack()
	local text = tostring(problem):gsub("^%[gabs [^%]]+%]:%d+: ", ""):gsub('^%[love "[^%]]+%]:%d+: ', "")
	text = text:gsub("^Syntax error: (.-)\n*$", "%1")

	local file, line = text:match("^([^\n:]+%.%w+):(%d+):")
	if not file then
		file, line = stack:match("\t([^\n:]+%.%w+):(%d+):")
		text = file and ("%s:%s: %s"):format(file, line, text) or text
	end

	io.stderr:write("Error: ", text, "\nstack traceback:\n", stack, "\n")
	server:emit(CHANNEL, { text = text, file = file, line = tonumber(line or ""), stack = stack })
end

--- Keeps `report` in place of any handler that the game sets.
function crash.install()
	setmetatable(love, {
		__index = { errorhandler = report },
		__newindex = function(_, key, value)
			if key ~= "errorhandler" then
				rawset(love, key, value)
			end
		end,
	})
end

return crash
