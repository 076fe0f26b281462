---@param config table
function love.conf(config)
	config.identity = "conformance"
	config.window.width, config.window.height = 640, 360
end
