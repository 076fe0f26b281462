-- A simulated player's body is a real entity, so the engine finds, punches and attaches it like any object.
-- Its methods are made to answer as a player's do.

local import = ...
local keep_active = import("active")

---@class luanti.Player
---@field name string
---@field inventory table InvRef
---@field storage table An ItemStack whose metadata stands in for the player's.
---@field position luanti.Position
---@field hp integer
---@field slot integer
---@field pitch number
---@field yaw number
---@field sneak boolean
---@field stored table<string, any> What the simple setters were given.
---@field object? table ObjectRef
---@field joined? boolean
---@field heard? string[] Chat, while a command runs.
---@field form? string

local body = {}

local ENTITY = "gabp:player"

---@type table<table, luanti.Player>
local owners = setmetatable({}, { __mode = "k" })

---@type table<string, fun(player: luanti.Player, ...: any): any>
local methods = {}

function methods.is_player() return true end
function methods.get_luaentity() end
function methods.remove() end
function methods.get_player_name(player) return player.name end
function methods.get_inventory(player) return player.inventory end
function methods.get_meta(player) return player.storage:get_meta() end
function methods.get_attribute(player, key) return player.storage:get_meta():get(key) end
function methods.set_attribute(player, key, value) player.storage:get_meta():set_string(key, value or "") end
function methods.get_wield_list() return "main" end
function methods.get_wield_index(player) return player.slot end
function methods.get_wielded_item(player) return player.inventory:get_stack("main", player.slot) end
function methods.set_wielded_item(player, item) return player.inventory:set_stack("main", player.slot, item) end
function methods.get_hp(player) return player.hp end
function methods.get_look_horizontal(player) return player.yaw end
function methods.get_look_vertical(player) return player.pitch end
function methods.get_look_yaw(player) return player.yaw + math.pi / 2 end
function methods.get_look_pitch(player) return -player.pitch end
function methods.set_look_horizontal(player, yaw) player.yaw = yaw end
function methods.set_look_vertical(player, pitch) player.pitch = pitch end
function methods.get_player_control_bits(player) return player.sneak and 64 or 0 end
function methods.get_player_velocity() return vector.new() end
function methods.add_velocity() end
function methods.get_eye_offset() return vector.new(), vector.new() end
function methods.get_fov() return 0, false, 0 end
function methods.hud_get(player, id) return player.stored[id] end
function methods.hud_remove(player, id) player.stored[id] = nil end

function methods.get_look_dir(player)
	local flat = math.cos(player.pitch)
	return vector.new(-math.sin(player.yaw) * flat, -math.sin(player.pitch), math.cos(player.yaw) * flat)
end

function methods.get_player_control(player)
	local control = {}
	for key in ("up down left right jump aux1 sneak dig place LMB RMB zoom"):gmatch("%S+") do
		control[key] = key == "sneak" and player.sneak
	end
	return control
end

function methods.hud_add(player, element)
	table.insert(player.stored, element)
	return #player.stored
end

function methods.hud_change(player, id, key, value)
	if player.stored[id] then
		player.stored[id][key] = value
	end
end

function methods.set_hp(player, hp, reason)
	reason = type(reason) == "table" and reason or {}
	reason.type, reason.from = reason.type or "set_hp", reason.from or "mod"
	local before = player.hp
	local change = math.floor(hp) - before
	if change ~= 0 then
		change = core.registered_on_player_hpchange(player.object, change, reason)
		player.hp = math.max(0, math.min(before + change, player.object:get_properties().hp_max))
	end
	if before > 0 and player.hp == 0 then
		core.run_callbacks(core.registered_on_dieplayers, 0, player.object, reason)
	end
end

--- Settings that only a game client acts on. Each is kept, for mods that read it back.
local STORED = {
	breath = 10,
	inventory_formspec = "",
	formspec_prepend = "",
	physics_override = { speed = 1, jump = 1, gravity = 1, sneak = true, sneak_glitch = false, new_move = true },
	hud_flags = { hotbar = true, healthbar = true, crosshair = true, wielditem = true, breathbar = true },
	hud_hotbar_itemcount = 8,
	sky = {}, sun = {}, moon = {}, stars = {}, clouds = {}, lighting = {},
}
for key, default in pairs(STORED) do
	local prefix, rest = key:match("^(hud_)(.*)")
	local getter, setter = (prefix or "") .. "get_" .. (rest or key), (prefix or "") .. "set_" .. (rest or key)
	methods[getter] = function(player)
		local value = player.stored[key] or default
		return type(value) == "table" and table.copy(value) or value
	end
	methods[setter] = function(player, value)
		if type(default) == "table" then
			local changes = type(value) == "table" and value or {}
			value = methods[getter](player)
			for field, changed in pairs(changes) do
				value[field] = changed
			end
		end
		player.stored[key] = value
	end
end

---@type table<string, function>
local native

--- All objects share one table of methods, which can be reached only through an object.
---@param object table
local function take_over(object)
	local shared = getmetatable(object)
	native = table.copy(shared)
	for name, method in pairs(methods) do
		shared[name] = function(self, ...)
			if owners[self] then
				return method(owners[self], ...)
			end
			return native[name](self, ...)
		end
	end
end

--- An entity that lies outside the active area is removed, so the area goes with it.
function methods.set_pos(player, position)
	player.position = vector.new(position.x, position.y, position.z)
	core.load_area(position)
	keep_active(position, position)
	native.set_pos(player.object, position)
end
methods.move_to = methods.set_pos

core.register_entity(ENTITY, {
	initial_properties = {
		hp_max = core.PLAYER_MAX_HP_DEFAULT,
		breath_max = core.PLAYER_MAX_BREATH_DEFAULT,
		eye_height = 1.625,
		collisionbox = { -0.3, 0, -0.3, 0.3, 1.77, 0.3 },
		static_save = false,
	},
	on_punch = function(self, puncher, since, tool, direction, damage)
		local player = owners[self.object]
		local callbacks = core.registered_on_punchplayers
		if not core.run_callbacks(callbacks, 4, self.object, puncher, since, tool, direction, damage) then
			methods.set_hp(player, player.hp - damage, { type = "punch", from = "engine", object = puncher })
		end
		return true
	end,
})

---@param player luanti.Player
function body.create(player)
	core.load_area(player.position)
	keep_active(player.position, player.position)
	player.object = assert(core.add_entity(player.position, ENTITY), "The player's position is not loaded.")
	if not native then
		take_over(player.object)
	end
	owners[player.object] = player
end

--- The player's body, if they have one. It is made anew if the engine took it away, as /clearobjects does.
---@param player luanti.Player
---@return table? ObjectRef
function body.of(player)
	if player.object and not player.object:get_pos() then
		body.create(player)
	end
	return player.object
end

---@param player luanti.Player
function body.remove(player)
	local object = player.object
	player.object = nil
	native.remove(object)
end

return body
