-- GABS starts LÖVE on this folder. It loads the bridge, then puts the real game in its own place.

--- A mistake here would otherwise leave LÖVE on an error screen that nobody sees.
---@param problem any
function love.errorhandler(problem)
	io.stderr:write("Error: ", tostring(problem), "\n")
end
io.stdout:setvbuf("no")

if love._version_major ~= 11 then
	error(("This is LÖVE %s, and GABS's bridge needs LÖVE 11. Get it from love2d.org."):format(love._version), 0)
end

-- Games reuse names such as `debug` and `next`, so the bridge keeps the globals as they are now.
local globals, modules = {}, {}
for name, value in pairs(_G) do
	globals[name] = value
end

-- Debian 12's LuaJIT can spin for ever in a compiled loop over `next` itself, and not in one over a wrapper.
-- A seeded game's `pairs` is built on these too.
local real_next, real_pairs = next, pairs

---@param subject table
---@param key any
---@return any, any
function globals.next(subject, key)
	return real_next(subject, key)
end

---@param subject table
---@return function, any, any
function globals.pairs(subject)
	local iterate, state, first = real_pairs(subject)
	return iterate == real_next and globals.next or iterate, state, first
end

--- Each file gets `import` as its argument, so the game's own `require` never meets the bridge.
---@param name string
---@return any
local function import(name)
	if not modules[name] then
		local source = assert(love.filesystem.read(name .. ".lua"))
		modules[name] = setfenv(assert(loadstring(source, "=[gabs " .. name .. "]")), globals)(import)
	end
	return modules[name]
end

local mount, settings = import("mount"), import("settings")

---@param path string
---@return string
local function comparable(path)
	return (path:gsub("[/\\]+", "/"):gsub("/$", ""))
end

local saves = love.filesystem.getAppdataDirectory()
if settings.saves and comparable(saves) ~= comparable(settings.saves) then
	local advice = "A LÖVE from Flatpak does that. Use one from love2d.org or from your system's packages."
	error(("The game would save under %s, and not in the folder that GABS gave it. %s"):format(saves, advice), 0)
end

local home = love.filesystem.getSource()
local shared = home:gsub("[^/\\]+[/\\]*$", "lua-gabp")

mount.add(shared, "gabp")
import("bridge").start()
mount.remove(shared)
mount.remove(home)

mount.game(settings.project)
modules.crash.install()

if love.filesystem.getInfo("conf.lua") then
	package.loaded.conf = love.filesystem.load("conf.lua")("conf") or true
end

local configure = love.conf

---@param config table
function love.conf(config)
	if configure then
		configure(config)
	end
	-- On Windows a console would take the output away from GABS.
	config.console = false
end
