-- Tools for what nodes and players hold: metadata and inventories.

local import = ...
local json, refusal, schema = import("gabp/json"), import("gabp/refusal"), import("gabp/schema")
local arguments, map, players = import("testing/arguments"), import("map"), import("testing/players")
local moves = import("testing/moves")

local PLAYER = arguments.PLAYER
local object = { type = "object" }
local list_name = { type = "string", maxLength = 100, default = "main" }
local slot_number = { type = "integer", minimum = 1, maximum = 10000 }
local detached = { type = "string", maxLength = 200, description = "A detached inventory, in place of x, y and z" }
local contents = schema.open({ lists = object, counts = object, sizes = object })

--- The node at x, y and z, or the detached inventory, or else the player. A node must be loaded.
---@param given table
---@param player luanti.Player
---@return luanti.Holder
local function holder_of(given, player)
	local position, name = arguments.position(given), given.detached and given.detached:gsub("^detached:", "")
	if position and name then
		refusal.raise("bad_params", "Give either x, y and z, or detached.")
	elseif position then
		local inventory, title = core.get_meta(position):get_inventory(), core.get_node(position).name
		return { key = core.pos_to_string(position), title = title, inventory = inventory, position = position }
	elseif not name then
		return { key = "player", title = "The game", inventory = player.inventory }
	end
	local inventory = core.detached_inventories[name] and core.get_inventory({ type = "detached", name = name })
	if not inventory then
		local advice = map.suggest(name, core.detached_inventories, "player/form names those of a form.")
		refusal.raise("bad_params", 'There is no detached inventory "%s". %s', name, advice)
	end
	return { key = "detached " .. name, title = name, inventory = inventory, detached = name }
end

--- Runs `work` on the metadata and inventory of the node at x, y and z, or else of the player.
---@param given table
---@param work fun(meta: table, inventory: table, position: luanti.Position?): any
---@return any
local function with_holder(given, work)
	local position = arguments.position(given)
	if position then
		return map.when_loaded(position, position, function()
			local meta = core.get_meta(position)
			return work(meta, holder_of(given).inventory, position)
		end)
	end
	local player = players.named(given.player)
	return work(player.storage:get_meta(), holder_of(given, player).inventory)
end

---@param meta table
---@param _ table
---@param position? luanti.Position
---@return table
local function read_meta(meta, _, position)
	local timer = position and core.get_node_timer(position)
	local running = timer and timer:is_started() and { timeout = timer:get_timeout(), elapsed = timer:get_elapsed() }
	local fields = meta:to_table().fields
	for key, value in pairs(fields) do
		fields[key] = value:find("\27[(EFT]") and players.readable(value) or value
	end
	return { fields = fields, timer = running or nil }
end

---@param inventory table
---@return table
local function read_inventory(inventory)
	local lists, counts, sizes = {}, {}, {}
	for name, stacks in pairs(inventory:get_lists()) do
		lists[name], sizes[name] = json.array(), #stacks
		for slot, stack in ipairs(stacks) do
			if not stack:is_empty() then
				local wear = stack:get_wear() > 0 and stack:get_wear() or nil
				table.insert(lists[name], { id = slot, name = stack:get_name(), count = stack:get_count(), wear = wear })
				counts[stack:get_name()] = (counts[stack:get_name()] or 0) + stack:get_count()
			end
		end
	end
	return { lists = lists, counts = counts, sizes = sizes }
end

