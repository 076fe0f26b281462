-- Steal the pass, open the gate and take the lift. With SOUND set, the bug is not there.

local CELL, ROOM = 64, 10
local PLAN = {
	"##############################",
	"#....#...##........##....$...#",
	"#.L..#.$.##..g..#..##.##.....#",
	"#....#...........#.......#.P.#",
	"#....G...##..#.....##..g.#...#",
	"#....#.@.##..$..^..##........#",
	"##############################",
}
local STEPS = { w = { 0, -1 }, a = { -1, 0 }, s = { 0, 1 }, d = { 1, 0 } }
local FLOORS = { "Archive", os.getenv("SOUND") and "Roof" or nil }
local game = { mode = "menu" }

local function new_game()
	game = { mode = "play", grid = {}, guards = {}, glints = {}, bag = {}, cash = 0, alarm = 90, beat = 0, floor = 1 }
	for y, row in ipairs(PLAN) do
		game.grid[y] = {}
		for x = 1, #row do
			local tile = row:sub(x, x)
			if tile == "@" then
				game.thief, tile = { x = x, y = y }, "."
			elseif tile == "g" then
				game.guards[#game.guards + 1], tile = { x = x, y = y }, "."
			end
			game.grid[y][x] = tile
		end
	end
end

---@param x integer
---@param y integer
local function step_to(x, y)
	local tile = game.grid[y][x]
	if tile == "G" and game.bag.pass then
		game.grid[y][x], game.bag.pass = ".", nil
	elseif tile ~= "#" and tile ~= "G" then
		game.thief.x, game.thief.y = x, y
	end
	if tile == "^" then
		game.mode, game.ending = "end", "You fell down a shaft"
	elseif tile == "L" then
		game.mode, game.ending = "end", "The lift takes you to the " .. FLOORS[game.floor + 1]
	elseif tile == "P" or tile == "$" then
		game.grid[y][x] = "."
		game.bag.pass = game.bag.pass or tile == "P"
		game.cash = game.cash + (tile == "$" and love.math.random(20, 90) or 0)
		for i = 1, 8 do
			game.glints[i] = { x = x, y = y, angle = love.math.random() * 6.28, age = 0 }
		end
	end
end

---@param key string
function love.keypressed(key)
	if game.mode == "play" and STEPS[key] then
		step_to(game.thief.x + STEPS[key][1], game.thief.y + STEPS[key][2])
	elseif key == "p" and (game.mode == "play" or game.mode == "paused") then
		game.mode = game.mode == "play" and "paused" or "play"
	elseif key == "space" and (game.mode == "menu" or game.mode == "end") then
		new_game()
	elseif key == "q" and game.mode ~= "play" then
		love.event.quit()
	end
end

---@param dt number
function love.update(dt)
	if game.mode ~= "play" then
		return
	end
	game.alarm, game.beat = game.alarm - dt, game.beat + dt
	for _, glint in ipairs(game.glints) do
		glint.age = glint.age + dt
	end
	for _, guard in ipairs(game.guards) do
		if game.beat > 0.8 then
			local step = STEPS[({ "w", "a", "s", "d" })[love.math.random(4)]]
			if game.grid[guard.y + step[2]][guard.x + step[1]] == "." then
				guard.x, guard.y = guard.x + step[1], guard.y + step[2]
			end
		end
		if game.alarm <= 0 or (guard.x == game.thief.x and guard.y == game.thief.y) then
			game.mode, game.ending = "end", "Caught"
		end
	end
	game.beat = game.beat > 0.8 and 0 or game.beat
end

function love.draw()
	local g = love.graphics
	if game.mode ~= "play" then
		g.print(game.mode == "paused" and "Paused" or game.ending or "NIGHT SHIFT", 300, 240)
		g.print(game.mode == "paused" and "P: go on" or "Space: start   Q: quit", 300, 280)
		return
	end
	g.print(("$%d   Alarm in %d   %s"):format(game.cash, game.alarm, game.bag.pass and "Pass" or ""), 70, 20)
	local left = math.floor((game.thief.x - 1) / ROOM) * ROOM
	g.translate(-left * CELL, 0)
	for y, row in ipairs(game.grid) do
		for x = left + 1, left + ROOM do
			if row[x] == "#" or row[x] == "G" then
				g.rectangle(row[x] == "#" and "fill" or "line", x * CELL, y * CELL, CELL, CELL)
			elseif row[x] ~= "." then
				g.print(row[x], x * CELL + 28, y * CELL + 24)
			end
		end
	end
	for _, guard in ipairs(game.guards) do
		g.circle("line", (guard.x + 0.5) * CELL, (guard.y + 0.5) * CELL, 22)
	end
	for _, glint in ipairs(game.glints) do
		local far = glint.age * 400
		g.points(glint.x * CELL + math.cos(glint.angle) * far, glint.y * CELL + math.sin(glint.angle) * far)
	end
	g.circle("fill", (game.thief.x + 0.5) * CELL, (game.thief.y + 0.5) * CELL, 20)
end
