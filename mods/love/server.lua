-- This game's GABP server.

local import = ...

return import("gabp/server").new({
	id = "love-gabp",
	name = "LÖVE",
	version = love._version,
})
