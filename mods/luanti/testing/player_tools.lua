-- Tools with which a simulated player does what a client would, through the mod's own callbacks.

local import = ...
local refusal, schema = import("gabp/refusal"), import("gabp/schema")
local arguments, hand, players = import("testing/arguments"), import("testing/hand"), import("testing/players")

local PLAYER, XYZ = arguments.PLAYER, arguments.XYZ
local text, number, object = { type = "string" }, { type = "number" }, { type = "object" }
local held = { type = "string", maxLength = 2000, description = "What to hold; given if lacking. Default: bare hand" }
local entity = { type = "integer", minimum = 1, maximum = 65535, description = "An id, in place of x, y and z" }
local face = { type = "string", enum = hand.FACES, description = "The face that is pointed at. North is +z, east +x" }
local facing = { type = "string", enum = hand.FACINGS, description = "The way that the player looks" }
local whereabouts = schema.open({ id = text, x = number, y = number, z = number, hp = number })

---@param given table
---@return gabp.Later
local function join_at(given)
	local player, position = players.named(given.player), arguments.position(given)
	return players.acting(player, position, function()
		players.join(player)
		if position then
			player.object:set_pos(position)
		end
		local at = player.object:get_pos()
		return { id = player.name, x = at.x, y = at.y, z = at.z, hp = player.hp }
	end)
end

--- A tool that aims at a node or an entity. It joins the player if need be, and reports what changed.
---@param tool gabp.Tool
---@param act fun(player: luanti.Player, position: luanti.Position?, target: table?, given: table)
---@return gabp.Tool
local function action(tool, act)
	tool.output = schema.open({ name = text, previous = text, hp = number, gained = object })
	function tool.run(given)
		local player, position = players.named(given.player), arguments.position(given)
		if position and given.entity then
			refusal.raise("bad_params", "Give either x, y and z, or entity.")
		end

		return players.acting(player, position, function()
			local target = given.entity and arguments.entity(given.entity)
			players.join(player)
			hand.wield(player, given.item)
			if position or target then
				hand.look_at(player, position or target:get_pos())
			end
			if position and given.facing then
				hand.face(player, position, given.facing)
			end
			player.sneak = given.sneak or false

			local previous, gained = position and core.get_node(position).name, hand.tally(player)
			act(player, position, target, given)
			return {
				name = position and core.get_node(position).name,
				previous = previous,
				hp = target and (target:get_pos() and target:get_hp() or 0),
				gained = gained(),
			}
		end)
	end
	return tool
end

local dig = action({
	name = "player/dig",
	title = "Dig a node",
	description = "A simulated player digs a node. `gained` holds its drops.",
	input = arguments.with_position({ player = PLAYER, item = held }, XYZ),
}, function(player, position)
	local node, definition = core.get_node(position), hand.node_at(position)
	hand.require_fit_to_dig(player, definition)
	if not definition.on_dig or definition.on_dig(position, node, player.object) == false then
		refusal.raise("failed", "%s was not dug: it is protected, or its mod said no.", node.name)
	end
end)

local place = action({
	name = "player/place",
	title = "Place an item",
	description = "A simulated player places a node or an item at a position, with on_place and after_place_node.",
	input = arguments.with_position({
		player = PLAYER, item = held, face = face, facing = facing,
	}, { "item", unpack(XYZ) }),
}, function(player, position, _, given)
	if not hand.node_at(position).buildable_to then
		refusal.raise("failed", "%s is in the way. Dig it, or place beside it.", core.get_node(position).name)
	end
	local pointed = hand.pointing_into(position, given.face)
	player.sneak = hand.node_at(pointed.under).on_rightclick ~= nil
	hand.use(player, "on_place", pointed)
end)

local punch = action({
	name = "player/punch",
	title = "Punch a node or an entity",
	description = "A simulated player punches (left-clicks) a node or an entity, with on_punch.",
	input = arguments.with_position({ player = PLAYER, item = held, entity = entity, face = face }),
}, function(player, position, target, given)
	if target then
		local tool = player.object:get_wielded_item():get_tool_capabilities()
		target:punch(player.object, tool.full_punch_interval, tool, player.object:get_look_dir())
	elseif not position then
		refusal.raise("bad_params", "Give x, y and z, or entity.")
	elseif hand.node_at(position).on_punch then
		local pointed = hand.pointing_at(position, given.face)
		hand.node_at(position).on_punch(position, core.get_node(position), player.object, pointed)
	end
end)

local use = action({
	name = "player/use",
	title = "Use an item, a node or an entity",
	description = "A simulated player uses the held item if it has on_use, such as food. "
		.. "Otherwise they right-click the node (a door, a switch), the entity or the air.",
	input = arguments.with_position({
		player = PLAYER, item = held, entity = entity, face = face, facing = facing, sneak = { type = "boolean" },
	}),
}, function(player, position, target, given)
	local pointed = position and hand.pointing_at(position, given.face)
		or { type = target and "object" or "nothing", ref = target }
	if player.object:get_wielded_item():get_definition().on_use then
		return hand.use(player, "on_use", pointed)
	end
	-- A client opens a node's own form by itself, and places nothing.
	if position and not player.sneak and core.get_meta(position):get_string("formspec") ~= "" then
		player.form = { name = "", position = position }
		if not hand.node_at(position).on_rightclick then
			return
		end
	end
	hand.use(player, position and "on_place" or "on_secondary_use", pointed)
	if target then
		target:right_click(player.object)
	end
end)

---@type gabp.Tool[]
return {
	{
		name = "player/join",
		title = "Join as a simulated player",
		description = "Joins a simulated player, whom mods see as any other. The other player tools do so when needed.",
		input = arguments.with_position({ player = PLAYER }),
		output = whereabouts,
		run = join_at,
	},
	{
		name = "player/move",
		title = "Move a simulated player",
		description = "Puts a simulated player at a position. They neither fall nor collide.",
		input = arguments.with_position({ player = PLAYER }, XYZ),
		output = whereabouts,
		run = join_at,
	},
	{
		name = "player/leave",
		title = "Leave as a simulated player",
		description = "Takes a simulated player out of the game. They keep their things.",
		input = schema.object({ player = PLAYER }),
		output = schema.open({ id = text }),
		run = function(given)
			local player = players.named(given.player)
			return players.acting(player, nil, function()
				players.leave(player)
				return { id = player.name }
			end)
		end,
	},
	dig, place, punch, use,
}