--- The list and slot that were asked for. Without a slot, the first that `fits`.
---@param inventory table
---@param given table
---@param fits fun(stack: table, slot: integer): boolean
---@return string list
---@return integer slot
local function find_slot(inventory, given, fits)
	local list = given.list or "main"
	local stacks = inventory:get_list(list)
	if not stacks then
		local names = table.concat(json.keys(inventory:get_lists()), ", ")
		refusal.raise("bad_params", 'There is no list "%s". Lists here: %s.', list, names ~= "" and names or "none")
	end
	for slot, stack in ipairs(stacks) do
		if slot == given.slot or not given.slot and fits(stack, slot) then
			return list, slot
		end
	end
	refusal.raise("failed", 'None of the %d slots of "%s" will do. Call inventory/get.', #stacks, list)
end

--- Moves from the slot that was asked for, or the first with that item, to the slot asked for, or the first with room.
---@param player luanti.Player
---@param from table
---@param to table
---@param item? table ItemStack. Without it, the whole of the first stack.
---@return integer moved
local function move(player, from, to, item)
	local source, target = { holder = holder_of(from, player) }, { holder = holder_of(to, player) }
	source.list, source.index = find_slot(source.holder.inventory, from, function(there)
		return not there:is_empty() and (not item or there:get_name() == item:get_name())
	end)
	local stack = source.holder.inventory:get_stack(source.list, source.index)
	if item and not stack:is_empty() and stack:get_name() ~= item:get_name() then
		refusal.raise("failed", "That slot holds %s.", stack:get_name())
	end
	stack = stack:peek_item(item and item:get_count() or stack:get_count())
	target.list, target.index = find_slot(target.holder.inventory, to, function(there, index)
		local is_same_list = target.holder.key == source.holder.key and (to.list or "main") == source.list
		return not (is_same_list and index == source.index) and there:item_fits(stack)
	end)
	return moves.move(player, source, target, stack:get_count())
end

--- Makes sure that one of the player's slots holds the whole stack, and gives that slot.
---@param player luanti.Player
---@param stack table
---@return integer
local function provide(player, stack)
	local inventory = player.inventory
	for slot, there in ipairs(inventory:get_list("main")) do
		if there:get_name() == stack:get_name() and there:get_count() >= stack:get_count() then
			return slot
		end
	end
	inventory:remove_item("main", stack)
	local _, slot = find_slot(inventory, {}, stack.is_empty)
	inventory:set_stack("main", slot, stack)
	return slot
end

---@param verb "put"|"take"
---@param given table
---@return gabp.Later
local function transfer(verb, given)
	local player, stack = players.named(given.player), arguments.stack(given.item)
	return players.acting(player, arguments.position(given), function()
		players.join(player)
		if verb == "take" then
			move(player, given, {}, stack)
		else
			local before = player.inventory:get_list("main")
			local ok, problem = pcall(function()
				move(player, { slot = provide(player, stack) }, given, stack)
			end)
			if not ok then
				player.inventory:set_list("main", before)
				error(problem, 0)
			end
		end
		return read_inventory(holder_of(given, player).inventory)
	end)
end

---@param given table
---@return gabp.Later
local function move_between(given)
	local player = players.named(given.player)
	local to = arguments.position(given.to) or vector.round(player.position)
	return map.when_loaded(to, to, function()
		return players.acting(player, arguments.position(given.from), function()
			players.join(player)
			local moved = move(player, given.from, given.to, given.item and arguments.stack(given.item))
			local function counts(place)
				return read_inventory(holder_of(place, player).inventory)
			end
			return { moved = moved, from = counts(given.from), to = counts(given.to) }
		end)
	end)
end

local place = arguments.with_position({ detached = detached, list = list_name, slot = slot_number })
local slot_input = arguments.with_position({
	player = PLAYER, detached = detached, list = list_name, slot = slot_number, item = arguments.ITEM,
}, { "item" })

---@type gabp.Tool[]
return {
	{
		name = "meta/get",
		title = "Read metadata",
		description = "Reads the metadata and the running timer of a node, or with no position a player's metadata.",
		tags = { "read-only" },
		input = arguments.with_position({ player = PLAYER }),
		output = schema.open({ fields = object, timer = object }),
		run = function(given)
			return with_holder(given, read_meta)
		end,
	},
	{
		name = "meta/set",
		title = "Write metadata",
		description = 'Sets metadata fields of a node, or with no position of a player. "" removes a field.',
		input = arguments.with_position({ player = PLAYER, fields = object }, { "fields" }),
		output = schema.open({ fields = object, timer = object }),
		run = function(given)
			local fields = arguments.texts(given.fields)
			return with_holder(given, function(meta, ...)
				for key, value in pairs(fields) do
					meta:set_string(key, value)
				end
				return read_meta(meta, ...)
			end)
		end,
	},
	{
		name = "inventory/get",
		title = "Read an inventory",
		description = "Lists the items in a node such as a chest, a detached inventory, or a player. An id is a slot.",
		tags = { "read-only" },
		input = arguments.with_position({ player = PLAYER, detached = detached }),
		output = contents,
		run = function(given)
			return with_holder(given, function(_, inventory)
				return read_inventory(inventory)
			end)
		end,
	},
	{
		name = "inventory/set",
		title = "Give an item",
		description = 'Writes an item to a slot of a node or a player, by default an empty one. "" clears. No callback runs.',
		input = slot_input,
		output = contents,
		run = function(given)
			local stack = arguments.stack(given.item)
			return with_holder(given, function(_, inventory)
				local list, slot = find_slot(inventory, given, stack.is_empty)
				inventory:set_stack(list, slot, stack)
				return read_inventory(inventory)
			end)
		end,
	},
	{
		name = "inventory/put",
		title = "Put an item into a node",
		description = "A simulated player puts an item, given if lacking, into a node such as a furnace. Callbacks run.",
		input = slot_input,
		output = contents,
		run = function(given)
			return transfer("put", given)
		end,
	},
	{
		name = "inventory/take",
		title = "Take an item from a node",
		description = "A simulated player takes an item out of a node. Callbacks run.",
		input = slot_input,
		output = contents,
		run = function(given)
			return transfer("take", given)
		end,
	},
	{
		name = "inventory/move",
		title = "Move an item between two lists",
		description = "A simulated player drags a stack between any lists: theirs, a node's or detached. Callbacks run.",
		input = schema.object({ player = PLAYER, from = place, to = place, item = arguments.ITEM }, { "from", "to" }),
		output = schema.open({ moved = { type = "integer" }, from = object, to = object }),
		run = move_between,
	},
}
