-- Find the cellar key in a cold hotel, and light the boiler. With SOUND set, the bug is not there.

local WALK, REACH, DOOR = 150, 40, 250
local FLOORS = { "Cellar", "Lobby", "Bedrooms", "Attic" }
-- Each ladder joins its floor to the one above.
local LADDERS = { 700, 550, 175 }
local state, porter, things, draughts = "title", {}, {}, {}
local warmth, tips, locked, note = 0, 0, true, ""

---@param floor integer
---@return number
local function ground(floor)
	return 680 - floor * 120
end

local function begin()
	state, porter, draughts = "hotel", { x = 100, floor = 2, has_key = false }, {}
	warmth, tips, locked, note = 100, 0, true, "The boiler has gone out."
	things = {
		{ name = "Desk", floor = 2, x = 325, coins = 2 },
		{ name = "Piano", floor = 2, x = 720, coins = 5 },
		{ name = "Bed", floor = 3, x = 400, coins = 3 },
		{ name = "Wardrobe", floor = 3, x = 700, coins = 1 },
		{ name = "Hatbox", floor = 4, x = 60, coins = 4 },
		{ name = "Trunk", floor = 4, x = 625, key = true },
		{ name = "Boiler", floor = 1, x = 100, [os.getenv("SOUND") and "heat" or "warmth"] = 50 },
	}
	for floor = 1, #FLOORS do
		draughts[floor] = { x = love.math.random(800), speed = love.math.random(60, 140) }
	end
end

---@param thing table
local function use(thing)
	if thing.name == "Boiler" then
		warmth, state = warmth + thing.heat, "won"
	elseif thing.key then
		thing.key, porter.has_key, note = false, true, "You found the cellar key."
	elseif thing.coins then
		tips, note = tips + thing.coins, ("You found %d in tips."):format(thing.coins)
		thing.coins = nil
	else
		note = "Only dust."
	end
end

---@param x number?
---@return boolean
local function near(x)
	return x ~= nil and math.abs(porter.x - x) < REACH
end

---@param key string
function love.keypressed(key)
	if state ~= "hotel" then
		if key == "return" then
			begin()
		end
	elseif key == "up" and near(LADDERS[porter.floor]) then
		porter.floor = porter.floor + 1
	elseif key == "down" and near(LADDERS[porter.floor - 1]) then
		porter.floor = porter.floor - 1
	elseif key == "e" and locked and porter.floor == 1 and near(DOOR) then
		locked = not porter.has_key
		note = locked and "Locked. The key is kept in the attic." or "The door creaks open."
	elseif key == "e" then
		for _, thing in ipairs(things) do
			if thing.floor == porter.floor and near(thing.x) then
				use(thing)
			end
		end
	end
end

---@param dt number
function love.update(dt)
	if state ~= "hotel" then
		return
	end
	local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
	local wall = locked and porter.floor == 1 and DOOR + 20 or 30
	porter.x = math.max(wall, math.min(770, porter.x + way * WALK * dt))
	for _, draught in ipairs(draughts) do
		draught.x = (draught.x + draught.speed * dt) % 800
	end
	warmth = warmth - (near(draughts[porter.floor].x) and 4 or 1) * dt
	if warmth <= 0 then
		state = "over"
	end
end

function love.draw()
	local g = love.graphics
	if state ~= "hotel" then
		g.print(({ title = "NIGHT PORTER", over = "You froze", won = "The pipes are warm again!" })[state], 320, 240)
		g.print("Arrows walk and climb, E searches and uses", 320, 280)
		g.print("Press Enter to begin", 320, 310)
		return
	end
	g.print(("Warmth %d   Tips %d   %s"):format(warmth, tips, porter.has_key and "Cellar key" or ""), 20, 20)
	g.print(note, 20, 44)
	for floor, name in ipairs(FLOORS) do
		local y = ground(floor)
		g.line(10, y, 790, y)
		g.print(name, 14, y - 114)
		g.ellipse("line", draughts[floor].x, y - 24, REACH, 5)
		for rung = 0, LADDERS[floor] and 7 or -1 do
			g.rectangle("line", LADDERS[floor] - 14, y - 120 + rung * 15, 28, 15)
		end
	end
	for _, thing in ipairs(things) do
		g.rectangle("line", thing.x - 25, ground(thing.floor) - 36, 50, 36)
		g.print(thing.name, thing.x - 25, ground(thing.floor) - 60)
	end
	g.rectangle(locked and "fill" or "line", DOOR - 6, ground(2), 12, 120)
	g.print("Door", DOOR + 12, ground(1) - 80)
	g.rectangle("fill", porter.x - 8, ground(porter.floor) - 28, 16, 28)
	g.circle("fill", porter.x, ground(porter.floor) - 35, 7)
end
