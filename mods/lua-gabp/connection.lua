-- GABP frames over a socket that never blocks, since blocking would freeze the game.

---@class gabp.Connection
---@field socket table
---@field log gabp.Log
---@field unread string
---@field unsent string[]
---@field unsent_bytes integer
---@field sent_of_first integer
---@field closed? boolean
local Connection = {}
Connection.__index = Connection
Connection.MAX_REQUEST_BYTES = 1024 * 1024

local MAX_HEADER_BYTES = 8192
local READ_BYTES = 256 * 1024
local BACKLOG_BYTES = 1024 * 1024
local MAX_UNSENT_BYTES = 16 * 1024 * 1024

---@param socket table
---@param log gabp.Log
---@return gabp.Connection
function Connection.new(socket, log)
	socket:settimeout(0)
	socket:setoption("tcp-nodelay", true)
	local fields = { socket = socket, log = log, unread = "", unsent = {}, unsent_bytes = 0, sent_of_first = 0 }
	return setmetatable(fields, Connection)
end

---@param why? string
function Connection:close(why)
	if why and not self.closed then
		self.log("warning", "Dropped a bridge: " .. why .. ".")
	end
	self.closed = true
	self.socket:close()
end

---@return string?
function Connection:take_frame()
	local header_end = self.unread:find("\r\n\r\n", 1, true)
	if (header_end or #self.unread) > MAX_HEADER_BYTES then
		return self:close("its header never ends")
	elseif not header_end then
		return nil
	end

	local length = tonumber(self.unread:sub(1, header_end):lower():match("content%-length:[ \t]*(%d+)[ \t]*\r") or "")
	if not length then
		return self:close("it sent a frame without a valid Content-Length")
	elseif length > self.MAX_REQUEST_BYTES then
		return self:close(("it announced a request of more than %d bytes"):format(self.MAX_REQUEST_BYTES))
	end

	local body_end = header_end + 3 + length
	if #self.unread < body_end then
		return nil
	end

	local body = self.unread:sub(header_end + 4, body_end)
	self.unread = self.unread:sub(body_end + 1)
	return body
end

---@return boolean
function Connection:is_behind()
	return self.unsent_bytes > BACKLOG_BYTES
end

--- The next request's body, if it has all arrived.
---@return string?
function Connection:receive()
	if self.closed then
		return nil
	end

	local body = self:take_frame()
	if body or self.closed then
		return body
	end

	local whole, problem, partial = self.socket:receive(READ_BYTES)
	self.unread = self.unread .. (whole or partial)
	body = self:take_frame()
	if not body and problem and problem ~= "timeout" then
		self:close()
	end
	return body
end

--- Sends what the socket will take, and keeps its place in the rest for the next poll.
function Connection:flush()
	while self.unsent[1] and not self.closed do
		local last, problem, last_of_part = self.socket:send(self.unsent[1], self.sent_of_first + 1)
		if problem == "timeout" then
			self.sent_of_first = last_of_part
			return
		elseif not last then
			return self:close()
		end

		self.unsent_bytes = self.unsent_bytes - #table.remove(self.unsent, 1)
		self.sent_of_first = 0
	end
end

---@param body string
function Connection:send(body)
	if self.closed then
		return
	elseif self.unsent_bytes > MAX_UNSENT_BYTES then
		return self:close("it stopped reading")
	end

	local frame = "Content-Length: " .. #body .. "\r\nContent-Type: application/json\r\n\r\n" .. body
	table.insert(self.unsent, frame)
	self.unsent_bytes = self.unsent_bytes + #frame
	self:flush()
end

return Connection
