-- A window that nobody is watching.

local import = ...
local patch, sdl, settings = import("patch"), import("sdl"), import("settings")

-- Only Linux can draw with no window at all. Elsewhere it is hidden.
local offscreen = settings.headless and love._os == "Linux"
if offscreen then
	sdl.setenv("SDL_VIDEODRIVER", "offscreen")
end

---@return true
local function always()
	return true
end

patch("system", function(system)
	function system.openURL(url)
		print("GABS: the game asked to open " .. tostring(url))
		return true
	end
end)

patch("window", function(window)
	local get_mode, set_mode = window.getMode, window.setMode

	-- The focus is in the agent's editor, and many games pause without it.
	window.hasFocus, window.hasMouseFocus, window.isVisible = always, always, always

	--- A virtual display has a refresh rate of 0, and games divide by it.
	function window.getMode()
		local width, height, flags = get_mode()
		flags.refreshrate = flags.refreshrate > 0 and not settings.seed and flags.refreshrate or 60
		return width, height, flags
	end

	--- A dialog would stop the game until somebody clicked. This answers as Escape would.
	function window.showMessageBox(title, message, buttons)
		print(("[message box] %s: %s"):format(tostring(title), tostring(message)))
		return type(buttons) ~= "table" or buttons.escapebutton or 1
	end

	if settings.headless and not offscreen then
		function window.setMode(...)
			local done, problem = set_mode(...)
			sdl.hide_window()
			return done, problem
		end
	end
end)

return {}
