-- The part of LuaSocket that the server uses, on the system's own sockets.
-- Luanti's builds for Windows and macOS have no LuaSocket, but they have LuaJIT.

local DECLARATIONS = [[
	typedef struct { $handle fd; short events, revents; } gabp_pollfd;
	$handle gabp_socket(int, int, int) __asm__("socket");
	$handle gabp_accept($handle, void *, void *) __asm__("accept");
	int gabp_bind($handle, const void *, int) __asm__("bind");
	int gabp_listen($handle, int) __asm__("listen");
	int gabp_set_option($handle, int, int, const void *, int) __asm__("setsockopt");
	int gabp_receive($handle, void *, size_t, int) __asm__("recv");
	int gabp_send($handle, const void *, size_t, int) __asm__("send");
	int gabp_control($handle, unsigned long, ...) __asm__("$control");
	int gabp_poll(gabp_pollfd *, unsigned long, int) __asm__("$poll");
	int gabp_close($handle) __asm__("$close");
]]

local POSIX_NAMES = { handle = "int", control = "ioctl", poll = "poll", close = "close" }

--- On Windows, reusing an address would let another program take the port.
local SYSTEMS = {
	Linux = {
		names = POSIX_NAMES,
		family = "\2\0",
		no_blocking = 0x5421,
		readable = 1,
		writable = 4,
		send_flags = 0x4000,
		options = { reuseaddr = { 1, 2 }, ["tcp-nodelay"] = { 6, 1 } },
	},
	OSX = {
		names = POSIX_NAMES,
		family = "\16\2",
		no_blocking = 0x8004667e,
		readable = 1,
		writable = 4,
		send_flags = 0,
		options = { reuseaddr = { 0xffff, 4 }, ["tcp-nodelay"] = { 6, 1 }, nosigpipe = { 0xffff, 0x1022 } },
	},
	Windows = {
		names = { handle = "intptr_t", control = "ioctlsocket", poll = "WSAPoll", close = "closesocket" },
		family = "\2\0",
		no_blocking = 0x8004667e,
		readable = 0x100,
		writable = 0x10,
		send_flags = 0,
		options = { ["tcp-nodelay"] = { 6, 1 } },
	},
}

local INTERNET, STREAM, LOOPBACK = 2, 1, "\127\0\0\1"

--- Nothing of `ffi` leaves this function, since it would let any mod out of the sandbox.
---@param ffi table
---@param now fun(): number Seconds.
---@return table? socket Nothing on a system whose numbers are not known.
return function(ffi, now)
	local system = SYSTEMS[ffi.os]
	if not system then
		return nil
	end
	ffi.cdef((DECLARATIONS:gsub("%$(%a+)", system.names)))
	local C = ffi.os == "Windows" and ffi.load("ws2_32") or ffi.C
	local on, polled = ffi.new("int[1]", 1), ffi.new("gabp_pollfd[1]")

	---@param handle any
	---@return table
	local function wrap(handle)
		local socket = {}

		--- Asking first means that a call which then fails has failed for good.
		---@param events integer
		---@return boolean
		local function is_ready(events)
			polled[0].fd, polled[0].events = handle, events
			return C.gabp_poll(polled, 1, 0) > 0
		end

		function socket.settimeout()
			C.gabp_control(handle, system.no_blocking, on)
		end

		---@param name string
		function socket.setoption(_, name)
			local option = system.options[name]
			if option then
				C.gabp_set_option(handle, option[1], option[2], on, 4)
			end
		end

		---@param port integer
		---@return boolean, string
		function socket.bind(_, _, port)
			local address = system.family .. string.char(math.floor(port / 256), port % 256) .. LOOPBACK .. ("\0"):rep(8)
			return C.gabp_bind(handle, address, #address) == 0, "the address is in use or not allowed"
		end

		---@param backlog integer
		---@return boolean, string
		function socket.listen(_, backlog)
			return C.gabp_listen(handle, backlog) == 0, "the address is in use"
		end

		---@return table?
		function socket.accept()
			local client = is_ready(system.readable) and C.gabp_accept(handle, nil, nil)
			return client and client >= 0 and wrap(client) or nil
		end

		---@param most integer
		---@return string? data, string? problem, string? partial
		function socket.receive(_, most)
			if not is_ready(system.readable) then
				return nil, "timeout", ""
			end
			local buffer = ffi.new("char[?]", most)
			local count = C.gabp_receive(handle, buffer, most, 0)
			if count <= 0 then
				return nil, "closed", ""
			end
			return ffi.string(buffer, count)
		end

		---@param data string
		---@param first integer
		---@return integer? last, string? problem, integer? last_of_part
		function socket.send(_, data, first)
			local last = first - 1
			while last < #data do
				if not is_ready(system.writable) then
					return nil, "timeout", last
				end
				local count = C.gabp_send(handle, ffi.cast("const char *", data) + last, #data - last, system.send_flags)
				if count < 0 then
					return nil, "closed", last
				end
				last = last + count
			end
			return last
		end

		--- Closing twice could close another file that has been given the number.
		function socket.close()
			if handle >= 0 then
				C.gabp_close(handle)
			end
			handle = -1
		end

		socket:setoption("nosigpipe")
		return socket
	end

	return {
		gettime = now,
		tcp4 = function()
			return wrap(C.gabp_socket(INTERNET, STREAM, 0))
		end,
	}
end
