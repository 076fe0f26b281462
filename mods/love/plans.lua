-- Gives the game a plan's events, each before its frame.

local import = ...
local eval, refusal = import("gabp/eval"), import("gabp/refusal")
local frames, keyboard, keys, mouse = import("frames"), import("keyboard"), import("keys"), import("mouse")
local clock, picture, queue, scope = import("clock"), import("picture"), import("queue"), import("scope")

local BUTTONS = { left = 1, right = 2, middle = 3 }

---@alias love.Plan { events: table[], frames: integer, freeze: boolean?, until: string? }

local released_in_frame = -1

--- Turns a move's pixels of the picture into the game's units.
---@param move { x: number, y: number }
local function locate(move)
	local scale, width, height = picture.scale()
	if move.x >= width or move.y >= height then
		refusal.raise("bad_params", "That is outside the picture, which is %d by %d.", width, height)
	end
	move.x, move.y = math.floor(move.x / scale + 0.5), math.floor(move.y / scale + 0.5)
end

---@param event table
---@param session gabp.Session
---@param send fun(name: string, ...: any) How a release reaches the game.
local function perform(event, session, send)
	if event.type == "move" then
		mouse.move(event.x, event.y)
	elseif event.type == "key" and event.down then
		keyboard.press(keys.own_name(event.key), event.text, session)
	elseif event.type == "key" then
		keyboard.release(keys.own_name(event.key), send)
	elseif event.type == "button" and event.down then
		mouse.press(BUTTONS[event.button], session, event.clicks)
	elseif event.type == "button" then
		released_in_frame = event.at > 0 and frames.count or released_in_frame
		mouse.release(BUTTONS[event.button], send, event.clicks)
	elseif event.type == "wheel" and event.down then
		queue.push("wheelmoved", 0, -event.notches)
	elseif event.type == "text" and event.down then
		keyboard.type(event.text)
	end
end

---@param plan love.Plan
---@param session gabp.Session
---@return table|gabp.Later
return function(plan, session)
	local test = plan["until"] and eval.compile(plan["until"], scope, clock.real)
	local has_click = false
	for _, event in ipairs(plan.events) do
		has_click = has_click or event.type == "button"
		if event.type == "move" then
			locate(event)
		end
	end

	local due = 1
	---@param count integer How many of the plan's frames have run.
	local function perform_due(count)
		while plan.events[due] and plan.events[due].at <= count do
			perform(plan.events[due], session, count > 0 and count == plan.frames and queue.deliver or queue.push)
			due = due + 1
		end
	end
	if plan.frames == 0 then
		perform_due(0)
		return { frame = frames.count }
	end

	local delay, ok, outcome, is_done = 0, true, false, false
	---@param count integer
	---@return boolean is_done
	local function advance(count)
		if count == 0 then
			frames.set_frozen(plan.freeze or frames.is_frozen())
			-- A game that polls must see the button up for a frame, or two clicks would be one drag.
			delay = has_click and mouse.is_polled and released_in_frame == frames.count and 1 or 0
		elseif test then
			ok, outcome = pcall(test)
		end
		perform_due(count - delay)
		is_done = not not outcome or count - delay >= plan.frames
		return is_done
	end

	return function(resume)
		---@param count integer
		local function finish(count)
			resume(function()
				if not ok then
					error(outcome)
				elseif not is_done then
					refusal.raise("failed", "A freeze or a resume ended the step after %d frames.", count)
				end
				return { frame = frames.count, stepped = count, matched = test and not not outcome }
			end)
		end
		frames.add_run({ session = session, is_step = plan.freeze, advance = advance, finish = finish, count = 0 })
	end
end
