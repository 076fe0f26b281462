-- A simulated player's body is a real entity, so the engine finds, punches and attaches it like any object.
-- Its methods are made to answer as a player's do.

local import = ...
local keep_active, health = import("active"), import("testing/health")

---@class luanti.Player
---@field name string
---@field inventory table InvRef
---@field storage table An ItemStack whose metadata stands in for the player's.
---@field position luanti.Position
---@field hp integer
---@field breath integer
---@field waited table<string, number> The seconds since each check of their health.
---@field hud table<integer, table>
---@field stance? luanti.Position Where they seem to stand while they place something.
---@field slot integer
---@field pitch number
---@field yaw number
---@field sneak boolean
---@field stored table<string, any> What the simple setters were given.
---@field object? table ObjectRef
---@field joined? boolean
---@field heard? string[] Chat, while a command runs.
---@field form? luanti.OpenForm

---@alias luanti.OpenForm { name: string, formspec: string?, position: luanti.Position? }

local body = {}

local ENTITY = "gabp:player"

---@type table<table, luanti.Player>
local owners = setmetatable({}, { __mode = "k" })

---@type table<string, fun(player: luanti.Player, ...: any): any>
local methods = {}

function methods.is_player() return true end
function methods.get_guid(player) return player.name end
function methods.get_player_name(player) return player.name end
function methods.get_inventory(player) return player.inventory end
function methods.get_meta(player) return player.storage:get_meta() end
function methods.get_attribute(player, key) return player.storage:get_meta():get(key) end
function methods.set_attribute(player, key, value) player.storage:get_meta():set_string(key, value or "") end
function methods.get_wield_list() return "main" end
function methods.get_wield_index(player) return player.slot end
function methods.get_wielded_item(player) return player.inventory:get_stack("main", player.slot) end
function methods.set_wielded_item(player, item) return player.inventory:set_stack("main", player.slot, item) end
function methods.get_look_horizontal(player) return player.yaw end
function methods.get_look_vertical(player) return player.pitch end
function methods.get_look_yaw(player) return player.yaw + math.pi / 2 end
function methods.get_look_pitch(player) return -player.pitch end
function methods.set_look_horizontal(player, yaw) player.yaw = yaw end
function methods.set_look_vertical(player, pitch) player.pitch = pitch end
function methods.get_player_control_bits(player) return player.sneak and 64 or 0 end
function methods.get_player_velocity() return vector.new() end
function methods.set_look_yaw(player, yaw) player.yaw = yaw end
function methods.set_look_pitch(player, pitch) player.pitch = pitch end

-- They have no physics, and the rest is for entities alone.
local IDLE = "add_velocity add_player_velocity get_luaentity get_entity_name remove set_velocity set_acceleration "
	.. "get_acceleration set_rotation get_rotation set_yaw get_yaw set_texture_mod get_texture_mod set_sprite"
for name in IDLE:gmatch("%S+") do
	methods[name] = function() end
end
for _, family in ipairs({ health.methods, import("testing/hud"), import("testing/client_settings") }) do
	for name, method in pairs(family) do
		methods[name] = method
	end
end

---@type table<string, function>
local native

function methods.get_look_dir(player)
	local flat = math.cos(player.pitch)
	return vector.new(-math.sin(player.yaw) * flat, -math.sin(player.pitch), math.cos(player.yaw) * flat)
end

function methods.get_player_control(player)
	local control = {}
	for key in ("up down left right jump aux1 sneak dig place LMB RMB zoom"):gmatch("%S+") do
		control[key] = key == "sneak" and player.sneak
	end
	if native.get_flags then
		control.movement_x, control.movement_y = 0, 0
	end
	return control
end

--- All objects share one table of methods, which can be reached only through an object.
--- Mods tell the engine's version by its methods, so none is added.
---@param object table
local function take_over(object)
	local shared = getmetatable(object)
	native = table.copy(shared)
	for name, method in pairs(methods) do
		shared[name] = native[name] and function(self, ...)
			if owners[self] and owners[self].object == self then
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

function methods.get_pos(player)
	return player.stance and vector.copy(player.stance) or native.get_pos(player.object)
end

function methods.add_pos(player, offset)
	methods.set_pos(player, vector.add(methods.get_pos(player), offset))
end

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
