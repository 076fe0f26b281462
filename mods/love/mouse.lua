-- A pointer of the bridge's own, as callbacks and polling both see it. The desktop's is never moved.

local import = ...
local patch, queue = import("patch"), import("queue")

local mouse = { is_polled = false }

local x, y = 0, 0
--- Who holds each button.
---@type table<integer, gabp.Session>
local held = {}

---@param to_x number
---@param to_y number
function mouse.move(to_x, to_y)
	queue.push("mousemoved", to_x, to_y, to_x - x, to_y - y, false)
	x, y, queue.real_mouse_moved = to_x, to_y, false
end

---@param button integer
---@param session gabp.Session
---@param presses integer
function mouse.press(button, session, presses)
	if not held[button] then
		held[button] = session
		queue.push("mousepressed", x, y, button, false, presses)
	end
end

---@param button integer
---@param send fun(name: string, ...: any)
---@param presses integer
function mouse.release(button, send, presses)
	if held[button] then
		held[button] = nil
		send("mousereleased", x, y, button, false, presses)
	end
end

---@param session gabp.Session
function mouse.release_all(session)
	for button = 1, 3 do
		if held[button] == session then
			mouse.release(button, queue.push, 1)
		end
	end
end

patch("mouse", function(module)
	local get_position, set_position, is_down = module.getPosition, module.setPosition, module.isDown

	--- The pointer that moved last counts.
	function module.getPosition()
		if queue.real_mouse_moved and not queue.frozen then
			x, y = get_position()
		end
		return x, y
	end
	function module.getX()
		return (module.getPosition())
	end
	function module.getY()
		return (select(2, module.getPosition()))
	end

	function module.setPosition(to_x, to_y)
		x, y = to_x, to_y
		if queue.real_mouse_moved and not queue.frozen then
			return set_position(to_x, to_y)
		end
	end
	function module.setX(to_x)
		return module.setPosition(to_x, module.getY())
	end
	function module.setY(to_y)
		return module.setPosition(module.getX(), to_y)
	end

	function module.isDown(...)
		mouse.is_polled = true
		for _, button in ipairs(type((...)) == "table" and (...) or { ... }) do
			if held[button] then
				return true
			end
		end
		return is_down(...)
	end
end)

return mouse
