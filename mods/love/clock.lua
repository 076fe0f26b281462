-- The time that the game sees. It moves by exact frames while the game is frozen, stepped or seeded.

local import = ...
local patch, settings = import("patch"), import("settings")

local socket = require("socket")

local clock = { FRAME = 1 / 60, real = socket.gettime, ticked = false }
--- LuaSocket as the server needs it, with the real time.
clock.socket = setmetatable({ gettime = clock.real }, { __index = socket })

-- A loop that waits for the clock must end, so after this many looks in one frame each one takes a moment.
local FREE_LOOKS, LOOK_SECONDS = 1000, 1e-6
local EPOCH = 1704110400

local fixed = settings.seed ~= nil or settings.frozen
-- Fixed time is `origin`, whole frames, and what was spent in this one. Real time is counted from `zero`.
local origin, frames, spent, looks = 0, 0, 0, 0
local zero = clock.real()
local last_step, delta = 0, clock.FRAME

---@return number
local function now()
	if not fixed then
		return clock.real() - zero
	end
	looks = looks + 1
	spent = spent + (looks > FREE_LOOKS and LOOK_SECONDS or 0)
	return origin + frames / 60 + spent
end

function clock.end_frame()
	origin = origin + math.max(0, spent - clock.FRAME)
	frames, spent, looks = frames + 1, 0, 0
end

--- Time goes on from where it stood, so the game never sees a jump.
---@param frozen boolean
function clock.set_frozen(frozen)
	local time = now()
	if fixed ~= (frozen or settings.seed ~= nil) then
		fixed = not fixed
		origin, frames, spent, zero, last_step = time, 0, 0, clock.real() - time, time - clock.FRAME
	end
end

patch("timer", function(timer)
	local step, sleep, fps, average = timer.step, timer.sleep, timer.getFPS, timer.getAverageDelta
	timer.getTime, clock.real_fps = now, fps

	function timer.step()
		step()
		clock.ticked = true
		delta = clock.FRAME
		if not fixed then
			local time = now()
			delta, last_step = time - last_step, time
		end
		return delta
	end

	function timer.sleep(seconds)
		clock.ticked = true
		if not fixed or type(seconds) ~= "number" then
			return sleep(seconds)
		end
		spent = spent + math.max(seconds, 0)
	end

	function timer.getDelta()
		return delta
	end
	function timer.getFPS()
		return fixed and 60 or fps()
	end
	function timer.getAverageDelta()
		return fixed and clock.FRAME or average()
	end
end)

if settings.seed then
	local time, date = os.time, os.date

	--- Games seed themselves from the date, so each seed has a date of its own.
	---@return number
	function socket.gettime()
		return EPOCH + settings.seed % 1e8 + now()
	end

	os.clock = now
	function os.time(moment)
		return moment and time(moment) or math.floor(socket.gettime())
	end
	function os.date(format, moment)
		return date(format or "%c", moment or os.time())
	end
end

return clock
