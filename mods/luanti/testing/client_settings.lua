-- What only a game client acts on, such as the sky. Each is kept as the engine keeps it, for mods that read it back.

local methods = {}

---@param spec any A ColorSpec.
---@return { r: integer, g: integer, b: integer, a: integer }
local function colour(spec)
	local r, g, b, a = (core.colorspec_to_colorstring(spec) or "#FFFFFFFF"):match("#(..)(..)(..)(..)")
	return { r = tonumber(r, 16), g = tonumber(g, 16), b = tonumber(b, 16), a = tonumber(a, 16) }
end

local has = core.features
local PHYSICS = { speed = 1, jump = 1, gravity = 1, sneak = true, sneak_glitch = false, new_move = true }
local FACTORS = "speed_climb speed_crouch liquid_fluidity liquid_fluidity_smooth liquid_sink acceleration_default "
	.. "acceleration_air speed_walk speed_fast acceleration_fast"
for name in (has.physics_overrides_v2 and FACTORS or ""):gmatch("%S+") do
	PHYSICS[name] = 1
end

--- A setter changes only the fields that it is given, and with none it resets them all.
local TABLES = {
	physics_override = PHYSICS,
	hud_flags = {
		hotbar = true, healthbar = true, crosshair = true, wielditem = true, breathbar = true,
		minimap = true, minimap_radar = true, basic_debug = true, chat = true,
	},
	flags = { breathing = true, drowning = true, node_damage = true },
	camera = { mode = "any" },
	sky = {
		base_color = colour("#ffffff"), type = "regular", textures = {}, clouds = true,
		sky_color = {
			day_sky = colour("#61b5f5"), day_horizon = colour("#90d3f6"), dawn_sky = colour("#b4bafa"),
			dawn_horizon = colour("#bac1f0"), night_sky = colour("#006bff"), night_horizon = colour("#4090ff"),
			indoors = colour("#646464"), fog_sun_tint = colour("#f47d1d"), fog_moon_tint = colour("#7f99cc"),
			fog_tint_type = "default",
		},
		fog = has.physics_overrides_v2 and { fog_distance = -1, fog_start = -1, fog_color = colour("#00000000") } or nil,
	},
	sun = {
		visible = true, texture = "sun.png", tonemap = "sun_tonemap.png", sunrise = "sunrisebg.png",
		sunrise_visible = true, scale = 1,
	},
	moon = { visible = true, texture = "moon.png", tonemap = "moon_tonemap.png", scale = 1 },
	stars = { visible = true, day_opacity = 0, count = 1000, star_color = colour("#ebebff69"), scale = 1 },
	clouds = {
		density = 0.4, color = colour("#fff0f0e5"), ambient = colour("#000000"), shadow = colour("#cccccc"),
		height = 120, thickness = 16, speed = { x = 0, y = -2 },
	},
	lighting = {
		saturation = 1,
		shadows = { intensity = 0, tint = colour("#000000") },
		exposure = {
			luminance_min = -3, luminance_max = -3, exposure_correction = 0,
			speed_dark_bright = 1000, speed_bright_dark = 1000, center_weight_power = 1,
		},
		bloom = { intensity = 0.05, strength_factor = 1, radius = 1 },
		volumetric_light = { strength = 0 },
	},
}

---@param kept table
---@param changes table
local function merge(kept, changes)
	for field, value in pairs(changes) do
		local old = kept[field]
		if type(old) == "table" and old.r then
			kept[field] = colour(value)
		elseif field == "speed" and type(value) == "table" then
			-- The engine takes a cloud's speed as x and z, and gives it as x and y.
			kept[field] = { x = value.x or old.x, y = value.z or old.y }
		elseif type(old) == "table" and type(value) == "table" and field ~= "textures" then
			merge(old, value)
		else
			kept[field] = type(value) == "table" and table.copy(value) or value
		end
	end
end

---@param key string
---@return string getter
---@return string setter
local function accessors(key)
	local prefix, rest = key:match("^(hud_)(.*)")
	return (prefix or "") .. "get_" .. (rest or key), (prefix or "") .. "set_" .. (rest or key)
end

for key, default in pairs(TABLES) do
	local getter, setter = accessors(key)
	methods[getter] = function(player)
		return table.copy(player.stored[key] or default)
	end
	methods[setter] = function(player, changes)
		player.stored[key] = changes and (player.stored[key] or table.copy(default))
		merge(player.stored[key], changes or {})
	end
end

local VALUES = {
	inventory_formspec = "", formspec_prepend = "",
	hud_hotbar_itemcount = 8, hud_hotbar_image = "", hud_hotbar_selected_image = "",
}
for key, default in pairs(VALUES) do
	local getter, setter = accessors(key)
	methods[getter] = function(player)
		return player.stored[key] or default
	end
	methods[setter] = function(player, value)
		player.stored[key] = value
		return true
	end
end

local get_sky, set_sky = methods.get_sky, methods.set_sky

function methods.get_sky(player, as_table)
	local sky = get_sky(player)
	if as_table then
		return sky
	end
	return sky.base_color, sky.type, sky.textures, sky.clouds
end

function methods.set_sky(player, first, kind, textures, clouds)
	set_sky(player, kind and { base_color = first, type = kind, textures = textures, clouds = clouds } or first)
end

function methods.get_sky_color(player) return get_sky(player).sky_color end
function methods.set_minimap_modes() end
function methods.send_mapblock() return false end
function methods.override_day_night_ratio(player, ratio) player.stored.day_night_ratio = ratio end
function methods.get_day_night_ratio(player) return player.stored.day_night_ratio end
function methods.get_fov(player) return unpack(player.stored.fov or { 0, false, 0 }) end

function methods.set_fov(player, fov, is_multiplier, seconds)
	player.stored.fov = { fov, is_multiplier or false, seconds or 0 }
end

function methods.set_eye_offset(player, first, back, front)
	local function limited(offset)
		local min, max = math.min, math.max
		return vector.new(max(-10, min(10, offset.x)), max(-10, min(15, offset.y)), max(-5, min(5, offset.z)))
	end
	back = back or vector.new()
	player.stored.eye_offset = { vector.copy(first or vector.new()), limited(back), limited(front or back) }
end

function methods.get_eye_offset(player)
	local offsets = player.stored.eye_offset or { vector.new(), vector.new(), vector.new() }
	return vector.copy(offsets[1]), vector.copy(offsets[2]), has.physics_overrides_v2 and vector.copy(offsets[3]) or nil
end

function methods.set_local_animation(player, idle, walk, dig, both, speed)
	local still = { x = 0, y = 0 }
	player.stored.animation = table.copy({ idle or still, walk or still, dig or still, both or still, speed or 30 })
end

function methods.get_local_animation(player)
	local still = { x = 0, y = 0 }
	return unpack(table.copy(player.stored.animation or { still, still, still, still, 0 }))
end

return methods
