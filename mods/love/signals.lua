-- On Linux, LÖVE blocks every signal while it opens the sound device, and leaves them blocked if there is none.
-- The game could then only be killed, and would not save.

local import = ...
local ffi = require("ffi")

local SET_MASK = 2

if ffi.os == "Linux" then
	ffi.cdef('int gabs_mask_signals(int how, const void *mask, void *previous) __asm__("sigprocmask");')
	import("patch")("audio", function()
		ffi.C.gabs_mask_signals(SET_MASK, ffi.new("uint8_t[128]"), nil)
	end)
end

return {}
