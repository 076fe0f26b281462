-- LÖVE mounts a path outside its own folders only if it was dropped on the window. That needs no symbolic link.

local import = ...
local sdl = import("sdl")

local event = require("love.event")
local pump, clear = event.pump, event.clear

local mount = {}

---@param path string
local function allow(path)
	sdl.drop(path)
	pump()
	clear()
end

---@param path string A folder or an archive.
---@param at string
function mount.add(path, at)
	allow(path)
	if not love.filesystem.mount(path, at, true) then
		error(("Cannot open %s. It must be a folder or a .love file."):format(path), 0)
	end
end

---@param path string
function mount.remove(path)
	allow(path)
	love.filesystem.unmount(path)
end

--- Makes LÖVE look as if it had been started on the project.
---@param project string
function mount.game(project)
	mount.add(project, "/")
	if not love.filesystem.getInfo("main.lua") and not love.filesystem.getInfo("conf.lua") then
		error(("%s has no main.lua at its top level."):format(project), 0)
	end

	local base, leaf = project:match("^(.*)[/\\]([^/\\]+)[/\\]*$")
	local identity = leaf:gsub("^%.+", ""):gsub("%.[^.]+$", ""):gsub("%.", "_")
	love.filesystem.setIdentity(identity ~= "" and identity or "lovegame", true)

	local given = love.arg.options.game.arg
	for index, argument in ipairs(arg) do
		arg[index] = argument == given[1] and project or argument
	end
	given[1] = project

	function love.filesystem.getSource()
		return project
	end
	function love.filesystem.getSourceBaseDirectory()
		return base
	end
end

return mount
