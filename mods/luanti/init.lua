-- Serves GABP on loopback when GABS starts the server, and does nothing otherwise.

-- The engine grants this only to the top level of init.lua. It stays in this file, out of other mods' reach.
local insecure = core.request_insecure_environment()

local folder, modules = core.get_modpath(core.get_current_modname()), {}

--- Each file gets `import` as its argument, so the mod needs no global.
---@param name string
---@return any
local function import(name)
	modules[name] = modules[name] or assert(loadfile(folder .. "/" .. name .. ".lua"))(import)
	return modules[name]
end

local clock_began = os.time() - core.get_us_time() / 1e6

---@return number
local function now()
	return clock_began + core.get_us_time() / 1e6
end

---@return table?, string?
local function load_socket()
	if not insecure then
		return nil, "the mod is not trusted to open a socket. Add `secure.trusted_mods = gabp` to minetest.conf."
	end
	-- Plain "socket" fails here, because that file calls the sandbox's disabled `require`.
	local found, socket = insecure.pcall(insecure.require, "socket.core")
	if found then
		return socket
	end
	local has_ffi, ffi = insecure.pcall(insecure.require, "ffi")
	return has_ffi and import("system_socket")(ffi, now) or nil,
		"this build of the engine has neither LuaJIT nor LuaSocket. Install LuaSocket for Lua 5.1."
end

local server = import("server")
-- GABS sets this in a world of its own making. No mod can change a secure setting.
local is_testing = core.settings:get_bool("secure.gabp_testing")

local port, problem = server:listen(load_socket)
if not port then
	return assert(not is_testing, problem)
end

local families = { "map_tools", "world_tools" }
if is_testing then
	import("testing/coverage")(insecure.io.open)
	for name in ("script player form inventory craft entity"):gmatch("%S+") do
		table.insert(families, "testing/" .. name .. "_tools")
	end
end

for _, family in ipairs(families) do
	for _, tool in ipairs(import(family)) do
		tool.bounded = true
		server:tool(tool)
	end
end

import("watch").start()
core.register_globalstep(import("guard")(function()
	server:poll()
end))
