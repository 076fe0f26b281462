-- What a game offers, and the bridges that it is offered to. Nothing happens between two calls of `poll`.

local import = ...
local Connection, Session = import("gabp/connection"), import("gabp/session")
local json, refusal, values = import("gabp/json"), import("gabp/refusal"), import("gabp/values")

local MAX_SESSIONS = 10
local MAX_CHANNELS = 256
local MAX_EVENT_VALUES = 10000

---@alias gabp.Log fun(level: "action"|"warning"|"error", text: string)

---@class gabp.Options
---@field name? string The game's name.
---@field version? string
---@field id? string
---@field extensions? table
---@field log? gabp.Log
---@field on_leave? fun(session: gabp.Session)

---@class gabp.Tool
---@field name string Lower-case words joined by "/".
---@field run fun(arguments: table, session: gabp.Session): any
---@field title? string
---@field description? string
---@field tags? string[]
---@field input? gabp.Schema Arguments are checked against it.
---@field output? gabp.Schema
---@field bounded? boolean The tool returns only JSON of a limited size, or a gabp.Later.
---@field interrupts? boolean It runs at once, even while an earlier call waits.

---@class gabp.Server
---@field options gabp.Options
---@field log gabp.Log
---@field tools table<string, gabp.Tool>
---@field tool_names string[]
---@field components table<string, fun(): any>
---@field channels string[]
---@field next_seq table<string, integer>
---@field sessions gabp.Session[]
---@field now fun(): number
---@field accepts fun(token: any): boolean
---@field select function
---@field listener? table
local Server = {}
Server.__index = Server

---@type gabp.Log
local function print_problems(level, text)
	if level ~= "action" then
		io.stderr:write("[gabp] ", text, "\n")
	end
end

---@param options gabp.Options
---@return gabp.Server
function Server.new(options)
	local server = { options = options, log = options.log or print_problems, channels = json.array() }
	server.tools, server.tool_names, server.components, server.next_seq, server.sessions = {}, {}, {}, {}, {}
	return setmetatable(server, Server)
end

--- Adds a tool, or replaces the one of that name.
---@param tool gabp.Tool
function Server:tool(tool)
	assert(type(tool.name) == "string" and type(tool.run) == "function", "A tool needs a name and a function to run.")
	if not self.tools[tool.name] then
		table.insert(self.tool_names, tool.name)
	end
	self.tools[tool.name] = tool
end

---@param name string
---@param read fun(): any
function Server:state(name, read)
	assert(type(name) == "string" and type(read) == "function", "State needs a name and a function that reads it.")
	self.components[name] = read
end

--- Advertises a channel. GABP cannot announce one later, so a bridge that takes every channel is given the new one too.
---@param name string
function Server:channel(name)
	assert(type(name) == "string", 'An event needs a channel, such as "door/opened".')
	if self.next_seq[name] then
		return
	end
	assert(#self.channels < MAX_CHANNELS, "There are too many channels. Put what varies in the payload.")

	for _, session in ipairs(self.sessions) do
		local takes_all = session.authenticated
		for _, channel in ipairs(self.channels) do
			takes_all = takes_all and session.subscriptions[channel]
		end
		session.subscriptions[name] = takes_all
	end
	table.insert(self.channels, name)
	self.next_seq[name] = 0
end

---@param channel string
---@param payload? any
function Server:emit(channel, payload)
	self:channel(channel)
	local seq = self.next_seq[channel]
	self.next_seq[channel] = seq + 1

	for _, session in ipairs(self.sessions) do
		if session.subscriptions[channel] then
			local plain = values.plain(payload == nil and {} or payload, MAX_EVENT_VALUES)
			session:send({ type = "event", channel = channel, seq = seq, payload = plain })
		end
	end
end

--- Ends the running tool as a refusal, where `error` would be taken for a bug.
---@param message string
function Server.refuse(_, message)
	refusal.raise("failed", "%s", tostring(message))
end

--- Listens where GABS said to, if GABS started the game. Returns the port, or nil and the reason.
---@param load_socket fun(): table?, string? Gives LuaSocket's core, or nil and the reason.
---@return integer?, string?
function Server:listen(load_socket)
	local port_text, token = os.getenv("GABP_SERVER_PORT"), os.getenv("GABP_TOKEN")
	if not port_text or not token or token == "" then
		self.log("action", "Off: GABP_SERVER_PORT and GABP_TOKEN are not both set. Start the game through GABS.")
		return nil
	end

	---@param why string
	---@return nil, string
	local function give_up(why)
		self.log("error", "Off: " .. why)
		return nil, why
	end

	local port = tonumber(port_text:match("^%d+$") or 0)
	if port < 1 or port > 65535 then
		return give_up("GABP_SERVER_PORT must be a number from 1 to 65535.")
	end
	local socket, missing = load_socket()
	if not socket then
		return give_up(missing)
	end

	local listener = socket.tcp4()
	listener:settimeout(0)
	listener:setoption("reuseaddr", true)
	local ok, problem = listener:bind("127.0.0.1", port)
	if ok then
		ok, problem = listener:listen(MAX_SESSIONS)
	end
	if not ok then
		listener:close()
		return give_up(("cannot listen on port %d: %s. Choose another GABP_SERVER_PORT."):format(port, problem))
	end

	self.listener, self.now, self.select = listener, socket.gettime, socket.select
	function self.accepts(offered)
		-- A table looks a string up by its hash, so the timing does not tell how much of a guess was right.
		return ({ [token] = true })[offered or ""] == true
	end
	self.log("action", "Listening on 127.0.0.1:" .. port)
	return port
end

--- Sleeps until there is something to poll for, or the time is up.
---@param seconds number
function Server:wait(seconds)
	local readers, writers = { self.listener }, {}
	for _, session in ipairs(self.sessions) do
		local connection = session.connection
		if session.queue[1] and not session.waiting and not connection:is_behind() then
			return
		end
		readers[#readers + 1] = session:has_room() and connection.socket or nil
		writers[#writers + 1] = connection.unsent[1] and connection.socket or nil
	end
	self.select(readers, writers, seconds)
end

--- Accepts bridges and answers what they have sent. It never blocks.
function Server:poll()
	local client = self.listener and self.listener:accept()
	if client and #self.sessions >= MAX_SESSIONS then
		Connection.new(client, self.log):close(MAX_SESSIONS .. " are connected already")
	elseif client then
		table.insert(self.sessions, Session.new(self, Connection.new(client, self.log)))
	end

	for index = #self.sessions, 1, -1 do
		local session = self.sessions[index]
		session:step()
		if session.connection.closed then
			table.remove(self.sessions, index)
			if self.options.on_leave then
				self.options.on_leave(session)
			end
		end
	end
end

return Server
