-- Gives the game a plan's events, each before its frame.

local import = ...
local eval, json, refusal = import("gabp/eval"), import("gabp/json"), import("gabp/refusal")
local clock, devices, frames, picture = import("clock"), import("devices"), import("frames"), import("picture")
local queue, scope, undrawn, watches = import("queue"), import("scope"), import("undrawn"), import("watches")

--- In a game that is slower than this, `until` is also tried before each drawing, to see if that can be left out.
local SLOW_SECONDS = 0.008

---@class love.Plan
---@field events table[]
---@field frames integer
---@field freeze boolean?
---@field pause boolean?
---@field until string?
---@field watch table<string, string>?
---@field film integer[]?

--- Turns an event's pixels of the picture into the game's units.
---@param event { x: number, y: number, recorded: boolean? }
local function locate(event)
	local scale, width, height = picture.scale()
	if not event.recorded and (event.x >= width or event.y >= height) then
		refusal.raise("bad_params", "That is outside the picture, which is %d by %d.", width, height)
	end
	event.x, event.y = math.floor(event.x / scale + 0.5), math.floor(event.y / scale + 0.5)
end

---@param what string
---@param work function
---@param ... any
---@return any
local function naming(what, work, ...)
	local ok, outcome = pcall(work, ...)
	if not ok and refusal.is(outcome) then
		outcome.message = ("%s at frame %d: %s"):format(what, frames.count, outcome.message)
	end
	return not ok and error(outcome, 0) or outcome
end

--- Gives what is done after each frame, which returns whether `until` holds; and `until` itself.
---@param plan love.Plan
---@param watching love.Watching
---@return fun(): boolean, function?
local function measuring(plan, watching)
	local test = plan["until"] and eval.compile(plan["until"], scope, clock.real)
	local names, codes = json.keys(plan.watch or {}), {}
	for index, name in ipairs(names) do
		codes[index] = naming(('The watch "%s"'):format(name), eval.compile, plan.watch[name], scope, clock.real)
	end
	return function()
		for index, name in ipairs(names) do
			watches.add(watching, name, frames.count, naming(('The watch "%s"'):format(name), codes[index]))
		end
		return not not (test and test())
	end, test
end

---@param plan love.Plan
---@param session gabp.Session
---@return table|gabp.Later
return function(plan, session)
	local watching, film, filmed = { watched = {}, counts = {} }, plan.film and json.array(), {}
	local measure, test = measuring(plan, watching)
	local must_wait = false
	for _, event in ipairs(plan.events) do
		must_wait = must_wait or devices.must_wait(event)
		if event.x then
			locate(event)
		end
	end
	for _, frame in ipairs(plan.film and picture.graphics() and plan.film or {}) do
		filmed[frame] = true
	end

	-- `now` is the plan's own count of frames, which stands still while an event waits.
	local due, now, is_late = 1, 0, false
	local function perform_due()
		is_late = false
		while plan.events[due] and plan.events[due].at <= now and not is_late do
			local event, following = plan.events[due], plan.events[due + 1]
			is_late = devices.must_wait(event.type == "move" and following and following.at <= now and following or event)
			if not is_late and event.type == "mark" then
				if devices.journal then
					devices.journal.add_mark(event.probes or {})
				end
				due = due + 1
			elseif not is_late then
				local is_last = now > 0 and now == plan.frames and not event.recorded
				devices.perform(event, session, is_last and queue.deliver or queue.push)
				due = due + 1
			end
		end
	end

	frames.pause(false)
	if plan.frames == 0 and not plan.pause and not must_wait then
		perform_due()
		return { frame = frames.count, frozen = frames.is_frozen() }
	end

	local ok, matched, is_done = true, false, false
	---@param count integer
	---@return boolean is_done
	local function advance(count)
		if count == 0 then
			frames.set_frozen(plan.freeze or frames.is_frozen())
		else
			now = is_late and now or now + 1
			ok, matched = pcall(measure)
		end
		local is_filmed = count > 0 and not is_late and filmed[now]
		perform_due()
		is_done = not not matched or now >= plan.frames and not is_late
		if film and count > 0 and ok and (is_filmed or is_done) then
			film[#film + 1] = { frame = frames.count, image = picture.png() }
		end
		return is_done
	end

	local function prepare_frame()
		local is_wanted = now + 1 >= plan.frames or filmed[now + 1] or undrawn.is_needed or not frames.is_hurrying()
		undrawn.may_be_seen = is_wanted or test ~= nil
		undrawn.may_be_last = not is_wanted and test and frames.drawn_seconds > SLOW_SECONDS and function()
			local ran, holds = pcall(test)
			return not ran or not not holds
		end or nil
	end

	return function(resume)
		---@param count integer
		local function finish(count)
			frames.pause(plan.pause or false)
			resume(function()
				if not ok then
					error(matched)
				elseif not is_done then
					refusal.raise("failed", "A freeze or a resume ended the step after %d frames.", count)
				end
				return {
					frame = frames.count, frozen = frames.is_frozen(), stepped = count, performed = due - 1,
					matched = test and matched, film = film,
					watched = plan.watch and watching.watched, truncated = watching.truncated,
				}
			end)
		end
		frames.add_run({
			session = session, is_step = plan.freeze, count = 0,
			advance = advance, prepare_frame = prepare_frame, finish = finish,
		})
	end
end
