-- Timers, ABMs and entities run only near a player, or in a block that is force-loaded.

local SIDE = core.MAP_BLOCKSIZE
--- What a node drops or powers often lies just outside the area.
local MARGIN = 2
--- The other half is left to other mods.
local MOST = (tonumber(core.settings:get("max_forceloaded_blocks")) or 16) / 2

---@type table<number, { at: luanti.Position, used: integer }>
local blocks = {}
local count, uses = 0, 0

local function free_oldest()
	local oldest
	for hash, block in pairs(blocks) do
		oldest = oldest and blocks[oldest].used < block.used and oldest or hash
	end
	core.forceload_free_block(blocks[oldest].at, true)
	blocks[oldest], count = nil, count - 1
end

---@param at luanti.Position
local function keep(at)
	local hash = core.hash_node_position(at)
	uses = uses + 1
	if blocks[hash] then
		blocks[hash].used = uses
	elseif core.forceload_block(at, true) then
		blocks[hash], count = { at = at, used = uses }, count + 1
		if count > MOST then
			free_oldest()
		end
	end
end

--- Keeps an area active until the server stops, or until too many others have been touched since.
---@param low luanti.Position
---@param high luanti.Position
return function(low, high)
	local from = vector.floor(vector.divide(vector.subtract(low, MARGIN), SIDE))
	local to = vector.floor(vector.divide(vector.add(high, MARGIN), SIDE))
	for x = from.x, to.x do
		for y = from.y, to.y do
			for z = from.z, to.z do
				keep(vector.new(x * SIDE, y * SIDE, z * SIDE))
			end
		end
	end
end
