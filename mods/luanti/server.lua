-- Accepts bridges and gives each a turn in every server step.

local import = ...
local Connection, Session = import("connection"), import("session")
local events, refusal = import("events"), import("refusal")

local server = {}

local MAX_SESSIONS = 10
local sessions = {}

local function accept(listener, token)
	local client = listener:accept()
	if not client then
		return
	end

	local connection = Connection.new(client)
	if #sessions >= MAX_SESSIONS then
		return connection:close(MAX_SESSIONS .. " are connected already")
	end
	table.insert(sessions, Session.new(connection, token))
end

local function step_sessions(seconds)
	for index = #sessions, 1, -1 do
		sessions[index]:step(seconds)
		if sessions[index].connection.closed then
			table.remove(sessions, index)
		end
	end
end

local function broadcast(event)
	for _, session in ipairs(sessions) do
		if session.subscriptions[event.channel] then
			session:send(event)
		end
	end
end

--- Returns true, or nil and the reason.
function server.start(socket, port, token)
	local listener = socket.tcp4()
	listener:settimeout(0)
	listener:setoption("reuseaddr", true)

	local ok, problem = listener:bind("127.0.0.1", port)
	if ok then
		ok, problem = listener:listen(MAX_SESSIONS)
	end
	if not ok then
		listener:close()
		return nil, problem
	end

	events.listen(broadcast)
	core.register_globalstep(refusal.guard(function(seconds)
		accept(listener, token)
		step_sessions(seconds)
	end))
	return true
end

return server
