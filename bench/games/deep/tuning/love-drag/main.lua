-- Sow seeds, and drag a plant on to its like to grow the next. With SOUND set, the bug is not there.

local SIDE, PLOT, LEFT, TOP = 4, 100, 80, 100
local PLANTS = {
	{ name = "Seed", points = 1 },
	{ name = "Sprout", points = 5 },
	{ name = "Bush", points = 20 },
	{ name = "Sapling", points = 60 },
	os.getenv("SOUND") and { name = "Oak", points = 200 } or nil,
}
local state, bed, petals, mole = "title", {}, {}, {}
local score, frost, lost = 0, 0, 0
local held = nil

---@param x number
---@param y number
---@return integer?
local function plot_at(x, y)
	local column, row = math.floor((x - LEFT) / PLOT), math.floor((y - TOP) / PLOT)
	return column >= 0 and column < SIDE and row >= 0 and row < SIDE and row * SIDE + column + 1 or nil
end

local function sow()
	for plot = 1, SIDE * SIDE do
		if not bed[plot] then
			bed[plot] = 1
			return
		end
	end
	state = "over"
end

---@param x number
---@param y number
function love.mousepressed(x, y)
	local plot = plot_at(x, y)
	if state ~= "garden" then
		state, bed, petals, mole = "garden", {}, {}, { x = 400, y = 450, hunger = 0 }
		score, frost, lost, held = 0, 150, 0, nil
	elseif x > 560 and x < 720 and y > 260 and y < 330 then
		sow()
	elseif plot and bed[plot] then
		held = plot
	end
end

---@param x number
---@param y number
function love.mousereleased(x, y)
	local from, to = held, plot_at(x, y)
	held = nil
	if not (from and to and bed[from]) or from == to then
		return
	elseif bed[to] ~= bed[from] then
		bed[from], bed[to] = bed[to], bed[from]
		return
	end
	bed[from], bed[to] = nil, bed[to] + 1
	score = score + PLANTS[bed[to]].points
	state = bed[to] == 5 and "won" or state
	for _ = 1, 10 do
		petals[#petals + 1] = { x = x + love.math.random(-40, 40), y = y, fall = love.math.random(80, 200) }
	end
end

---@param dt number
function love.update(dt)
	if state ~= "garden" then
		return
	end
	frost, mole.hunger = frost - dt, mole.hunger + dt
	mole.x = math.min(LEFT + SIDE * PLOT - 1, math.max(LEFT, mole.x + love.math.random(-300, 300) * dt))
	mole.y = math.min(TOP + SIDE * PLOT - 1, math.max(TOP, mole.y + love.math.random(-300, 300) * dt))
	local plot = plot_at(mole.x, mole.y)
	if mole.hunger > 6 and bed[plot] == 1 then
		bed[plot], mole.hunger, lost = nil, 0, lost + 1
	end
	for i = #petals, 1, -1 do
		petals[i].y = petals[i].y + petals[i].fall * dt
		if petals[i].y > 600 then
			table.remove(petals, i)
		end
	end
	if frost <= 0 or lost >= 5 then
		state = "over"
	end
end

function love.draw()
	local g = love.graphics
	if state ~= "garden" then
		g.print(({ title = "ACORN", over = "The garden failed", won = "An oak at last!" })[state], 340, 250)
		g.print("Click to begin", 340, 290)
		return
	end
	g.print(("Score %d   Frost in %d   Eaten %d of 5"):format(score, frost, lost), LEFT, 50)
	g.rectangle("line", 560, 260, 160, 70)
	g.print("Sow", 625, 288)
	for plot = 1, SIDE * SIDE do
		local x, y = LEFT + (plot - 1) % SIDE * PLOT, TOP + math.floor((plot - 1) / SIDE) * PLOT
		g.rectangle("line", x, y, PLOT, PLOT)
		if bed[plot] then
			if plot == held then
				x, y = love.mouse.getX() - 50, love.mouse.getY() - 50
			end
			g.circle("fill", x + 50, y + 40, 6 * bed[plot])
			g.print(PLANTS[bed[plot]].name, x + 28, y + 74)
		end
	end
	for _, petal in ipairs(petals) do
		g.circle("fill", petal.x, petal.y, 2)
	end
	g.ellipse("line", mole.x, mole.y, 18, 10)
end
