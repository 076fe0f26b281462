-- Serves GABP on loopback when GABS starts the server, and does nothing otherwise.

local port_text, token = os.getenv("GABP_SERVER_PORT"), os.getenv("GABP_TOKEN")
if not port_text or not token or token == "" then
	core.log("action", "[gabp] Off: GABP_SERVER_PORT and GABP_TOKEN are not both set. Start the game through GABS.")
	return
end

local function give_up(why)
	core.log("error", "[gabp] Off: " .. why)
end

local port = tonumber(port_text:match("^%d+$") or 0)
if port < 1 or port > 65535 then
	return give_up("GABP_SERVER_PORT must be a number from 1 to 65535.")
end

-- The engine grants this only to the top level of init.lua. It stays in this file, out of other mods' reach.
local insecure = core.request_insecure_environment()
if not insecure then
	return give_up("the mod is not trusted to open a socket. Add `secure.trusted_mods = gabp` to minetest.conf.")
end

-- Plain "socket" fails here, because that file calls the sandbox's disabled `require`.
local found, socket = insecure.pcall(insecure.require, "socket.core")
if not found then
	return give_up("LuaSocket is missing. Install it for Lua 5.1; on Debian and Ubuntu the package is lua-socket.")
end

-- Each file gets `import` as its argument, so the mod needs no global.
local folder, modules = core.get_modpath(core.get_current_modname()), {}
local function import(name)
	modules[name] = modules[name] or assert(loadfile(folder .. "/" .. name .. ".lua"))(import)
	return modules[name]
end

local listening, problem = import("server").start(socket, port, token)
if not listening then
	return give_up(("cannot listen on port %d: %s. Choose another GABP_SERVER_PORT."):format(port, problem))
end

import("watch").start()
core.log("action", "[gabp] Listening on 127.0.0.1:" .. port)
