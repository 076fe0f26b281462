-- Tools for the forms and the HUD that a simulated player is shown, and for what they say.

local import = ...
local json, refusal, schema = import("gabp/json"), import("gabp/refusal"), import("gabp/schema")
local arguments, formspec = import("testing/arguments"), import("testing/formspec")
local hand, players = import("testing/hand"), import("testing/players")

local PLAYER = arguments.PLAYER
local text, number, list = { type = "string" }, { type = "number" }, schema.list({})
--- What a client sends besides the form's own elements.
local ALWAYS_KNOWN = { quit = true, try_quit = true, key_enter = true, key_enter_field = true }

--- The form of the node at `position`; or else the one that is open; or else the player's inventory.
---@param player luanti.Player
---@param position? luanti.Position
---@return luanti.Form
---@return luanti.OpenForm
local function form_of(player, position)
	local open = position and { name = "", position = position } or player.form or { name = "" }
	local source = open.formspec or player.object:get_inventory_formspec()
	if open.position then
		local meta = core.get_meta(open.position)
		source = meta:get_string("formspec"):gsub("%${([^}]*)}", function(key)
			return core.formspec_escape(meta:get_string(key))
		end)
	end
	if source == "" and open.position then
		player.form = position and player.form or nil
		local name = core.get_node(open.position).name
		refusal.raise("failed", "%s has no form. If a right click opens one, call player/use.", name)
	end
	return formspec.read(players.readable(source)), open
end

--- Adds what a client would send with these fields, and refuses one that the form does not have.
---@param fields table<string, string>
---@param form luanti.Form
local function complete(fields, form)
	local known = {}
	for _, group in ipairs({ form.buttons, form.fields }) do
		for _, element in ipairs(group) do
			known[element.name] = element
		end
	end
	for _, name in ipairs(json.keys(fields)) do
		if not known[name] and not ALWAYS_KNOWN[name] then
			local names = table.concat(json.keys(known), ", "):sub(1, 1500)
			names = names ~= "" and names or "nothing"
			refusal.raise("failed", 'The form has no "%s". It has: %s. player/form describes it.', name, names)
		end
		fields.quit = known[name] and known[name].closes and "true" or fields.quit
	end

	local entered = known[fields.key_enter_field]
	fields.quit = entered and not entered.staysOpen and "true" or fields.quit
	-- Escape sends nothing but `quit`.
	local is_escape = fields.quit and #json.keys(fields) == 1
	for _, field in ipairs(is_escape and {} or form.fields) do
		fields[field.name] = fields[field.name] or field.value
	end
end

---@param tool gabp.Tool
---@param act fun(player: luanti.Player, position: luanti.Position?, given: table): table
---@return gabp.Tool
local function as_player(tool, act)
	function tool.run(given)
		local player, position = players.named(given.player), arguments.position(given)
		return players.acting(player, position, function()
			players.join(player)
			return act(player, position, given)
		end)
	end
	return tool
end

local read = as_player({
	name = "player/form",
	title = "Read a form",
	description = "Lists the buttons, fields, item lists and labels of a node's formspec, "
		.. "or else of the one that is open, or else of the player's inventory.",
	input = arguments.with_position({ player = PLAYER }),
	output = schema.open({ form = text, buttons = list, fields = list, lists = list, labels = list }),
}, function(player, position)
	local form, open = form_of(player, position)
	form.form = open.name
	return form
end)

local submit = as_player({
	name = "player/submit",
	title = "Submit a form",
	description = "A simulated player submits a node's formspec, or else the one that is open, or else their inventory.",
	input = arguments.with_position({
		player = PLAYER,
		fields = { type = "object", description = 'A pressed button is a field too. "quit" closes the form' },
	}, { "fields" }),
	output = schema.open({ name = text, previous = text, hp = number, gained = { type = "object" } }),
}, function(player, position, given)
	local fields, form, open = arguments.texts(given.fields), form_of(player, position)
	local previous, gained = position and core.get_node(position).name, hand.tally(player)
	complete(fields, form)
	if fields.quit then
		player.form = nil
	end

	if not open.position then
		core.run_callbacks(core.registered_on_player_receive_fields, 5, player.object, open.name, fields)
	elseif hand.node_at(open.position).on_receive_fields then
		hand.node_at(open.position).on_receive_fields(open.position, "", fields, player.object)
	elseif not fields.quit then
		refusal.raise("failed", "%s has no on_receive_fields.", core.get_node(open.position).name)
	end
	return { name = position and core.get_node(position).name, previous = previous, gained = gained() }
end)

local hud = as_player({
	name = "player/hud",
	title = "Read the HUD",
	description = "Reads a simulated player's health, breath and HUD elements.",
	input = schema.object({ player = PLAYER }),
	output = schema.open({ hp = number, breath = number, elements = list }),
}, function(player)
	local elements = json.array()
	for id, element in pairs(player.hud) do
		table.insert(elements, {
			id = id, type = element.type, number = element.number, position = element.position,
			name = element.name ~= "" and players.readable(element.name) or nil,
			text = element.text ~= "" and players.readable(element.text) or nil,
		})
	end
	table.sort(elements, function(a, b)
		return a.id < b.id
	end)
	return { hp = player.hp, breath = player.breath, elements = elements }
end)

local say = as_player({
	name = "player/say",
	title = "Say something in chat",
	description = "A simulated player sends a chat message, or a command with only their own privileges. "
		.. "`reply` is the chat that they got at once.",
	input = schema.object({
		player = PLAYER, message = { type = "string", minLength = 1, maxLength = 500 },
	}, { "message" }),
	output = schema.open({ reply = text }),
}, function(player, _, given)
	local heard = players.hearing(player, function()
		if core.run_callbacks(core.registered_on_chat_messages, 5, player.name, given.message) then
			return
		elseif not core.check_player_privs(player.name, "shout") then
			refusal.raise("failed", '%s lacks the privilege "shout".', player.name)
		end
		core.chat_send_all(core.format_chat_message(player.name, given.message))
	end)
	return { reply = table.concat(heard, "\n"):sub(1, 100000) }
end)

---@type gabp.Tool[]
return { read, submit, hud, say }
