-- Tells of each sound that starts. Sounds follow the frames in a frozen or seeded game, and a frozen one is silent.

local import = ...
local patch, queue, server, settings = import("patch"), import("queue"), import("server"), import("settings")

local CHANNEL = "sound/played"
server:channel(CHANNEL)

local sounds = { frame = 0 }

---@class love.Sound
---@field origin any What the source was made from.
---@field name string
---@field position number In seconds.
---@field length number?

---@type table<table, love.Sound>
local known = setmetatable({}, { __mode = "k" })
--- As LÖVE does, this keeps a source alive while it plays.
---@type table<table, true>
local playing = {}
local real = {}

---@return boolean
local function is_counted()
	return queue.frozen or settings.seed ~= nil
end

--- Without a sound device, LÖVE's sources know no length.
---@param source table
---@return number
local function length_of(source)
	local sound = known[source]
	if not sound.length then
		local ok, length = pcall(function()
			local origin = sound.origin
			local is_decoded = type(origin) == "userdata" and origin.getDuration
			return source:getDuration() > 0 and source:getDuration()
				or (is_decoded and origin or require("love.sound").newDecoder(origin)):getDuration()
		end)
		sound.length = ok and length or 0
	end
	return sound.length
end

--- A stream that the game feeds by itself is left to LÖVE.
---@param name string
---@param counted fun(source: table, sound: love.Sound, ...: any): any
local function replace(name, counted)
	local methods = debug.getregistry().Source
	real[name] = methods[name]
	methods[name] = function(source, ...)
		if known[source] then
			return counted(source, known[source], ...)
		end
		return real[name](source, ...)
	end
end

local function replace_methods()
	replace("play", function(source, sound)
		if not source:isPlaying() then
			server:emit(CHANNEL, { name = sound.name, frame = sounds.frame })
			-- The real one may have gone on for a moment after the frames ended it.
			real.seek(source, is_counted() and sound.position or real.tell(source))
		end
		playing[source] = true
		return queue.frozen or real.play(source) or is_counted()
	end)
	replace("pause", function(source, sound)
		sound.position, playing[source] = source:tell(), nil
		real.pause(source)
	end)
	replace("stop", function(source, sound)
		sound.position, playing[source] = 0, nil
		real.stop(source)
	end)
	replace("release", function(source)
		known[source], playing[source] = nil, nil
		return real.release(source)
	end)
	replace("isPlaying", function(source)
		return is_counted() and playing[source] == true or not is_counted() and real.isPlaying(source)
	end)
	replace("seek", function(source, sound, offset, unit)
		real.seek(source, offset, unit)
		sound.position = unit == "samples" and offset / source:getDuration("samples") * length_of(source) or offset
	end)
	replace("tell", function(source, sound, unit)
		if not is_counted() then
			return real.tell(source, unit)
		end
		local share = sound.position / math.max(length_of(source), 1e-9)
		return unit == "samples" and math.floor(share * source:getDuration("samples")) or sound.position
	end)
	replace("clone", function(source, sound)
		local clone = real.clone(source)
		-- Without a sound device, LÖVE gives the same source back.
		if clone == source then
			clone = love.audio.newSource(sound.origin, "static")
			clone:setPitch(source:getPitch())
			clone:setLooping(source:isLooping())
		end
		known[clone] = { origin = sound.origin, name = sound.name, length = sound.length, position = 0 }
		return clone
	end)
end

---@return table[]
local function all_playing()
	local sources = {}
	for source in pairs(playing) do
		sources[#sources + 1] = source:isPlaying() and source or nil
	end
	return sources
end

--- The files that decoded sounds came from.
local files = setmetatable({}, { __mode = "k" })

patch("sound", function(module)
	for _, name in ipairs({ "newSoundData", "newDecoder" }) do
		local new = module[name]
		module[name] = function(origin, ...)
			local made = new(origin, ...)
			files[made] = type(origin) == "string" and origin or files[origin]
			return made
		end
	end
end)

patch("audio", function(audio)
	replace_methods()
	local new_source, count = audio.newSource, audio.getActiveSourceCount
	function audio.newSource(origin, ...)
		local source = new_source(origin, ...)
		local file = type(origin) == "string" and origin or files[origin] or origin.getFilename and origin:getFilename()
		-- Without a sound device, LÖVE leaves these unset.
		source:setPitch(1)
		source:setLooping(false)
		known[source] = { origin = origin, name = file and file:match("[^/]*$") or "(generated)", position = 0 }
		return source
	end
	function audio.getActiveSourceCount()
		return is_counted() and #all_playing() or count()
	end

	for _, name in ipairs({ "play", "pause", "stop" }) do
		local for_all = audio[name]
		audio[name] = function(...)
			local is_all = select("#", ...) == 0
			local sources = is_all and all_playing() or type((...)) == "table" and (...) or { ... }
			if not is_all and type(sources[1]) ~= "userdata" then
				return for_all(...)
			end
			for _, source in ipairs(sources) do
				source[name](source)
			end
			for _, source in ipairs(is_all and for_all() or {}) do
				sources[#sources + 1] = source
			end
			return name == "play" or name == "pause" and is_all and sources or nil
		end
	end
end)

---@param seconds number
function sounds.end_frame(seconds)
	for source in pairs(playing) do
		local sound = known[source]
		if not is_counted() then
			playing[source] = real.isPlaying(source) or nil
			sound.position = playing[source] and sound.position or 0
		elseif source:isLooping() then
			sound.position = (sound.position + seconds * source:getPitch()) % math.max(length_of(source), 1e-9)
		else
			sound.position = sound.position + seconds * source:getPitch()
			if sound.position >= length_of(source) - 1e-6 then
				sound.position, playing[source] = 0, nil
			end
		end
	end
end

--- Call it before the game's own state changes.
---@param frozen boolean
function sounds.set_frozen(frozen)
	for source in pairs(frozen ~= queue.frozen and playing or {}) do
		if frozen then
			known[source].position, playing[source] = source:tell(), source:isPlaying() or nil
			real.pause(source)
		else
			real.seek(source, known[source].position)
			real.play(source)
		end
	end
end

return sounds
