-- One bridge, with its own authentication and subscriptions.

local import = ...
local json, refusal, methods = import("gabp/json"), import("gabp/refusal"), import("gabp/methods")

---@class gabp.Session
---@field server gabp.Server
---@field connection gabp.Connection
---@field subscriptions table<string, boolean>
---@field queue { is_json: boolean, request: any }[]
---@field since number
---@field authenticated? boolean
---@field waiting? boolean
local Session = {}
Session.__index = Session

--- Work that has to wait. It is given a callback to call, when ready, with the rest of the work.
---@alias gabp.Later fun(resume: fun(rest: fun(): any))

local HELLO_SECONDS = 10
local MAX_QUEUED = 32

local last_id = 0

--- Counted, since drawing a random number would change the game's own sequence.
---@param since number
---@return string
local function uuid(since)
	last_id = last_id + 1
	return ("%08x-0000-4000-a000-%012x"):format(math.floor(since) % 0x7fffffff, last_id)
end

---@param server gabp.Server
---@param connection gabp.Connection
---@return gabp.Session
function Session.new(server, connection)
	local fields = { server = server, connection = connection, subscriptions = {}, queue = {}, since = server.now() }
	return setmetatable(fields, Session)
end

---@param message table
function Session:send(message)
	message.v = "gabp/1"
	message.id = message.id or uuid(self.since)
	self.connection:send(json.encode(message))
end

---@param request any
---@return any
function Session:run(request)
	if not json.is_object(request) or type(request.id) ~= "string" or request.type ~= "request"
		or type(request.method) ~= "string" then
		refusal.raise("bad_request", 'Send an object with a string id, type "request" and a method.')
	elseif request.v ~= "gabp/1" then
		refusal.raise("wrong_version", 'Send v: "gabp/1".')
	end

	if request.method ~= "session/hello" then
		if not self.authenticated then
			refusal.raise("no_token", "Send session/hello with the token first.")
		end
		return methods.run(request.method, request.params or {}, self)
	end

	if not json.is_object(request.params) or not self.server.accepts(request.params.token) then
		self.server.log("warning", "Refused a bridge: wrong token.")
		refusal.raise("wrong_token", "Wrong token. Send the GABP_TOKEN this server was started with.")
	end
	self.authenticated = true
	self.server.log("action", "A bridge connected.")
	return methods.welcome(self.server)
end

--- Replies with what `work` returns or raises.
---@param id? string
---@param work fun(): any|gabp.Later
function Session:answer(id, work)
	local ok, result = pcall(work)
	if ok and type(result) == "function" then
		self.waiting = true
		ok, result = pcall(result, function(rest)
			self.waiting = false
			self:answer(id, rest)
		end)
		if ok then
			return
		end
		self.waiting = false
	end

	if ok then
		ok, result = pcall(self.send, self, { id = id, type = "response", result = result })
	end
	if not ok then
		local problem = refusal.from(result)
		if not refusal.is(result) then
			self.server.log("error", problem.message)
		end
		self:send({ id = id, type = "response", error = problem })
	end
end

---@param is_json boolean
---@param request any
function Session:handle(is_json, request)
	local id = json.is_object(request) and type(request.id) == "string" and request.id or nil
	self:answer(id, function()
		if not is_json then
			refusal.raise("bad_json", "The body is not JSON, or is nested too deeply.")
		end
		return self:run(request)
	end)
end

---@param request any
---@return boolean
function Session:interrupts(request)
	local params = json.is_object(request) and request.method == "tools/call" and request.params
	local tool = json.is_object(params) and self.server.tools[params.name]
	return tool and tool.interrupts or false
end

--- Whether to read more. Requests wait in the socket while the bridge is behind with the replies.
---@return boolean
function Session:has_room()
	return #self.queue < MAX_QUEUED and not self.connection:is_behind()
end

--- Requests run one at a time, so a read never overtakes the write before it.
--- Reading goes on meanwhile, which is how a bridge that has left is noticed.
function Session:step()
	self.connection:flush()
	for _ = 1, MAX_QUEUED do
		if self.queue[1] and not self.waiting and not self.connection:is_behind() then
			local queued = table.remove(self.queue, 1)
			self:handle(queued.is_json, queued.request)
		else
			local body = self:has_room() and self.connection:receive()
			if not body then
				break
			end

			local is_json, request = json.decode(body)
			if not self.waiting or self:interrupts(request) then
				self:handle(is_json, request)
			else
				table.insert(self.queue, { is_json = is_json, request = request })
			end
		end
	end

	if not self.authenticated and self.server.now() - self.since > HELLO_SECONDS then
		self.connection:close("it sent no valid hello")
	end
end

return Session
