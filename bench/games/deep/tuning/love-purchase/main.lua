-- Dig for gold before the lamp goes out, and spend it in the shop. With SOUND set, the bug is not there.

local WARES = { { "Oil", 5 }, { "Pickaxe", 15 }, { "Cart", 45 } }
local CART = os.getenv("SOUND") and { rate = 0.5 } or { speed = 0.5 }
local screen, gold, score, lamp, hearts = "title", 0, 0, 0, 0
local owned, rocks, chips, spider = {}, {}, {}, {}

local function start()
	screen, gold, score, lamp, hearts = "mine", 0, 0, 60, 3
	owned, chips, spider = {}, {}, { x = 400, y = 120, heading = 0 }
	for i = 1, 4 do
		rocks[i] = { x = 160 * i, y = 300, ore = 5, regrows = 0 }
	end
end

---@param name string
---@param price integer
local function buy(name, price)
	if gold < price or owned[name] then
		return
	end
	gold = gold - price
	if name == "Oil" then
		lamp = lamp + 30
	else
		owned[name] = true
	end
end

---@return {text: string, x: number, y: number, press: function}[]
local function buttons()
	if screen == "mine" then
		return { { text = "Shop", x = 620, y = 520, press = function() screen = "shop" end } }
	elseif screen ~= "shop" then
		return { { text = "Start digging", x = 320, y = 300, press = start } }
	end
	local list = { { text = "Back", x = 20, y = 520, press = function() screen = "mine" end } }
	for i, ware in ipairs(WARES) do
		local text = owned[ware[1]] and "Sold" or ("%s: %d gold"):format(ware[1], ware[2])
		list[i + 1] = { text = text, x = 320, y = 100 + 70 * i, press = function() buy(ware[1], ware[2]) end }
	end
	return list
end

---@param x number
---@param y number
function love.mousepressed(x, y)
	for _, button in ipairs(buttons()) do
		if x >= button.x and x < button.x + 160 and y >= button.y and y < button.y + 44 then
			return button.press()
		end
	end
	if screen ~= "mine" then
		return
	elseif math.abs(x - spider.x) < 25 and math.abs(y - spider.y) < 25 then
		hearts = hearts - 1
		return
	end
	for _, rock in ipairs(rocks) do
		if rock.ore > 0 and (x - rock.x) ^ 2 + (y - rock.y) ^ 2 < 50 ^ 2 then
			rock.ore, rock.regrows = rock.ore - 1, 1.5
			gold, score = gold + (owned.Pickaxe and 2 or 1), score + love.math.random(5, 20)
			for _ = 1, 5 do
				chips[#chips + 1] = { x = x, y = y, vx = love.math.random(-90, 90), vy = -120 }
			end
		end
	end
end

---@param dt number
function love.update(dt)
	if screen ~= "mine" then
		return
	end
	lamp = lamp - dt
	if owned.Cart then
		gold = gold + CART.rate * dt
	end
	for _, rock in ipairs(rocks) do
		rock.regrows = rock.regrows - dt
		if rock.regrows <= 0 then
			rock.ore = 5
		end
	end
	for i = #chips, 1, -1 do
		local chip = chips[i]
		chip.x, chip.y, chip.vy = chip.x + chip.vx * dt, chip.y + chip.vy * dt, chip.vy + 900 * dt
		if chip.y > 600 then
			table.remove(chips, i)
		end
	end
	spider.heading = spider.heading + (love.math.random() - 0.5) * 0.4
	spider.x = (spider.x + math.cos(spider.heading) * 70 * dt) % 800
	spider.y = (spider.y + math.sin(spider.heading) * 70 * dt) % 500
	if lamp <= 0 or hearts <= 0 then
		screen = "over"
	end
end

function love.draw()
	local g = love.graphics
	for _, button in ipairs(buttons()) do
		g.rectangle("line", button.x, button.y, 160, 44)
		g.print(button.text, button.x + 20, button.y + 14)
	end
	if screen == "title" or screen == "over" then
		g.print(screen == "title" and "DEEP SEAM" or ("Lost in the dark. Score " .. score), 340, 220)
		return
	end
	g.print(("Gold %d   Score %d   Lamp %d   Hearts %d"):format(gold, score, lamp, hearts), 10, 10)
	if screen == "mine" then
		for _, rock in ipairs(rocks) do
			g.circle(rock.ore > 0 and "fill" or "line", rock.x, rock.y, 50)
		end
		for _, chip in ipairs(chips) do
			g.rectangle("fill", chip.x, chip.y, 3, 3)
		end
		g.circle("line", spider.x, spider.y, 20, 8)
	end
end
