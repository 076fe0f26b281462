-- The bridge gets its turn between two frames. It leaves love.run alone, so any main loop works.

local import = ...
local refusal, server, patch = import("gabp/refusal"), import("server"), import("patch")
local clock, picture, queue, texts = import("clock"), import("picture"), import("queue"), import("texts")

--- A signal to stop is noticed this late at most.
local IDLE_SECONDS = 0.02

---@class love.Run
---@field session gabp.Session
---@field after fun(count: integer): boolean? Called after each frame; true ends the run.
---@field finish fun(count: integer)
---@field count integer

local frames = { count = 0, work_seconds = 0, stats = {} }

---@type love.Run?
local run
local started, in_turn, presented = false, false, false
local frame_began, next_due = clock.real(), 0
---@type integer?
local vsync

---@return boolean
function frames.is_frozen()
	return queue.frozen
end

---@param frozen boolean
function frames.set_frozen(frozen)
	queue.frozen = frozen
	clock.set_frozen(frozen)
end

--- Ends the run early, if there is one.
---@param session? gabp.Session Only if it is this one's.
function frames.interrupt(session)
	if run and (not session or run.session == session) then
		local ended = run
		run = nil
		ended.finish(ended.count)
	end
end

function frames.require_idle()
	if run then
		refusal.raise("unavailable", "Another caller is running frames. Wait for it, or call time/freeze to end it.")
	end
end

--- Lets frames run, frozen or not, until `after` says to stop.
---@param session gabp.Session
---@param after fun(count: integer): boolean?
---@param finish fun(count: integer)
function frames.run(session, after, finish)
	run = { session = session, after = after, finish = finish, count = 0 }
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
	in_turn = true
	if run then
		run.count = run.count + 1
		if run.after(run.count) then
			frames.interrupt()
		end
	end

	server:poll()
	while true do
		if queue.frozen and not run then
			picture.keep()
			if queue.listen() then
				break
			end
			server:wait(IDLE_SECONDS)
		elseif not queue.frozen and clock.real() < next_due then
			server:wait(math.min(clock.FRAME, math.max(0, next_due - clock.real())))
			-- The system's clock may have been set back.
			next_due = math.min(next_due, clock.real() + clock.FRAME)
		else
			break
		end
		server:poll()
	end

	set_hurry(queue.frozen)
	picture.show()
	frame_began = clock.real()
	next_due = queue.frozen and 0 or math.max(next_due + clock.FRAME, frame_began - 3 * clock.FRAME)
	in_turn = false
end

---@param present? fun() Left out if nothing was drawn.
local function end_frame(present)
	started, clock.ticked = true, false
	frames.count, frames.work_seconds = frames.count + 1, clock.real() - frame_began
	clock.end_frame()
	picture.frame_ended(present)
	if present then
		love.graphics.getStats(frames.stats)
		texts.end_frame()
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
	return pump()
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
