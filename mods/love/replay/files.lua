-- Files by their whole paths. On Windows, Lua's own `io` would read a path in the local code page.

local ffi = require("ffi")

ffi.cdef([[
	void *gabs_fopen(const char *path, const char *mode) __asm__("fopen");
	void *gabs_wfopen(const uint16_t *path, const uint16_t *mode) __asm__("_wfopen");
	size_t gabs_fwrite(const char *bytes, size_t size, size_t count, void *file) __asm__("fwrite");
	int gabs_fflush(void *file) __asm__("fflush");
	int gabs_fclose(void *file) __asm__("fclose");
	void gabs_rewind(void *file) __asm__("rewind");
	int gabs_widen(unsigned page, unsigned long flags, const char *text, int length, uint16_t *wide, int room)
		__asm__("MultiByteToWideChar");
]])

local C, UTF8 = ffi.C, 65001

local files = { rewind = C.gabs_rewind }

---@param text string
---@return ffi.cdata*
local function wide(text)
	local result = ffi.new("uint16_t[?]", #text + 1)
	C.gabs_widen(UTF8, 0, text, #text, result, #text)
	return result
end

---@param path string
---@param mode string
---@return ffi.cdata*
function files.open(path, mode)
	local file = ffi.os == "Windows" and C.gabs_wfopen(wide(path), wide(mode)) or C.gabs_fopen(path, mode)
	return file ~= nil and file or error("GABS cannot write " .. path, 0)
end

---@param file ffi.cdata*
---@param bytes string
function files.write(file, bytes)
	C.gabs_fwrite(bytes, 1, #bytes, file)
	C.gabs_fflush(file)
end

---@param path string
---@param bytes string
function files.save(path, bytes)
	local file = files.open(path, "wb")
	files.write(file, bytes)
	C.gabs_fclose(file)
end

return files
