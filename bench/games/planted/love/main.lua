-- A small cave game for the explorer to break. With SOUND set, none of its bugs is there.

local buggy = not os.getenv("SOUND")
local screen, bag, torch_on_floor, x = "menu", {}, true, 0

---@param key string
local function in_menu(key)
	if key == "return" then
		screen = "cave"
	elseif key == "m" and buggy then
		error("the music was never loaded")
	elseif key == "escape" then
		love.event.quit()
	end
end

---@param key string
local function in_cave(key)
	if key == "e" and torch_on_floor then
		torch_on_floor, bag = false, { { uses = 1 } }
	elseif key == "i" then
		screen = "bag"
	end
end

---@param key string
local function in_bag(key)
	if key == "i" then
		screen = "cave"
	elseif key == "d" and not bag[1] and buggy then
		error("dropped from an empty bag")
	elseif key == "u" and bag[1] then
		assert(bag[1].uses > 0 or not buggy, "used a spent torch")
		bag[1].uses = 0
	end
end

---@param key string
function love.keypressed(key)
	({ menu = in_menu, cave = in_cave, bag = in_bag })[screen](key)
end

function love.update()
	if screen ~= "cave" then
		return
	end
	if love.keyboard.isDown("left") then
		x = x - 1
	elseif love.keyboard.isDown("right") then
		x = x + 1
	end
	assert(x > -100 or not buggy, "walked out of the map")
end

function love.draw()
	love.graphics.print(screen, 10, 10)
	love.graphics.print(bag[1] and ("torch " .. bag[1].uses) or "nothing", 10, 30)
end
