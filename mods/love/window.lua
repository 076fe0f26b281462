-- A window that nobody is watching.

local import = ...
local patch, queue, sdl, settings = import("patch"), import("queue"), import("sdl"), import("settings")

-- Only Linux can draw with no window at all. Elsewhere it is hidden.
local offscreen = settings.headless and love._os == "Linux"
if offscreen then
	sdl.setenv("SDL_VIDEODRIVER", "offscreen")
	import("cursors")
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

	-- With no window manager, nothing makes a window as large as the screen.
	if settings.has_own_display or offscreen then
		local set_fullscreen, windowed = window.setFullscreen, nil
		function window.setMode(width, height, flags)
			windowed = type(flags) == "table" and flags.fullscreen and { width, height } or nil
			if windowed and flags.fullscreentype ~= "exclusive" then
				width, height = window.getDesktopDimensions(flags.display)
			end
			return set_mode(width, height, flags)
		end
		function window.setFullscreen(is_on, kind)
			local width, height, flags = get_mode()
			if type(is_on) ~= "boolean" or (kind or flags.fullscreentype) == "exclusive" or is_on == flags.fullscreen then
				return set_fullscreen(is_on, kind)
			end
			flags.fullscreen, flags.fullscreentype, flags.x, flags.y = is_on, "desktop", nil, nil
			local done = window.setMode(windowed and windowed[1] or width, windowed and windowed[2] or height, flags)
			queue.push("resize", get_mode(), (select(2, get_mode())))
			return done
		end
	elseif settings.headless then
		function window.setMode(...)
			local done, problem = set_mode(...)
			sdl.hide_window()
			return done, problem
		end
	end
end)

return {}
