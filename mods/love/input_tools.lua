-- Tools that press, type and point.

local import = ...
local refusal, schema = import("gabp/refusal"), import("gabp/schema")
local frames, keyboard, keys, mouse = import("frames"), import("keyboard"), import("keys"), import("mouse")
local picture, queue, screen = import("picture"), import("queue"), import("screen_tools")

local DEFAULT_FRAMES = 6
local BUTTONS = { left = 1, right = 2, middle = 3 }

local duration = {
	type = "integer", minimum = 1, maximum = 3600, default = DEFAULT_FRAMES,
	description = "How many frames it lasts; a frozen game advances by them",
}
local pixel = { type = "number", minimum = 0, maximum = 1280 }
local output = schema.open({ frame = { type = "integer" } })

---@return { frame: integer }
local function reply()
	return { frame = frames.count }
end

--- Lets frames run, then releases. If the caller goes or interrupts, the release waits for the game's next frame.
---@param session gabp.Session
---@param count integer
---@param release? fun(send: function)
---@param each? fun(frame: integer)
---@return gabp.Later
local function for_frames(session, count, release, each)
	return function(resume)
		frames.run(session, function(frame)
			if frame < count then
				return each and each(frame) and false
			elseif release then
				release(queue.deliver)
			end
			return true
		end, function()
			if release then
				release(queue.push)
			end
			resume(reply)
		end)
	end
end

--- Presses those of the keys that are not down yet, and returns what releases them.
---@param chord string[]
---@param session gabp.Session
---@return fun(send: function)
local function press(chord, session)
	local pressed = {}
	for index, key in ipairs(chord) do
		if not keyboard.is_held(key) or index == #chord then
			keyboard.press(key, session)
			table.insert(pressed, 1, key)
		end
	end
	return function(send)
		for _, key in ipairs(pressed) do
			keyboard.release(key, send)
		end
	end
end

---@type gabp.Tool
local key_tool = {
	name = "input/key",
	title = "Press a key",
	description = "Holds a keyboard key for some frames and releases it. With `state` it only goes down or up, "
		.. "and no frame runs.",
	input = schema.object({
		key = {
			type = "string", minLength = 1, maxLength = 60,
			description = "As on the web: ArrowRight, Enter, Space, a, F5, Shift+a",
			examples = { "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Space", "Escape" },
		},
		state = { type = "string", enum = { "down", "up" } },
		frames = duration,
	}, { "key" }),
	output = output,
	run = function(arguments, session)
		local chord = keys.parse(arguments.key)
			or refusal.raise("bad_params", 'There is no key "%s". Try ArrowRight, Enter, a or Shift+a.', arguments.key)

		if arguments.state == "up" then
			for index = #chord, 1, -1 do
				keyboard.release(chord[index], queue.push)
			end
		elseif arguments.state == "down" then
			press(chord, session)
		else
			frames.require_idle()
			return for_frames(session, arguments.frames or DEFAULT_FRAMES, press(chord, session))
		end
		return reply()
	end,
}

---@type gabp.Tool
local type_tool = {
	name = "input/type",
	title = "Type text",
	description = "Types any text, all in one frame. A line break presses Enter.",
	input = schema.object({
		text = { type = "string", maxLength = 2000 },
		secret = { type = "boolean", description = "Masks the text in traces and reports" },
		frames = duration,
	}, { "text" }),
	output = output,
	run = function(arguments, session)
		frames.require_idle()
		for character in arguments.text:gsub("\r\n?", "\n"):gmatch(keys.CHARACTER) do
			local chord = keys.for_character(character)
			if chord[1] then
				press(chord, session)(queue.push)
			else
				keyboard.type(character)
			end
		end
		return for_frames(session, arguments.frames or DEFAULT_FRAMES)
	end,
}

--- From pixels of the picture to the game's units.
---@param point { x: number?, y: number?, text: string? }
---@return number x
---@return number y
local function locate(point)
	local x, y = point.x, point.y
	if point.text and not x and not y then
		x, y = screen.find(point.text)
	elseif point.text or not x or not y then
		refusal.raise("bad_params", "Give either x and y, or text.")
	end

	local scale, width, height = picture.scale()
	if x >= width or y >= height then
		refusal.raise("bad_params", "%g, %g is outside the picture, which is %d by %d.", x, y, width, height)
	end
	return math.floor(x / scale + 0.5), math.floor(y / scale + 0.5)
end

local released_in_frame = -1

--- A click, a double click or a drag.
---@param arguments table
---@param session gabp.Session
---@param x number
---@param y number
---@return gabp.Later
local function stroke(arguments, session, x, y)
	local button, count = BUTTONS[arguments.button or "left"], arguments.frames or DEFAULT_FRAMES
	local to_x, to_y, presses = nil, nil, 0
	if arguments.action == "drag" then
		to_x, to_y = locate(arguments.to or refusal.raise("bad_params", "A drag needs `to`, with x and y."))
		count = math.max(count, 2)
	elseif arguments.action == "double" then
		count = math.max(count, 3)
	end

	-- A game that polls must see the button up for a frame, or two clicks would be one drag.
	local wait = mouse.is_polled and released_in_frame == frames.count and 1 or 0
	local second = arguments.action == "double" and math.ceil((count + 1) / 2)

	---@param frame integer How many have run.
	local function act(frame)
		local step = frame - wait
		if step == 0 then
			mouse.move(x, y)
		elseif step > 0 and to_x then
			local share = step / (count - 1)
			mouse.move(math.floor(x + (to_x - x) * share + 0.5), math.floor(y + (to_y - y) * share + 0.5))
		end
		if step == 0 or step == second then
			presses = presses + 1
			mouse.press(button, session, presses)
		elseif step + 1 == second then
			mouse.release(button, queue.push, presses)
		end
	end

	act(0)
	return for_frames(session, wait + count, function(send)
		released_in_frame = frames.count
		mouse.release(button, send, presses)
	end, act)
end

---@type gabp.Tool
local mouse_tool = {
	name = "input/mouse",
	title = "Use the mouse",
	description = "Clicks, moves, drags or scrolls at a pixel of screen/capture, or on a text of screen/text. "
		.. "With down and up no frame runs.",
	input = schema.object({
		x = pixel,
		y = pixel,
		text = { type = "string", minLength = 1, maxLength = 200, description = "In place of x and y" },
		action = { type = "string", enum = { "click", "double", "move", "down", "up", "drag", "wheel" } },
		button = { type = "string", enum = { "left", "right", "middle" }, default = "left" },
		to = schema.object({ x = pixel, y = pixel }, { "x", "y" }),
		wheel = { type = "integer", minimum = -100, maximum = 100, description = "Notches; positive scrolls down" },
		frames = duration,
	}),
	output = output,
	run = function(arguments, session)
		arguments.action = arguments.action or arguments.to and "drag" or arguments.wheel and "wheel" or "click"
		local action, button = arguments.action, BUTTONS[arguments.button or "left"]
		local x, y = locate(arguments)
		if action == "down" or action == "up" then
			mouse.move(x, y)
			if action == "down" then
				mouse.press(button, session, 1)
			else
				mouse.release(button, queue.push, 1)
			end
			return reply()
		end

		frames.require_idle()
		if action ~= "move" and action ~= "wheel" then
			return stroke(arguments, session, x, y)
		end
		mouse.move(x, y)
		if action == "wheel" then
			queue.push("wheelmoved", 0, -(arguments.wheel or 1))
		end
		return for_frames(session, arguments.frames or DEFAULT_FRAMES)
	end,
}

return { key_tool, type_tool, mouse_tool }
