-- Fish from the pier until sunset, and spend the takings in the tackle shop. With SOUND set, the bug is not there.

local FISH = {
	pier = { { name = "Sprat", price = 4 }, { name = "Goby", price = 5 }, { name = "Mullet", price = 6 } },
	sea = { { name = "Mackerel", price = 12 }, { name = "Cod", price = 18 } },
}
local WARES = { { "Worms", 8 }, { "Straw hat", 15 }, { "Carbon rod", 25 }, { "Rowing boat", 45 } }
local records = { Sprat = 0, Goby = 0, Mullet = 0 }
local scene, bucket, owned, ripples, coins, daylight, note = "title", {}, {}, {}, 0, 0, ""
---@type {bite: number}?
local line

local function new_day()
	scene, bucket, owned, coins, daylight, note, line = "water", {}, {}, 0, 180, "Cast, and reel in at a bite", nil
end

local function land()
	if not owned.Worms and love.math.random(10) == 1 then
		note = "An old boot"
		return
	end
	local kinds = FISH[owned["Rowing boat"] and "sea" or "pier"]
	local fish, length = kinds[love.math.random(#kinds)], love.math.random(8, 40)
	bucket[#bucket + 1] = fish
	note = ("%s, %d cm"):format(fish.name, length)
	if length > (records[fish.name] or os.getenv("SOUND") and 0) then
		records[fish.name], note = length, note .. ". A record!"
	end
end

local function use_rod()
	if line and line.bite <= 0 then
		line = nil
		land()
	elseif line then
		line, note = nil, "Too soon"
	elseif #bucket == 6 then
		note = "The bucket is full"
	else
		line, note = { bite = 0.6 + love.math.random() * 0.35 }, "Waiting..."
	end
end

local function sell()
	for _, fish in ipairs(bucket) do
		coins = coins + fish.price
	end
	bucket, note = {}, #bucket > 0 and "Pleasure doing business" or "Nothing to sell"
end

---@param name string
---@param price integer
local function buy(name, price)
	if owned[name] or coins < price then
		note = owned[name] and "You have that already" or "Not enough coins"
	else
		coins, owned[name], note = coins - price, true, "Bought: " .. name
	end
end

---@return {[1]: string, [2]: fun()}[]
local function buttons()
	if scene == "title" then
		return { { "Go fishing", new_day } }
	elseif scene == "water" then
		return { { line and "Reel in" or "Cast", use_rod }, { "Shop", function() scene, line = "shop", nil end } }
	end
	local list = { { "Sell fish", sell } }
	for i, ware in ipairs(WARES) do
		list[i + 1] = { ("%s - $%d"):format(ware[1], ware[2]), function() buy(ware[1], ware[2]) end }
	end
	list[#list + 1] = { "Back", function() scene = "water" end }
	return list
end

---@param x number
---@param y number
---@param mouse_button integer
function love.mousepressed(x, y, mouse_button)
	local button = buttons()[math.floor((y - 120) / 60) + 1]
	if mouse_button == 1 and button and x >= 40 and x < 240 and (y - 120) % 60 < 44 then
		button[2]()
	end
end

---@param dt number
function love.update(dt)
	if scene == "title" then
		return
	end
	daylight = daylight - dt
	for i = 1, 8 do
		local ripple = ripples[i]
		if not ripple or ripple.size > 30 then
			ripple = { x = love.math.random(320, 760), y = love.math.random(330, 570), size = love.math.random(10) }
		end
		ripples[i], ripple.size = ripple, ripple.size + 14 * dt
	end
	if line then
		line.bite = line.bite - dt
		note = line.bite <= 0 and "A bite!" or note
		if line.bite < (owned["Carbon rod"] and -2 or -1) then
			line, note = nil, "It got away"
		end
	end
	if daylight <= 0 then
		scene, note = "title", ("The sun has set. You made $%d"):format(coins)
	end
end

function love.draw()
	local g = love.graphics
	g.setBackgroundColor(0.1, 0.25, 0.35)
	local status = ("Coins $%d   Bucket %d/6   Sunset in %d"):format(coins, #bucket, daylight)
	g.print(scene == "title" and "GONE FISHING" or status, 40, 30)
	g.print(note, 40, 70)
	for i, button in ipairs(buttons()) do
		g.rectangle("line", 40, 60 + i * 60, 200, 44, 6)
		g.printf(button[1], 40, 75 + i * 60, 200, "center")
	end
	if scene == "water" then
		g.rectangle("fill", 280, 290, 140, 16, owned["Rowing boat"] and 8 or 0)
		g.circle(owned["Straw hat"] and "fill" or "line", 390, 272, 16)
		for _, ripple in ipairs(ripples) do
			g.ellipse("line", ripple.x, ripple.y, ripple.size, ripple.size / 3)
		end
		if line then
			g.line(400, 280, 470, 220, 560, line.bite <= 0 and 400 or 380)
		end
	end
end
