-- The bridge gets its turn between two frames. It leaves love.run alone, so any main loop works.

local import = ...
local server, patch, settings = import("server"), import("patch"), import("settings")
local clock, keyboard, picture, queue = import("clock"), import("keyboard"), import("picture"), import("queue")
local sounds, surfaces, undrawn = import("sounds"), import("surfaces"), import("undrawn")

--- A signal to stop is noticed this late at most.
local IDLE_SECONDS = 0.02
local PAUSE_SECONDS = 0.5

---@class love.Run
---@field session gabp.Session
---@field is_step boolean?
---@field advance fun(count: integer): boolean Called before the first frame and after each; true ends the run.
---@field prepare_frame fun() Called before each frame.
---@field finish fun(count: integer)
---@field count integer

--- `drawn_seconds` is what the last frame took that was drawn, with showing it. `on_end` is called after each.
local frames = { count = 0, work_seconds = 0, drawn_seconds = 0, stats = {}, on_end = {} }

--- The first is under way, and the others wait for it.
---@type love.Run[]
local runs = {}
local started, in_turn, presented = false, false, false
local frame_began, next_due, paused_at, show_seconds = clock.real(), 0, -math.huge, 0
---@type integer?
local vsync

---@return boolean
function frames.is_frozen()
	return queue.frozen
end

--- Whether frames run as fast as they can.
---@return boolean
function frames.is_hurrying()
	return queue.frozen and not settings.real_speed
end

---@param frozen boolean
function frames.set_frozen(frozen)
	sounds.set_frozen(frozen)
	queue.frozen = frozen
	clock.set_frozen(frozen)
end

--- Keeps a running game between two frames for a moment, so that what is seen now is what the next plan meets.
---@param paused boolean
function frames.pause(paused)
	paused_at = paused and clock.real() or -math.huge
end

---@param index integer
local function end_run(index)
	local ended = table.remove(runs, index)
	ended.finish(ended.count)
	if index == 1 and runs[1] and runs[1].advance(0) then
		end_run(1)
	end
end

--- Lets frames run, frozen or not, once the runs before this one have ended.
---@param run love.Run
function frames.add_run(run)
	table.insert(runs, run)
	if #runs == 1 and run.advance(0) then
		end_run(1)
	end
end

function frames.end_step()
	if runs[1] and runs[1].is_step then
		end_run(1)
	end
end

---@param session gabp.Session
function frames.end_runs_of(session)
	for index = #runs, 1, -1 do
		if runs[index].session == session then
			end_run(index)
		end
	end
end

--- Stepping must not wait for the monitor.
---@param hurry boolean
local function set_hurry(hurry)
	local window = love.window
	if window and window.setVSync and hurry ~= (vsync ~= nil) then
		local before = vsync
		vsync = hurry and window.getVSync() or nil
		window.setVSync(before or 0)
	end
end

--- Serves bridges until the next frame is due.
local function take_turn()
	in_turn, sounds.frame = true, frames.count
	local run = runs[1]
	if run then
		run.count = run.count + 1
		if run.advance(run.count) then
			end_run(1)
		end
	end

	server:poll()
	while true do
		if queue.frozen and not runs[1] then
			picture.keep()
			if queue.listen() then
				break
			end
			server:wait(IDLE_SECONDS)
		elseif not queue.frozen and math.abs(clock.real() - paused_at) < PAUSE_SECONDS then
			server:wait(IDLE_SECONDS)
		elseif not frames.is_hurrying() and clock.real() < next_due then
			server:wait(math.min(clock.FRAME, math.max(0, next_due - clock.real())))
			-- The system's clock may have been set back.
			next_due = math.min(next_due, clock.real() + clock.FRAME)
		else
			break
		end
		server:poll()
	end

	if queue.take then
		queue.listen()
	end
	set_hurry(frames.is_hurrying())
	local showing_began = clock.real()
	show_seconds = picture.show() and clock.real() - showing_began or show_seconds
	keyboard.begin_frame()
	if runs[1] then
		runs[1].prepare_frame()
	end
	frame_began, sounds.frame = clock.real(), frames.count + 1
	next_due = frames.is_hurrying() and 0 or math.max(next_due + clock.FRAME, frame_began - 3 * clock.FRAME)
	in_turn = false
end

---@param present? fun() Left out if nothing was drawn.
local function end_frame(present)
	started, clock.ticked = true, false
	frames.count, frames.work_seconds = frames.count + 1, clock.real() - frame_began
	clock.end_frame()
	sounds.end_frame(clock.FRAME)
	if present then
		love.graphics.getStats(frames.stats)
		surfaces.end_frame()
	end
	local was_drawn = undrawn.end_frame()
	frames.drawn_seconds = was_drawn and frames.work_seconds + show_seconds or frames.drawn_seconds
	picture.frame_ended(present, was_drawn)
	for _, listener in ipairs(frames.on_end) do
		listener()
	end
	take_turn()
end

---@return boolean
local function is_loading()
	for level = 2, math.huge do
		local caller = debug.getinfo(level, "f")
		if not caller or caller.func == love.load or caller.func == love.init then
			return caller ~= nil
		end
	end
end

patch("graphics", function(graphics)
	local present = graphics.present
	function graphics.present()
		if in_turn or graphics.getCanvas() then
			return present()
		end
		presented = true
		end_frame(present)
	end
end)

local pump = love.event.pump

--- Ends a frame too if the loop has come round without drawing. A loop may pump several times within one frame.
function love.event.pump()
	if in_turn then
		return pump()
	elseif started and not presented and (clock.ticked or not love.timer) then
		end_frame()
	end
	presented, clock.ticked = false, false
	-- What is on record comes only between two frames.
	if not (started and queue.take) then
		pump()
	end
end

--- The first turn comes before the first frame, when the loaded game first asks for an event.
---@return string?, any ...
function love.event.poll_i()
	if not started and not is_loading() then
		started = true
		take_turn()
	end
	return queue.next()
end

---@return function
function love.event.poll()
	return love.event.poll_i
end

--- A game that sleeps until its next event would never give the bridge a turn.
function love.event.wait()
	queue.listen()
	while queue.is_empty() and not in_turn do
		end_frame()
		queue.listen()
	end
	return queue.next()
end

return frames
