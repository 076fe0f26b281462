-- Moves items between any two lists as a player's drag does, with the callbacks that the engine would run.

local import = ...
local refusal = import("gabp/refusal")

local moves = {}

---@class luanti.Holder
---@field key string The same for the same inventory.
---@field title string
---@field inventory table InvRef
---@field position? luanti.Position
---@field detached? string

---@alias luanti.Slot { holder: luanti.Holder, list: string, index: integer }

--- Runs a holder's allow_ or on_ callback. For "move" the arguments are two lists and indexes and a count.
---@param stage "allow"|"on"
---@param verb "put"|"take"|"move"
---@param holder luanti.Holder
---@param actor table ObjectRef
---@param args any[]
---@return any
local function ask(stage, verb, holder, actor, args)
	local callback, first
	if holder.position then
		local node = core.registered_nodes[core.get_node(holder.position).name] or {}
		callback, first = node[stage .. "_metadata_inventory_" .. verb], vector.copy(holder.position)
	elseif holder.detached then
		callback, first = core.detached_inventories[holder.detached][stage .. "_" .. verb], holder.inventory
	else
		local info = verb ~= "move" and { listname = args[1], index = args[2], stack = args[3] }
			or { from_list = args[1], from_index = args[2], to_list = args[3], to_index = args[4], count = args[5] }
		local callbacks = stage == "on" and core.registered_on_player_inventory_actions
			or core.registered_allow_player_inventory_actions
		return core.run_callbacks(callbacks, stage == "on" and 0 or 5, actor, verb, holder.inventory, info) or nil
	end

	args[#args + 1] = actor
	local answer = callback and callback(first, unpack(args))
	if callback and stage == "allow" and type(answer) ~= "number" then
		error(("The allow callback of %s for %s must return a number."):format(holder.title, verb), 0)
	end
	return answer
end

--- Returns how many were moved.
---@param player luanti.Player
---@param from luanti.Slot
---@param to luanti.Slot
---@param count integer
---@return integer
function moves.move(player, from, to, count)
	local actor, is_within = player.object, from.holder.key == to.holder.key
	if from.holder.inventory == player.inventory and from.list == "craftpreview" then
		refusal.raise("failed", "Taking from craftpreview is crafting. Call craft/make.")
	elseif to.holder.inventory == player.inventory and (to.list == "craftpreview" or to.list == "craftresult") then
		refusal.raise("failed", "A player cannot put anything into %s.", to.list)
	end
	local source = from.holder.inventory:get_stack(from.list, from.index)
	local target = to.holder.inventory:get_stack(to.list, to.index)
	count = math.min(count, source:get_count())
	count = count - ItemStack(target):add_item(source:peek_item(count)):get_count()
	if count == 0 or is_within and from.list == to.list and from.index == to.index then
		refusal.raise("failed", "There is nothing to move, or no room for it in that slot. Call inventory/get.")
	end

	---@param stage "allow"|"on"
	---@return any put
	---@return any taken
	local function tell(stage)
		if is_within then
			local moved = ask(stage, "move", from.holder, actor, { from.list, from.index, to.list, to.index, count })
			return moved, moved
		end
		return ask(stage, "put", to.holder, actor, { to.list, to.index, source:peek_item(count) }),
			ask(stage, "take", from.holder, actor, { from.list, from.index, source:peek_item(count) })
	end

	-- An answer of -1 allows it all, and leaves that side as it is.
	local put, taken = tell("allow")
	for _, side in ipairs({ { put, to, "put" }, { taken, from, "take" } }) do
		count = side[1] and side[1] ~= -1 and math.min(count, math.floor(side[1])) or count
		if count <= 0 then
			refusal.raise("failed", "%s does not let the player %s that.", side[2].holder.title, is_within and "move" or side[3])
		end
	end

	local left = ItemStack(source)
	target:add_item(left:take_item(count))
	if taken ~= -1 then
		from.holder.inventory:set_stack(from.list, from.index, left)
	end
	if put ~= -1 then
		to.holder.inventory:set_stack(to.list, to.index, target)
	end
	tell("on")
	return count
end

return moves
