-- What GABS asks of this launch.

--- The path is percent-encoded, since on Windows Lua reads variables in the local code page.
local project = assert(os.getenv("GABS_LOVE_PROJECT"), "Start this through GABS, with a bridge of type love.")

return {
	---@type string
	project = project:gsub("%%(%x%x)", function(digits)
		return string.char(tonumber(digits, 16))
	end),
	---@type integer?
	seed = tonumber(os.getenv("GABS_LOVE_SEED") or ""),
	frozen = os.getenv("GABS_LOVE_FROZEN") == "1",
	headless = os.getenv("GABS_LOVE_HEADLESS") == "1",
}
