-- Writes down all that changes a seeded game. src/replay/journal.ts describes the lines.

local import = ...
local eval, json = import("gabp/eval"), import("gabp/json")
local methods, values = import("gabp/methods"), import("gabp/values")
local clock, frames, picture, settings = import("clock"), import("frames"), import("picture"), import("settings")
local files, fingerprint = import("replay/files"), import("replay/fingerprint")
local locals, scope, undrawn = import("replay/locals"), import("scope"), import("undrawn")

local MOST_BYTES = 64 * 2 ^ 20
--- A fingerprint is taken this often if that is cheap, and in any case at the first ten chances and every tenth.
local PRINT_FRAMES = 60
local FRAMES_FOR_A_PRINT_COST = 30
local MOST_PROBED_VALUES = 200
local MOST_SECRET_BYTES, SHORTEST_SECRET = 10000, 4

local journal = {}

local lines = files.open(settings.journal .. "/journal.jsonl", "ab")
local frame_file = files.open(settings.journal .. "/frame", "r+b")
local bytes, next_print, secrets = 0, 0, ""

---@param name string
---@return boolean
local function is_secret(name)
	for part in name:gmatch("[^.]+") do
		if #part >= SHORTEST_SECRET and secrets:find(part, 1, true) then
			return true
		end
	end
	return false
end

--- A game may use what was typed as a key in a table.
---@return table
local function take_print()
	local found = fingerprint()
	for owner, fields in pairs(secrets ~= "" and found or {}) do
		for field in pairs(fields ~= json.null and fields or {}) do
			if is_secret(field) then
				fields[field] = nil
			end
		end
		found[owner] = not is_secret(owner) and (fields == json.null or next(fields)) and fields or nil
	end
	return found
end

---@param entry table
function journal.write(entry)
	if bytes < math.huge then
		entry = bytes > MOST_BYTES and { full = true } or entry
		entry.frame = frames.count
		local line = json.encode(entry) .. "\n"
		files.write(lines, line)
		bytes = entry.full and math.huge or bytes + #line
	end
end

---@param event table In the game's units.
---@param is_outside boolean?
function journal.add_event(event, is_outside)
	if event.unlogged then
		secrets = (secrets .. (event.down and event.text or "")):sub(-MOST_SECRET_BYTES)
		return
	end
	local copy = {}
	for key, value in pairs(event) do
		copy[key] = (key == "x" or key == "y") and math.floor(value * picture.scale() * 100 + 0.5) / 100 or value
	end
	journal.write({ event = copy, outside = is_outside })
end

---@param probes table<string, string>
function journal.add_mark(probes)
	local found = {}
	for name, code in pairs(probes) do
		local ok, outcome = pcall(function()
			return (values.plain(eval.compile(code, scope, clock.real)(), MOST_PROBED_VALUES))
		end)
		found[name] = ok and { value = outcome } or { failure = type(outcome) == "table" and outcome.message or outcome }
	end
	journal.write({ mark = found, print = take_print() })
end

--- For a person who closes the window.
function journal.note_closing()
	local ok, png = pcall(picture.bytes)
	if ok then
		files.save(settings.journal .. "/last.png", png)
	end
	journal.write({ closing = true })
end

---@param wanted { call: string, name: string, arguments: table }
---@param session gabp.Session
---@return any|gabp.Later
local function run(wanted, session)
	---@param work fun(): any
	---@return any
	local function finish(work)
		local ok, result = pcall(work)
		if ok and type(result) == "function" then
			return function(resume)
				result(function(rest)
					resume(function()
						return finish(rest)
					end)
				end)
			end
		end
		journal.write({ ["end"] = wanted.call, print = take_print() })
		return not ok and error(result, 0) or result
	end

	journal.write({ begin = wanted.call, name = wanted.name })
	return finish(function()
		return methods.run("tools/call", wanted, session)
	end)
end

journal.tool = { name = "driver/call", run = run, bounded = true }

table.insert(frames.on_end, function()
	files.rewind(frame_file)
	files.write(frame_file, ("%d"):format(frames.count))
	undrawn.is_needed = undrawn.is_needed or (frames.count + 1) % PRINT_FRAMES == 0
	if frames.count % PRINT_FRAMES == 1 then
		locals.find()
	end
	local began = frames.count % PRINT_FRAMES == 0 and clock.real()
	local is_due = frames.count < 10 * PRINT_FRAMES or frames.count % (10 * PRINT_FRAMES) == 0
	if began and (began >= next_print or is_due) then
		journal.write({ print = take_print() })
		next_print = began + FRAMES_FOR_A_PRINT_COST * (clock.real() - began)
	end
end)

journal.write({ started = true })
return journal
