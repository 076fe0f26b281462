-- The conformance game, which ../README.md describes.
-- luacheck: globals probe

local pages = require("pages")

local KEYS = {
	space = "Space", ["return"] = "Enter", backspace = "Backspace", lshift = "Shift",
	left = "ArrowLeft", right = "ArrowRight", up = "ArrowUp", down = "ArrowDown",
}
local BUTTONS = { "left", "right", "middle" }

probe = { frames = 0, log = {}, x = 0, seconds = 0, pointer = "0,0", turned = 0, stick = 0, rolls = {}, loaded = "" }

local was_down, sabotaged, closing = {}, false, nil
local beep, menu_frame

---@param format string
---@param ... any
local function note(format, ...)
	table.insert(probe.log, probe.frames .. " " .. format:format(...))
end

---@param x number
---@param y number
---@return string
local function place(x, y)
	return math.floor(x + 0.5) .. "," .. math.floor(y + 0.5)
end

---@param name string
---@param is_down boolean
local function poll(name, is_down)
	if is_down ~= (was_down[name] or false) then
		was_down[name] = is_down
		note("poll %s %s", is_down and "down" or "up", name)
	end
end

---@param name string
---@param action fun(argument: any)
local function method(name, action)
	probe[name] = function(argument)
		action(argument)
		return true
	end
end

method("clear", function()
	probe.log = {}
end)
method("show", function(page)
	pages.current = page
end)
method("show_at", function(frame)
	menu_frame = frame
end)
method("capture", function()
	love.mouse.setRelativeMode(true)
end)
method("save", function(text)
	assert(love.filesystem.write("save.txt", text))
end)
method("say", print)
method("beep", function()
	beep:stop()
	beep:play()
end)
method("browse", function()
	love.system.openURL("http://127.0.0.1:9/help")
end)
method("sabotage", function()
	sabotaged = true
end)
method("on_close", function(how)
	closing = how
end)

---@param count integer
---@return integer[]
function probe.numbers(count)
	local numbers = {}
	for index = 1, count do
		numbers[index] = index
	end
	return numbers
end

---@return boolean
function probe.is_beeping()
	return beep:isPlaying()
end

function love.load()
	love.keyboard.setKeyRepeat(true)
	love.graphics.setBackgroundColor(128 / 255, 128 / 255, 128 / 255)
	beep = love.audio.newSource("beep.wav", "static")
	probe.loaded = love.filesystem.read("save.txt") or ""

	love.math.setRandomSeed(os.time())
	for index = 1, 5 do
		probe.rolls[index] = love.math.random(1000000)
	end
end

---@param seconds number
function love.update(seconds)
	probe.frames, probe.seconds = probe.frames + 1, probe.seconds + seconds
	if sabotaged then
		error("FAULT")
	end

	if probe.frames == menu_frame then
		pages.current = "menu"
	end
	probe.pads = love.joystick.getJoystickCount()

	local pad = love.joystick.getJoysticks()[1]
	poll("Space", love.keyboard.isDown("space"))
	poll("ArrowRight", love.keyboard.isDown("right"))
	poll("Shift", love.keyboard.isDown("lshift", "rshift"))
	poll("left", love.mouse.isDown(1))
	poll("pad a", pad ~= nil and pad:isGamepadDown("a"))

	probe.x = probe.x + (was_down.ArrowRight and 1 or 0)
	probe.pointer = place(love.mouse.getPosition())
	probe.stick = pad and pad:getGamepadAxis("leftx") or 0
end

function love.draw()
	pages.draw()
	love.graphics.setColor(1, 0, 0)
	love.graphics.rectangle("fill", probe.x, 340, 20, 20)
end

function love.keypressed(key, _, is_repeat)
	note("key %s %s", is_repeat and "repeat" or "down", KEYS[key] or key)
end

function love.keyreleased(key)
	note("key up %s", KEYS[key] or key)
end

function love.textinput(text)
	note("text %s", text)
end

function love.mousemoved(x, y, dx)
	if love.mouse.getRelativeMode() then
		probe.turned = probe.turned + dx
	else
		note("move %s", place(x, y))
	end
end

function love.mousepressed(x, y, button)
	note("button down %s %s", BUTTONS[button], place(x, y))
	local pressed = button == 1 and pages.button_at(x, y)
	if pressed then
		note("pressed %s", pressed.text)
		if pressed.action then
			pressed.action()
		end
	end
end

function love.mousereleased(x, y, button)
	note("button up %s %s", BUTTONS[button], place(x, y))
end

function love.wheelmoved(_, up)
	for _ = 1, math.abs(up) do
		note("wheel %d", up < 0 and 1 or -1)
	end
	pages.scroll(-up)
end

function love.joystickadded()
	note("pad connected")
end

function love.gamepadpressed(_, button)
	note("pad down %s", button)
end

function love.gamepadreleased(_, button)
	note("pad up %s", button)
end

function love.touchpressed(_, x, y)
	note("touch down %s", place(x, y))
end

function love.touchmoved(_, x, y)
	note("touch move %s", place(x, y))
end

function love.touchreleased(_, x, y)
	note("touch up %s", place(x, y))
end

---@return boolean stays
function love.quit()
	if closing == "save" then
		probe.save("closed")
	end
	while closing == "hang" do
		love.timer.sleep(0.01)
	end
	pages.asking = closing == "ask"
	return pages.asking
end
