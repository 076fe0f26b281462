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

--- A main loop from before LÖVE 11 returns nothing when the player quits. LÖVE would exit with 1, as after an error.
---@return function
local function run()
	return love.run() or function()
		return 0
	end
end

--- LÖVE's boot script asks its own variable `love` for the handler. Given a stand-in, it always finds `report`,
--- whatever handler or metatable the game sets.
function crash.install()
	local stand_in = setmetatable({ errorhandler = report, run = run }, { __index = love, __newindex = love })
	for index = 1, debug.getinfo(love.init, "u").nups do
		if debug.getupvalue(love.init, index) == "love" then
			debug.setupvalue(love.init, index, stand_in)
		end
	end
	love.errorhandler = nil
	love.errhand = report
end

return crash
