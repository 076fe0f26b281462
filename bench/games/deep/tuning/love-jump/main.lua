-- Run and jump over the rooftops to the flag. With SOUND set, the bug is not there.

local SPEED, GRAVITY, LEAP, FLAG = 180, 1200, 480, 2950
local ROOFS = {
	{ x = 0, y = 400, w = 420 },
	{ x = 490, y = 400, w = 330 },
	{ x = 890, y = 360, w = 300 },
	{ x = 1270, y = 420, w = 380 },
	{ x = 1710, y = 370, w = 260 },
	{ x = 2050, y = 370, w = 340 },
	{ x = 2460, y = 330, w = 540 },
}
local best = { time = os.getenv("SOUND") and math.huge or nil }
local screen, hero, crows, coins, dust, score, time = "title", {}, {}, {}, {}, 0, 0

local function start()
	screen, score, time = "run", 0, 0
	hero = { x = 40, y = 400, vy = 0, hearts = 3, safe = 0, grounded = true }
	crows, coins, dust = {}, {}, {}
	for i, roof in ipairs(ROOFS) do
		coins[i] = { x = roof.x + roof.w / 2, y = roof.y - 70 }
		if i % 2 == 0 then
			crows[#crows + 1] = { x = roof.x + 100, y = roof.y - 90, heading = 0, roof = roof }
		end
	end
end

---@param thing {x: number, y: number}
---@return boolean
local function touches(thing)
	return math.abs(thing.x - hero.x) < 16 and math.abs(thing.y - hero.y + 14) < 20
end

---@param dt number
local function move_hero(dt)
	local run = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
	hero.vy = hero.vy + GRAVITY * dt
	local x, y = math.max(10, hero.x + run * SPEED * dt), hero.y + hero.vy * dt
	hero.grounded = false
	for _, roof in ipairs(ROOFS) do
		if x > roof.x - 8 and x < roof.x + roof.w + 8 and y >= roof.y then
			if hero.y <= roof.y then
				y, hero.vy, hero.grounded = roof.y, 0, true
			else
				x = hero.x
			end
		end
	end
	hero.x, hero.y = x, y
end

---@param key string
function love.keypressed(key)
	if key == "escape" then
		screen = "title"
	elseif screen ~= "run" and key == "return" then
		start()
	elseif screen == "run" and key == "space" and hero.grounded then
		hero.vy = -LEAP
		for _ = 1, 6 do
			dust[#dust + 1] = { x = hero.x, y = hero.y, vx = love.math.random(-60, 60), life = 0.4 }
		end
	end
end

---@param dt number
function love.update(dt)
	if screen ~= "run" then
		return
	end
	time, hero.safe = time + dt, hero.safe - dt
	move_hero(dt)
	for _, crow in ipairs(crows) do
		crow.heading = crow.heading + (love.math.random() - 0.5) * 0.5
		crow.x = crow.x + math.cos(crow.heading) * 60 * dt
		crow.y = math.min(crow.roof.y - 10, math.max(200, crow.y + math.sin(crow.heading) * 60 * dt))
		if hero.safe <= 0 and touches(crow) then
			hero.hearts, hero.safe = hero.hearts - 1, 1.5
		end
	end
	for i = #coins, 1, -1 do
		if touches(coins[i]) then
			score = score + 50
			table.remove(coins, i)
		end
	end
	for i = #dust, 1, -1 do
		dust[i].x, dust[i].life = dust[i].x + dust[i].vx * dt, dust[i].life - dt
		if dust[i].life <= 0 then
			table.remove(dust, i)
		end
	end
	if hero.y > 640 or hero.hearts == 0 then
		screen = "dead"
	elseif hero.x > FLAG then
		screen, best.time = "won", math.min(best.time, time)
	end
end

function love.draw()
	local g = love.graphics
	if screen ~= "run" then
		g.print(({ title = "ROOFTOPS", dead = "Game over", won = "You made it!" })[screen], 350, 250)
		g.print("Press Enter", 350, 290)
		return
	end
	g.print(("Hearts %d   Score %d   Time %.1f"):format(hero.hearts, score, time), 10, 10)
	g.translate(-math.max(0, hero.x - 300), 0)
	for _, roof in ipairs(ROOFS) do
		g.rectangle("line", roof.x, roof.y, roof.w, 300)
	end
	for radius, things in pairs({ [2] = dust, [5] = coins, [9] = crows }) do
		for _, thing in ipairs(things) do
			g.circle("fill", thing.x, thing.y, radius)
		end
	end
	g.polygon("fill", FLAG, 330, FLAG, 270, FLAG + 30, 285)
	g.rectangle("fill", hero.x - 8, hero.y - 28, 16, 28)
end
