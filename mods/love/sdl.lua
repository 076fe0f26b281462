-- The few functions of SDL that LÖVE does not offer. They have names of their own, in case the game declares them too.

local ffi = require("ffi")

ffi.cdef([[
	typedef union {
		struct { uint32_t type, timestamp; char *file; uint8_t gap[16]; char *data; } drop;
		uint8_t size[56];
	} gabs_Event;
	int gabs_push_event(gabs_Event *event) __asm__("SDL_PushEvent");
	char *gabs_strdup(const char *text) __asm__("SDL_strdup");
	int gabs_setenv(const char *name, const char *value, int overwrite) __asm__("SDL_setenv");
	void *gabs_current_window(void) __asm__("SDL_GL_GetCurrentWindow");
	void gabs_hide_window(void *window) __asm__("SDL_HideWindow");
]])

local DROP_FILE = 0x1000

-- Only Windows keeps each library's symbols apart.
local library = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C

local sdl = {}

--- As if the path had been dropped on the window.
---@param path string
function sdl.drop(path)
	local event = ffi.new("gabs_Event")
	event.drop.type, event.drop.file = DROP_FILE, library.gabs_strdup(path)
	-- sdl2-compat hands the event to SDL 3 as it is, and SDL 3 keeps the path here.
	event.drop.data = event.drop.file
	library.gabs_push_event(event)
end

---@param name string
---@param value string
function sdl.setenv(name, value)
	library.gabs_setenv(name, value, 1)
end

function sdl.hide_window()
	library.gabs_hide_window(library.gabs_current_window())
end

return sdl
