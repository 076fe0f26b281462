-- One bridge, with its own authentication and subscriptions.

local import = ...
local json, refusal, methods = import("json"), import("refusal"), import("methods")

local Session = {}
Session.__index = Session

local HELLO_SECONDS = 10
local REQUESTS_PER_STEP = 32

local random = PcgRandom(core.get_us_time())

local function uuid()
	return (("xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx"):gsub("x", function()
		return ("%x"):format(random:next(0, 15))
	end))
end

function Session.new(connection, token)
	return setmetatable({ connection = connection, token = token, subscriptions = {}, age = 0 }, Session)
end

function Session:send(message)
	message.v = "gabp/1"
	message.id = message.id or uuid()
	self.connection:send(json.encode(message))
end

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

	-- Lua interns strings, so this compares two pointers and its timing gives nothing away.
	if not json.is_object(request.params) or request.params.token ~= self.token then
		core.log("warning", "[gabp] Refused a bridge: wrong token.")
		refusal.raise("wrong_token", "Wrong token. Send the GABP_TOKEN this server was started with.")
	end
	self.authenticated = true
	core.log("action", "[gabp] A bridge connected.")
	return methods.welcome()
end

--- Replies with what `work` returns or raises. Work that has to wait returns a function instead,
--- which is given a callback to call, when ready, with the rest of the work.
function Session:answer(id, work)
	local ok, result = pcall(work)
	if ok and type(result) == "function" then
		self.waiting = true
		ok, result = pcall(result, function(rest)
			self:answer(id, rest)
		end)
		if ok then
			return
		end
	end

	self.waiting = false
	if ok then
		self:send({ id = id, type = "response", result = result })
	else
		self:send({ id = id, type = "response", error = refusal.from(result) })
	end
end

function Session:handle(body)
	local is_json, request = json.decode(body)
	local id = json.is_object(request) and type(request.id) == "string" and request.id or nil

	self:answer(id, function()
		if not is_json then
			refusal.raise("bad_json", "The body is not JSON, or is nested too deeply.")
		end
		return self:run(request)
	end)
end

--- Requests run one at a time, so a read never overtakes the write before it.
function Session:step(seconds)
	self.connection:flush()
	for _ = 1, REQUESTS_PER_STEP do
		local body = not self.waiting and self.connection:receive()
		if not body then
			break
		end
		self:handle(body)
	end

	self.age = self.age + seconds
	if not self.authenticated and self.age > HELLO_SECONDS then
		self.connection:close("it sent no valid hello")
	end
end

return Session
