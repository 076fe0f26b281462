-- Tools for what nodes and players hold: metadata and inventories.

local import = ...
local json, refusal, schema = import("gabp/json"), import("gabp/refusal"), import("gabp/schema")
local arguments, map, players = import("testing/arguments"), import("map"), import("testing/players")

local PLAYER, XYZ = arguments.PLAYER, arguments.XYZ
local object = { type = "object" }
local list_name = { type = "string", maxLength = 100, default = "main" }
local contents = schema.open({ lists = object, counts = object })

--- Runs `work` on the metadata and inventory of the node at x, y and z, or else of the player.
---@param given table
---@param work fun(meta: table, inventory: table, position: luanti.Position?): any
---@return any
local function with_holder(given, work)
	local position = arguments.position(given)
	if position then
		return map.when_loaded(position, position, function()
			local meta = core.get_meta(position)
			return work(meta, meta:get_inventory(), position)
		end)
	end
	local player = players.named(given.player)
	return work(player.storage:get_meta(), player.inventory)
end

---@param meta table
---@param _ table
---@param position? luanti.Position
---@return table
local function read_meta(meta, _, position)
	local timer = position and core.get_node_timer(position)
	local running = timer and timer:is_started() and { timeout = timer:get_timeout(), elapsed = timer:get_elapsed() }
	return { fields = meta:to_table().fields, timer = running or nil }
end

---@param inventory table
---@return table
local function read_inventory(inventory)
	local lists, counts = {}, {}
	for name, stacks in pairs(inventory:get_lists()) do
		lists[name] = json.array()
		for slot, stack in ipairs(stacks) do
			if not stack:is_empty() then
				local wear = stack:get_wear() > 0 and stack:get_wear() or nil
				table.insert(lists[name], { id = slot, name = stack:get_name(), count = stack:get_count(), wear = wear })
				counts[stack:get_name()] = (counts[stack:get_name()] or 0) + stack:get_count()
			end
		end
	end
	return { lists = lists, counts = counts }
end

--- The list and slot that were asked for. Without a slot, the first that `fits`.
---@param inventory table
---@param given table
---@param fits fun(stack: table): boolean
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
		if slot == given.slot or not given.slot and fits(stack) then
			return list, slot
		end
	end
	refusal.raise("failed", 'None of the %d slots of "%s" will do. Call inventory/get.', #stacks, list)
end

--- Moves a stack as a player's drag in a formspec does, with the node's allow_ and on_ callbacks.
---@param verb "put"|"take"
---@param given table
---@return gabp.Later
local function transfer(verb, given)
	local player, position = players.named(given.player), arguments.position(given)
	local stack, is_put = arguments.stack(given.item), verb == "put"

	return players.acting(player, position, function()
		players.join(player)
		local node = core.registered_nodes[core.get_node(position).name] or {}
		local inventory = core.get_meta(position):get_inventory()
		local list, slot = find_slot(inventory, given, function(there)
			return is_put and there:item_fits(stack) or not is_put and there:get_name() == stack:get_name()
		end)

		local there = inventory:get_stack(list, slot)
		stack = is_put and stack or there:peek_item(stack:get_count())
		local allow = node["allow_metadata_inventory_" .. verb]
		local allowed = allow and allow(position, list, slot, ItemStack(stack), player.object) or -1
		stack = stack:peek_item(allowed < 0 and stack:get_count() or allowed)
		if stack:is_empty() or is_put and not there:item_fits(stack) then
			refusal.raise("failed", "%s does not let the player %s that.", core.get_node(position).name, verb)
		elseif is_put then
			player.inventory:remove_item("main", stack)
			there:add_item(stack)
		else
			player.inventory:add_item("main", there:take_item(stack:get_count()))
		end
		inventory:set_stack(list, slot, there)

		local after = node["on_metadata_inventory_" .. verb]
		if after then
			after(position, list, slot, stack, player.object)
		end
		return read_inventory(inventory)
	end)
end

---@param required string[]
---@return gabp.Schema
local function slot_input(required)
	local slot = { type = "integer", minimum = 1, maximum = 1000 }
	return arguments.with_position({ player = PLAYER, list = list_name, slot = slot, item = arguments.ITEM }, required)
end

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
		description = "Lists the items in a node, such as a chest, or with no position a player's. An id is a slot.",
		tags = { "read-only" },
		input = arguments.with_position({ player = PLAYER }),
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
		input = slot_input({ "item" }),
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
		input = slot_input({ "item", unpack(XYZ) }),
		output = contents,
		run = function(given)
			return transfer("put", given)
		end,
	},
	{
		name = "inventory/take",
		title = "Take an item from a node",
		description = "A simulated player takes an item out of a node. Callbacks run.",
		input = slot_input({ "item", unpack(XYZ) }),
		output = contents,
		run = function(given)
			return transfer("take", given)
		end,
	},
}
