-- Tools for recipes.

local import = ...
local json, refusal, schema = import("gabp/json"), import("gabp/refusal"), import("gabp/schema")
local arguments, players = import("testing/arguments"), import("testing/players")

local SIDE = 3
local MAX_RECIPES = 200

local text, number = { type = "string" }, { type = "number" }
local row = { type = "array", maxItems = SIDE, items = { type = "string", maxLength = 200 } }

---@type gabp.Tool
local make = {
	name = "craft/make",
	title = "Craft an item",
	description = "Crafts, cooks or burns a grid of items, which the player need not own. The player gets the result.",
	input = schema.object({
		grid = { type = "array", maxItems = SIDE, items = row, description = 'Rows of item names; "" is a gap' },
		method = { type = "string", enum = { "normal", "cooking", "fuel" }, default = "normal" },
		player = arguments.PLAYER,
	}, { "grid" }),
	output = schema.open({ name = text, count = number, seconds = number, left = schema.list(text) }),
	run = function(given)
		local player, method, items = players.named(given.player), given.method or "normal", {}
		for index = 0, SIDE * SIDE - 1 do
			items[index + 1] = arguments.stack((given.grid[math.floor(index / SIDE) + 1] or {})[index % SIDE + 1] or "")
		end

		return players.acting(player, nil, function()
			local output, rest = core.get_craft_result({ method = method, width = SIDE, items = items })
			local made, left = output.item, json.array()
			if made:is_empty() and output.time == 0 then
				refusal.raise("failed", "No recipe takes that grid. craft/recipes shows those for an item.")
			end

			players.join(player)
			if method == "normal" then
				made = core.on_craft(made, player.object, items, player.inventory) or made
			end
			player.inventory:add_item("main", made)
			table.insert_all(rest.items, output.replacements)
			for _, stack in ipairs(rest.items) do
				left[#left + 1] = not stack:is_empty() and stack:to_string() or nil
			end
			local seconds = method ~= "normal" and output.time or nil
			return { name = made:get_name(), count = made:get_count(), seconds = seconds, left = left }
		end)
	end,
}

---@type gabp.Tool
local recipes = {
	name = "craft/recipes",
	title = "List an item's recipes",
	description = "Lists the recipes that make an item, each as a grid.",
	tags = { "read-only" },
	input = schema.object({ item = arguments.ITEM }, { "item" }),
	output = schema.open({ total = number, recipes = schema.list(schema.open({ method = text, output = text })) }),
	run = function(given)
		local all, listed = core.get_all_craft_recipes(arguments.stack(given.item):get_name()) or {}, json.array()
		for index = 1, math.min(#all, MAX_RECIPES) do
			local recipe, grid = all[index], json.array()
			local width = recipe.width > 0 and recipe.width or SIDE
			for cell = 0, table.maxn(recipe.items) - 1 do
				local y = math.floor(cell / width) + 1
				grid[y] = grid[y] or {}
				table.insert(grid[y], recipe.items[cell + 1] or "")
			end
			listed[index] = { method = recipe.method, output = recipe.output, grid = grid }
		end
		return { total = #all, recipes = listed }
	end,
}

return { make, recipes }
