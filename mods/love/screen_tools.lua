-- Tools that look at the screen.

local import = ...
local json, refusal, schema = import("gabp/json"), import("gabp/refusal"), import("gabp/schema")
local picture, texts = import("picture"), import("texts")

local text, integer = { type = "string" }, { type = "integer" }

---@alias love.Item { text: string, x: integer, y: integer, width: integer, height: integer }

--- A shadow or an outline is the same text again, a little to one side.
---@param item love.Item
---@param others love.Item[]
---@return boolean
local function repeats(item, others)
	for _, other in ipairs(others) do
		if math.abs(other.x - item.x) <= item.width / 3 and math.abs(other.y - item.y) <= item.height / 3 then
			return true
		end
	end
	return false
end

--- The text that is in view, in pixels of the picture.
---@return love.Item[], integer? dropped
local function read_text()
	local scale, width, height = picture.scale()
	local drawn, dropped = texts.shown()
	local items, by_text = json.array(), {}

	for _, piece in ipairs(drawn) do
		local box = piece.box
		local left, top = math.max(0, math.floor(box[1] * scale + 0.5)), math.max(0, math.floor(box[2] * scale + 0.5))
		local right = math.min(width, math.floor(box[3] * scale + 0.5))
		local bottom = math.min(height, math.floor(box[4] * scale + 0.5))
		local item = { text = piece.text, x = left, y = top, width = right - left, height = bottom - top }

		by_text[item.text] = by_text[item.text] or {}
		if item.width > 0 and item.height > 0 and item.text:find("%S") and not repeats(item, by_text[item.text]) then
			table.insert(by_text[item.text], item)
			table.insert(items, item)
		end
	end
	return items, dropped
end

local screen = {}

--- The middle of the text that is `wanted`, or else of the only one that holds it, in any letter case.
---@param wanted string
---@return number x
---@return number y
function screen.find(wanted)
	local equal, holding, all = {}, {}, {}
	for _, item in ipairs((read_text())) do
		local seen = item.text:lower():match("^%s*(.-)%s*$")
		table.insert(seen == wanted:lower() and equal or seen:find(wanted:lower(), 1, true) and holding or {}, item)
		all[#all + 1] = #all < 20 and json.encode(item.text:sub(1, 60)) or nil
	end

	-- What is drawn last lies on top.
	local found = equal[#equal] or #holding == 1 and holding[1]
	if not found then
		local problem = #holding > 1 and "Several texts hold" or "No text on the screen holds"
		local shown = all[1] and table.concat(all, ", ") or "none that the bridge can read"
		refusal.raise("bad_params", "%s %s. It shows %s. Name one, or give x and y.", problem, json.encode(wanted), shown)
	end
	return found.x + found.width / 2, found.y + found.height / 2
end

---@type gabp.Tool[]
screen.tools = {
	{
		name = "screen/capture",
		title = "Take a screenshot",
		description = "Takes a picture of the last frame. Coordinates in other tools are its pixels.",
		tags = { "read-only" },
		input = schema.object({}),
		output = schema.open({ width = integer, height = integer, note = text }),
		run = function()
			local pixels, drawn = picture.take()
			local png = pixels:encode("png")
			local image = require("love.data").encode("string", "base64", png)
			png:release()
			local note = not drawn and "No frame has been drawn yet. Call time/step." or nil
			return { image = image, width = pixels:getWidth(), height = pixels:getHeight(), note = note }
		end,
	},
	{
		name = "screen/text",
		title = "Read the text on the screen",
		description = "Lists the text of the last frame, such as menus and scores, with rectangles. "
			.. "Letters drawn as sprites are not seen.",
		tags = { "read-only" },
		input = schema.object({}),
		output = schema.open({
			items = schema.list(schema.open({ text = text, x = integer, y = integer, width = integer, height = integer })),
			dropped = integer,
		}),
		run = function()
			local items, dropped = read_text()
			return { items = items, dropped = dropped }
		end,
	},
}

return screen
