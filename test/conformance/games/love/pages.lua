-- What is on the screen, and what a press does there.

local graphics = love.graphics

local WIDTH, HEIGHT = 120, 30
local WARES, LIST_HEIGHT = 20, 120

---@alias Button { text: string, x: number, y: number, action: fun()? }

local pages = { current = "blank", asking = false }

local gold, scroll = 100, 0

local function open_shop()
	pages.current = "shop"
end

local function buy()
	gold = gold - 1
end

--- In the order of drawing.
---@return Button[]
local function buttons()
	if pages.current == "menu" then
		return {
			{ text = "Play hard", x = 20, y = 20 },
			{ text = "Play online", x = 20, y = 60 },
			{ text = "Shop", x = 20, y = 100, action = open_shop },
		}
	elseif pages.current == "cover" then
		return { { text = "Sell", x = 20, y = 20 }, { text = "Quit", x = 20, y = 20 } }
	end
	local wares = {}
	for index = 1, pages.current == "shop" and WARES or 0 do
		wares[index] = { text = "Ware " .. index, x = 20, y = 20 + (index - 1) * HEIGHT - scroll, action = buy }
	end
	return wares
end

---@param x number
---@param y number
---@return Button?
function pages.button_at(x, y)
	if pages.current == "shop" and (y < 20 or y >= 20 + LIST_HEIGHT) then
		return nil
	end
	local found
	for _, button in ipairs(buttons()) do
		if x >= button.x and x < button.x + WIDTH and y >= button.y and y < button.y + HEIGHT then
			found = button
		end
	end
	return found
end

---@param notches number
function pages.scroll(notches)
	if pages.current == "shop" then
		scroll = math.max(0, math.min(WARES * HEIGHT - LIST_HEIGHT, scroll + notches * HEIGHT))
	end
end

function pages.draw()
	if pages.current == "shop" then
		graphics.setColor(1, 1, 1)
		graphics.print("Gold " .. gold, 300, 20)
		graphics.setScissor(20, 20, WIDTH, LIST_HEIGHT)
	elseif pages.current == "menu" then
		graphics.setColor(1, 1, 1, 0)
		graphics.print("Hidden", 300, 20)
	elseif pages.current == "pieces" then
		graphics.setColor(0, 0, 1)
		graphics.circle("fill", 300, 200, 20)
		graphics.circle("fill", 200, 200, 3)
		graphics.setColor(0, 1, 0)
		graphics.rectangle("line", 400, 180, 60, 40)
	end

	for _, button in ipairs(buttons()) do
		graphics.setColor(0.2, 0.2, 0.3)
		graphics.rectangle("fill", button.x, button.y, WIDTH, HEIGHT)
		graphics.setColor(1, 1, 1)
		graphics.printf(button.text, button.x, button.y + 8, WIDTH, "center")
	end
	graphics.setScissor()

	if pages.asking then
		graphics.setColor(1, 1, 1)
		graphics.print("Really quit?", 300, 170)
	end
end

return pages
