-- This world's GABP server.

local import = ...
local map = import("map")

local engine = core.get_version()

return import("gabp/server").new({
	id = "luanti-gabp",
	name = engine.project,
	version = engine.string,
	extensions = { luanti = { maxAreaNodes = map.MAX_NODES, maxAreaSide = map.MAX_SIDE } },
	log = function(level, text)
		core.log(level, "[gabp] " .. text)
	end,
})
