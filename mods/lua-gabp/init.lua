-- A GABP server for any Lua game that has LuaSocket. Copy this folder into the game; docs/mods.md has an example.

local prefix = (...):gsub("%.init$", "")
local modules = {}

--- Loads a file of this folder from wherever `require` would, and hands it this function.
---@param name string
---@return any
local function import(name)
	for _, search in ipairs(package.searchers or package.loaders) do
		local chunk = not modules[name] and search(prefix .. "." .. name:match("[^/]+$"))
		if type(chunk) == "function" then
			modules[name] = chunk(import)
		end
	end
	return assert(modules[name], name .. ".lua is missing.")
end

---@return table?, string?
local function load_socket()
	local found, socket = pcall(require, "socket")
	return found and socket or nil, "LuaSocket is missing."
end

local gabp = {}

--- Without GABS the server stays off, and its methods do nothing that can be seen.
---@param options? gabp.Options
---@return gabp.Server
function gabp.start(options)
	local server = import("gabp/server").new(options or {})
	server:listen(load_socket)
	return server
end

return gabp
