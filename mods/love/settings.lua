-- What GABS asks of this launch.

--- Paths are percent-encoded, since on Windows Lua reads variables in the local code page.
---@param variable string
---@return string?
local function path_in(variable)
	local encoded = os.getenv(variable)
	return encoded and encoded ~= "" and encoded:gsub("%%(%x%x)", function(digits)
		return string.char(tonumber(digits, 16))
	end) or nil
end

return {
	project = assert(path_in("GABS_LOVE_PROJECT"), "Start this through GABS, with a bridge of type love."),
	saves = path_in("GABS_LOVE_SAVES"),
	---@type integer?
	seed = tonumber(os.getenv("GABS_LOVE_SEED") or ""),
	frozen = os.getenv("GABS_LOVE_FROZEN") == "1",
	journal = path_in("GABS_JOURNAL"),
	probes = path_in("GABS_PROBES"),
	hits = path_in("GABS_HITS"),
	film = path_in("GABS_FILM"),
	film_from = tonumber(os.getenv("GABS_FILM_FROM") or "") or 0,
	real_speed = os.getenv("GABS_REAL_SPEED") == "1",
	unseen = os.getenv("GABS_UNSEEN") == "1",
	has_own_display = os.getenv("GABS_OWN_DISPLAY") == "1",
	headless = os.getenv("GABS_LOVE_HEADLESS") == "1",
}
