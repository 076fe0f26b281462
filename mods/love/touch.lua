-- Fingers of the bridge's own. As on a real screen, the first one is a mouse too.

local import = ...
local mouse, patch = import("mouse"), import("patch")

local touch = {}

--- Those that are down, in the order of their coming.
---@type { id: userdata, x: number, y: number, is_mouse: boolean }[]
local down = {}
---@type table<integer, userdata>
local ids = {}

---@param id any
---@return table?, integer?
local function find(id)
	for index, finger in ipairs(down) do
		if finger.id == id then
			return finger, index
		end
	end
end

---@param event { finger: integer, x: number?, y: number?, down: boolean }
---@param send fun(name: string, ...: any)
function touch.perform(event, send)
	ids[event.finger] = ids[event.finger] or newproxy()
	local finger, index = find(ids[event.finger])
	local name = not event.down and "touchreleased" or finger and "touchmoved" or "touchpressed"
	if not finger then
		finger = { id = ids[event.finger], x = event.x, y = event.y, is_mouse = not down[1] }
		table.insert(down, finger)
	elseif not event.down then
		table.remove(down, index)
	end

	local x, y = event.x or finger.x, event.y or finger.y
	if finger.is_mouse and event.down then
		mouse.move(x, y, true)
	end
	if finger.is_mouse and name ~= "touchmoved" then
		mouse.turn(1, event.down, 1, send, true)
	end
	send(name, finger.id, x, y, x - finger.x, y - finger.y, event.down and 1 or 0)
	finger.x, finger.y = x, y
end

patch("touch", function(module)
	local get_touches, get_position, get_pressure = module.getTouches, module.getPosition, module.getPressure
	function module.getTouches()
		local all = get_touches()
		for _, finger in ipairs(down) do
			all[#all + 1] = finger.id
		end
		return all
	end
	function module.getPosition(id)
		local finger = find(id)
		if finger then
			return finger.x, finger.y
		end
		return get_position(id)
	end
	function module.getPressure(id)
		return find(id) and 1 or get_pressure(id)
	end
end)

return touch
