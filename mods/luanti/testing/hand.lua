-- What a simulated player holds and points at, and what that does to their inventory.

local import = ...
local refusal, arguments = import("gabp/refusal"), import("testing/arguments")

local hand = {}

--- In the order in which they are tried: the floor first.
hand.FACES = { "top", "west", "east", "south", "north", "bottom" }
hand.FACINGS = { "north", "south", "east", "west", "up", "down" }
local DIRECTIONS = {
	north = vector.new(0, 0, 1), south = vector.new(0, 0, -1), east = vector.new(1, 0, 0), west = vector.new(-1, 0, 0),
	top = vector.new(0, 1, 0), bottom = vector.new(0, -1, 0), up = vector.new(0, 1, 0), down = vector.new(0, -1, 0),
}

---@param player luanti.Player
---@param name string "" finds an empty slot.
---@return integer?
local function slot_of(player, name)
	for slot, stack in ipairs(player.inventory:get_list("main")) do
		if stack:get_name() == name then
			return slot
		end
	end
end

--- Takes the item in hand, and gives it first if the player has none. With no item the hand is bare.
---@param player luanti.Player
---@param item? string
function hand.wield(player, item)
	local stack = arguments.stack(item or "")
	if not slot_of(player, stack:get_name()) then
		player.inventory:add_item("main", stack)
	end
	player.slot = slot_of(player, stack:get_name())
		or refusal.raise("failed", "The player's inventory is full. Clear a slot with inventory/set.")
end

---@param player luanti.Player
---@param position luanti.Position
function hand.look_at(player, position)
	local direction = vector.direction(vector.offset(player.position, 0, 1.625, 0), position)
	player.yaw, player.pitch = core.dir_to_yaw(direction) % (2 * math.pi), -math.asin(direction.y)
end

--- Mods turn a node by where its placer looks, and the engine by where they stand. Both hold until the action ends.
---@param player luanti.Player
---@param position luanti.Position
---@param facing string
function hand.face(player, position, facing)
	local direction = DIRECTIONS[facing]
	player.stance = vector.subtract(position, vector.multiply(direction, 2))
	player.yaw, player.pitch = core.dir_to_yaw(direction) % (2 * math.pi), -math.asin(direction.y)
end

---@param position luanti.Position
---@return table
function hand.node_at(position)
	return core.registered_nodes[core.get_node(position).name] or {}
end

---@param position luanti.Position
---@param face? string Of that node; by default its top.
---@return table pointed_thing
function hand.pointing_at(position, face)
	return { type = "node", under = vector.new(position), above = vector.add(position, DIRECTIONS[face or "top"]) }
end

--- Points so that a node lands on `position`: at that face of a solid neighbour, or else at the first that there is.
---@param position luanti.Position
---@param face? string
---@return table pointed_thing
function hand.pointing_into(position, face)
	for _, tried in ipairs(face and { face } or hand.FACES) do
		local neighbour = vector.subtract(position, DIRECTIONS[tried])
		if core.get_node(neighbour).name ~= "ignore" and not hand.node_at(neighbour).buildable_to then
			return hand.pointing_at(neighbour, tried)
		elseif face then
			local place = core.pos_to_string(neighbour)
			refusal.raise("failed", "There is no solid node at %s, whose %s face that would be.", place, face)
		end
	end
	return hand.pointing_at(position)
end

--- Calls one of the held item's callbacks, and keeps what it hands back.
---@param player luanti.Player
---@param callback string
---@param pointed table
function hand.use(player, callback, pointed)
	local stack = player.object:get_wielded_item()
	local use = stack:get_definition()[callback]
	local left = use and use(stack, player.object, pointed)
	if left then
		player.object:set_wielded_item(left)
	end
end

---@param groups table
---@param item string|table
---@return boolean
local function digs(groups, item)
	return core.get_dig_params(groups, ItemStack(item):get_tool_capabilities()).diggable
end

--- Refuses as the server would refuse a client, and names a tool that is fit.
---@param player luanti.Player
---@param node table Its definition.
function hand.require_fit_to_dig(player, node)
	local groups = node.groups or {}
	if digs(groups, player.object:get_wielded_item()) or digs(groups, "") then
		return
	end
	local fit
	for name in pairs(core.registered_tools) do
		fit = digs(groups, name) and (not fit or name > fit) and name or fit
	end
	local advice = fit and ('Pass item "%s".'):format(fit) or "No tool does; node/set removes it."
	refusal.raise("failed", "What the player holds does not dig %s. %s", node.name, advice)
end

--- Starts counting. The function that it returns gives each item's gain or loss since.
---@param player luanti.Player
---@return fun(): table<string, integer>
function hand.tally(player)
	local changes = {}
	---@param sign integer
	---@return table<string, integer>
	local function count(sign)
		for _, stack in ipairs(player.inventory:get_list("main")) do
			local total = (changes[stack:get_name()] or 0) + sign * stack:get_count()
			changes[stack:get_name()] = total ~= 0 and total or nil
		end
		return changes
	end
	count(-1)
	return function()
		return count(1)
	end
end

return hand
