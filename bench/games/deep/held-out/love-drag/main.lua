-- Drag the shopping to where it belongs, bag by bag. With SOUND set, the bug is not there.

local WIDTH, HEIGHT = 110, 56
local PLACES = {
	fridge = { label = "Fridge", x = 30 },
	pantry = { label = "Pantry", x = 220 },
	bowl = { label = "Fruit bowl", x = 410 },
	sink = { label = "Under the sink", x = 600 },
}
local BAGS = {
	{ fridge = "Milk Butter", pantry = "Rice Flour", bowl = "Apples Pears", sink = "Soap Bleach" },
	{ fridge = "Cheese Ham Yoghurt", pantry = "Pasta Sugar Tea", bowl = "Bananas", sink = "Sponges" },
	{ fridge = "Cream", pantry = "Oats Salt", bowl = "Oranges Plums Grapes", sink = "Polish Gloves" },
	{ fridge = "Bacon Fish", pantry = "Lentils Coffee Crackers", bowl = "Peaches Mango", sink = "Dusters" },
	{ fridge = "Sausages Salad Trifle", pantry = "Biscuits Noodles", bowl = "Melon", sink = "Brush Detergent" },
}
-- Treats keep the guests away a little longer.
local BONUSES = {
	Cheese = { seconds = 3 },
	Grapes = { seconds = 3 },
	Trifle = os.getenv("SOUND") and { seconds = 5 } or { 5 },
}
local state, goods, sparks = "title", {}, {}
local bag, score, streak, slips, clock = 0, 0, 0, 0, 0
local held = nil

local function unpack_bag()
	bag, goods = bag + 1, {}
	if not BAGS[bag] then
		state = "won"
		return
	end
	for _, home in ipairs({ "fridge", "pantry", "bowl", "sink" }) do
		for name in BAGS[bag][home]:gmatch("%a+") do
			local item = { name = name, home = home, bonus = BONUSES[name] }
			table.insert(goods, love.math.random(#goods + 1), item)
		end
	end
	for i, item in ipairs(goods) do
		item.x = 110 + (i - 1) % 4 * 160 + love.math.random(-15, 15)
		item.y = 350 + math.floor((i - 1) / 4) * 110 + love.math.random(-15, 15)
	end
end

---@param x number
---@param y number
---@return table?
local function place_at(x, y)
	for _, place in pairs(PLACES) do
		if x >= place.x and x < place.x + 170 and y >= 80 and y < 250 then
			return place
		end
	end
end

---@param x number
---@param y number
function love.mousepressed(x, y)
	held = nil
	if state ~= "kitchen" then
		state, sparks = "kitchen", {}
		bag, score, streak, slips, clock = 0, 0, 0, 0, 120
		unpack_bag()
		return
	end
	for i, item in ipairs(goods) do
		if x >= item.x and x < item.x + WIDTH and y >= item.y and y < item.y + HEIGHT then
			held = i
		end
	end
end

---@param x number
---@param y number
function love.mousereleased(x, y)
	local index, place = held, place_at(x, y)
	held = nil
	if state ~= "kitchen" or not index or not place then
		return
	elseif PLACES[goods[index].home] ~= place then
		streak, slips = 0, slips + 1
		return
	end
	local item = table.remove(goods, index)
	if item.bonus then
		clock = clock + item.bonus.seconds
	end
	streak = streak + 1
	score = score + 10 + streak
	for _ = 1, 8 do
		sparks[#sparks + 1] = { x = x, y = y, angle = love.math.random() * 2 * math.pi, age = 0 }
	end
	if #goods == 0 then
		slips = 0
		unpack_bag()
	end
end

---@param dt number
function love.update(dt)
	if state ~= "kitchen" then
		return
	end
	clock = clock - dt
	for i = #sparks, 1, -1 do
		sparks[i].age = sparks[i].age + dt
		if sparks[i].age > 0.5 then
			table.remove(sparks, i)
		end
	end
	if clock <= 0 or slips >= 5 then
		state = "over"
	end
end

function love.draw()
	local g = love.graphics
	if state ~= "kitchen" then
		g.print(({ title = "BIG SHOP", over = "What a mess", won = "All put away!" })[state], 320, 240)
		g.print("Drag each thing to where it belongs", 320, 280)
		g.print("Click to begin", 320, 310)
		return
	end
	g.print(("Bag %d of %d   Score %d   Slips %d of 5   Guests in %d"):format(bag, #BAGS, score, slips, clock), 30, 30)
	for _, place in pairs(PLACES) do
		g.rectangle("line", place.x, 80, 170, 170)
		g.printf(place.label, place.x, 158, 170, "center")
	end
	g.rectangle("line", 70, 310, 660, 250, 12)
	for i, item in ipairs(goods) do
		local x, y = item.x, item.y
		if i == held then
			x, y = love.mouse.getX() - WIDTH / 2, love.mouse.getY() - HEIGHT / 2
		end
		g.rectangle("line", x, y, WIDTH, HEIGHT, 6)
		g.printf(item.name, x, y + 20, WIDTH, "center")
	end
	for _, spark in ipairs(sparks) do
		local far = spark.age * 120
		g.circle("fill", spark.x + math.cos(spark.angle) * far, spark.y + math.sin(spark.angle) * far, 2)
	end
end
