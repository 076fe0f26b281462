-- Stands in for the mouse's cursors, which SDL cannot make with no window. That is no fault of the game's.

local import = ...
local patch = import("patch")

---@param kind string
---@return table
local function cursor_of(kind)
	return {
		getType = function()
			return kind
		end,
		type = function()
			return "Cursor"
		end,
		typeOf = function(_, name)
			return name == "Cursor" or name == "Object"
		end,
		release = function()
			return true
		end,
	}
end

patch("mouse", function(mouse)
	local system, current = {}, nil

	function mouse.isCursorSupported()
		return true
	end
	function mouse.newCursor(image)
		-- A file that is missing is still the game's fault.
		if type(image) == "string" then
			require("love.image").newImageData(image):release()
		end
		return cursor_of("image")
	end
	function mouse.getSystemCursor(kind)
		system[kind] = system[kind] or cursor_of(kind)
		return system[kind]
	end
	function mouse.setCursor(cursor)
		current = cursor
	end
	function mouse.getCursor()
		return current
	end
end)

return {}
