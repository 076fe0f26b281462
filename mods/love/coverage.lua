-- Wherever the game loads one of its scripts, it gets the one with probes. The files that it reads stay as they are.

local import = ...
local files, json, mount = import("replay/files"), import("gabp/json"), import("mount")
local patch, settings = import("patch"), import("settings")

---@class love.ProbedScript
---@field path string
---@field source string
---@field probed string

local read = love.filesystem.read
local hits = files.open(settings.hits, "ab")

mount.add(settings.probes, "probes")
local scripts = assert(love.filesystem.load("probes/scripts.lua"))()
mount.remove(settings.probes)

--- By source, so that a file which the save folder overrides is not mistaken for the project's.
---@type table<string, love.ProbedScript[]>
local by_source = {}
for _, script in ipairs(scripts) do
	by_source[script.source] = by_source[script.source] or {}
	table.insert(by_source[script.source], script)
end

---@param source any
---@param path string
---@return love.ProbedScript?
local function find(source, path)
	local twins = by_source[source] or {}
	for _, script in ipairs(twins) do
		if script.path:lower() == path:lower() then
			return script
		end
	end
	return twins[1]
end

---@param script love.ProbedScript
---@param reason string
local function leave_out(script, reason)
	files.write(hits, json.encode({ file = settings.project .. "/" .. script.path, reason = reason }) .. "\n")
end

--- Takes the results of a function that loads code. `source` is that code, unless it came from a file.
---@param source any
---@param chunk any
---@return any ...
local function with_probes(source, chunk, ...)
	if type(chunk) ~= "function" then
		return chunk, ...
	end
	local name = debug.getinfo(chunk, "S").source
	local path = name:gsub("^@", ""):gsub("\\", "/"):gsub("^%./", "")
	local root = settings.project:gsub("\\", "/") .. "/"
	path = path:sub(1, #root) == root and path:sub(#root + 1) or path

	local script = find(source or name:sub(1, 1) == "@" and read(path) or false, path)
	local probed = script and loadstring(script.probed, name)
	if script and not probed then
		leave_out(script, "With probes it passes one of Lua's limits.")
	end
	return probed and setfenv(probed, getfenv(chunk)) or chunk, ...
end

---@param load_file function
---@return function
local function from_file(load_file)
	return function(...)
		return with_probes(nil, load_file(...))
	end
end

---@param load_text function
---@return function
local function from_text(load_text)
	return function(source, ...)
		return with_probes(source, load_text(source, ...))
	end
end

-- The first finds only LÖVE's own modules.
for index = 2, #package.loaders do
	package.loaders[index] = from_file(package.loaders[index])
end
love.filesystem.load = from_file(love.filesystem.load)
_G.loadfile, _G.load, _G.loadstring = from_file(loadfile), from_text(load), from_text(loadstring)

---@param path string
---@return any ...
function _G.dofile(path)
	local chunk, problem = with_probes(nil, loadfile(path))
	return (chunk or error(problem, 0))()
end

patch("thread", function(module)
	local new_thread = module.newThread
	function module.newThread(path, ...)
		local script = type(path) == "string" and find(read(path) or path, path)
		if script then
			leave_out(script, "It runs in a thread.")
		end
		return new_thread(path, ...)
	end
end)

import("gabp/probes")(scripts.count, function(line)
	files.write(hits, line)
end)
