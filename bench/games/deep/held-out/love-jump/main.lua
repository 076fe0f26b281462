-- Jump from ledge to ledge, out of a well that is filling with water. With SOUND set, the bug is not there.

local SOUND = os.getenv("SOUND")
local LEFT, RIGHT, FLOOR, RISE = 140, 660, 560, 70
local CENTRES = {
	400, 480, 580, 480, 380, 280, 200, 300, 400, 320, 220, 320,
	420, 520, 600, 500, 400, 480, 380, 280, 360, 460, 560, 460,
}
local state, ledges, frog, drips, flies, water, camera, score = "title", {}, {}, {}, {}, 0, 0, 0

local function reset()
	state, ledges, drips, flies, water, camera, score = "climb", {}, {}, {}, FLOOR + 160, 0, 0
	for i, x in ipairs(CENTRES) do
		local y = FLOOR - (i - 1) * RISE
		ledges[i] = { x = x, y = y, half = i == 1 and 260 or 62 - i, mossy = i % 5 == 0, wear = 0 }
		if i % 3 == 0 then
			flies[#flies + 1] = { x = love.math.random(LEFT + 20, RIGHT - 20), y = y - 40 }
		end
	end
	frog = { x = 400, y = FLOOR, vy = 0, ledge = 1, standing = true, dazed = 0 }
end

---@param dt number
local function hop(dt)
	local down = love.keyboard.isDown
	local steer = (down("right", "d") and 1 or 0) - (down("left", "a") and 1 or 0)
	local before = frog.y
	frog.dazed = math.max(0, frog.dazed - dt)
	frog.x = math.max(LEFT + 10, math.min(RIGHT - 10, frog.x + steer * (frog.dazed > 0 and 130 or 200) * dt))
	frog.vy = frog.vy + 1200 * dt
	frog.y, frog.standing = frog.y + frog.vy * dt, false
	for i, ledge in ipairs(ledges) do
		local over = math.abs(frog.x - ledge.x) < ledge.half + 10
		if over and ledge.wear < 2 and before <= ledge.y and frog.y >= ledge.y then
			frog.y, frog.vy, frog.ledge, frog.standing = ledge.y, 0, i, true
			ledge.wear = ledge.wear + (ledge.mossy and dt or 0)
		elseif ledge.wear >= 2 then
			-- Moss that has given way grows back in three seconds.
			ledge.wear = (ledge.wear + dt) % 5
		end
	end
end

---@param things {x: number, y: number}[]
---@return boolean
local function take(things)
	for i, thing in ipairs(things) do
		if math.abs(thing.x - frog.x) < 14 and math.abs(thing.y - frog.y + 10) < 16 then
			table.remove(things, i)
			return true
		end
	end
	return false
end

---@param dt number
function love.update(dt)
	if state ~= "climb" then
		return
	end
	hop(dt)
	water = water - 24 * dt
	if love.math.random() < 1.5 * dt then
		drips[#drips + 1] = { x = love.math.random(LEFT, RIGHT), y = camera }
	end
	for i = #drips, 1, -1 do
		drips[i].y = drips[i].y + 260 * dt
		if drips[i].y > water then
			table.remove(drips, i)
		end
	end
	for _, fly in ipairs(flies) do
		fly.x = fly.x + love.math.random(-90, 90) * dt
	end
	score = score + (take(flies) and 25 or 0)
	frog.dazed = take(drips) and 0.5 or frog.dazed
	local ahead = ledges[SOUND and math.min(frog.ledge + 2, #ledges) or frog.ledge + 2]
	camera = camera + (math.min(0, math.max(ahead.y - 280, frog.y - 540)) - camera) * 4 * dt
	if frog.y - 20 > water then
		state = "swept"
	elseif frog.ledge == #ledges then
		state = "free"
	end
end

---@param key string
function love.keypressed(key)
	if state ~= "climb" then
		if key == "space" or key == "return" then
			reset()
		end
	elseif key == "r" then
		reset()
	elseif (key == "space" or key == "up" or key == "w") and frog.standing then
		frog.vy = -520
	end
end

function love.draw()
	local g = love.graphics
	g.setColor(1, 1, 1)
	if state ~= "climb" then
		local heading = { title = "WELL, WELL, WELL", swept = "Swept away!", free = "Daylight at last!" }
		g.printf(heading[state] .. "\n\nArrows to move, Space to jump\n\nPress Space", 0, 230, 800, "center")
		return
	end
	g.print(("Height %d m\nScore %d"):format((FLOOR - frog.y) / 35, score), 12, 12)
	g.translate(0, -camera)
	g.rectangle("line", LEFT, ledges[#ledges].y, RIGHT - LEFT, #ledges * RISE)
	for _, fly in ipairs(flies) do
		g.circle("fill", fly.x, fly.y, 3)
	end
	for _, ledge in ipairs(ledges) do
		g.setColor(0.5, ledge.mossy and 0.8 or 0.5, 0.5, ledge.wear < 2 and 1 or 0.15)
		g.rectangle("fill", ledge.x - ledge.half, ledge.y, ledge.half * 2, 10)
	end
	g.setColor(0.3, 0.9, 0.2)
	g.ellipse("fill", frog.x, frog.y - 9, 12, 9)
	g.setColor(0.2, 0.4, 1, 0.7)
	for _, drip in ipairs(drips) do
		g.circle("fill", drip.x, drip.y, 4)
	end
	g.rectangle("fill", LEFT, water, RIGHT - LEFT, 2000)
end
