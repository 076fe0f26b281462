-- A pointer of the bridge's own, as callbacks and polling both see it. The desktop's is never moved.

local import = ...
local patch, queue = import("patch"), import("queue")

--- `is_persons` says that the last move was one that a person made.
local mouse = { is_persons = false }

local x, y, is_polled = 0, 0, false
---@type table<integer, true>
local held = {}

---@return number, number
function mouse.place()
	return x, y
end

--- Whether the game keeps track of the pointer, and so may decide in its update what a press will hit.
---@return boolean
function mouse.is_followed()
	return is_polled or love.mousemoved ~= nil
end

---@param to_x number
---@param to_y number
---@param is_touch boolean
function mouse.move(to_x, to_y, is_touch)
	queue.push("mousemoved", to_x, to_y, to_x - x, to_y - y, is_touch)
	x, y, queue.real_mouse_moved, mouse.is_persons = to_x, to_y, false, false
end

--- The window's edge stops the pointer, but not the motion.
---@param dx number
---@param dy number
function mouse.move_by(dx, dy)
	local width, height = love.window.getMode()
	x, y = math.max(0, math.min(width - 1, x + dx)), math.max(0, math.min(height - 1, y + dy))
	queue.real_mouse_moved = false
	queue.push("mousemoved", x, y, dx, dy, false)
end

---@param button integer
---@param down boolean
---@param presses integer
---@param send fun(name: string, ...: any)
---@param is_touch boolean
function mouse.turn(button, down, presses, send, is_touch)
	held[button] = down or nil
	send(down and "mousepressed" or "mousereleased", x, y, button, is_touch, presses)
end

patch("mouse", function(module)
	local get_position, set_position, is_down = module.getPosition, module.setPosition, module.isDown

	--- The pointer that moved last counts.
	function module.getPosition()
		is_polled = true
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
		if (queue.real_mouse_moved or mouse.is_persons) and not queue.frozen then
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
		for _, button in ipairs(type((...)) == "table" and (...) or { ... }) do
			if held[button] then
				return true
			end
		end
		return is_down(...)
	end
end)

return mouse
