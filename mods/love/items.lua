-- The text that is in view, in pixels of the picture.

local import = ...
local json, picture, texts = import("gabp/json"), import("picture"), import("texts")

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

---@return { items: love.Item[], dropped: integer? }
return function()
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
	return { items = items, dropped = dropped }
end
