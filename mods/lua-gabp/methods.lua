-- The GABP methods that follow the handshake.

local import = ...
local json, refusal, schema = import("gabp/json"), import("gabp/refusal"), import("gabp/schema")
local values, Connection = import("gabp/values"), import("gabp/connection")

local MAX_VALUES = 100000

local names = schema.list({ type = "string" })

---@class gabp.Method
---@field params gabp.Schema
---@field run fun(params: table, server: gabp.Server, session: gabp.Session): any

---@param result_key string
---@param subscribed boolean
---@return gabp.Method
local function subscription_method(result_key, subscribed)
	return {
		params = schema.open({ channels = names }, { "channels" }),
		run = function(params, server, session)
			local asked, affected = {}, json.array()
			for _, channel in ipairs(params.channels) do
				asked[channel] = true
			end
			for _, channel in ipairs(server.channels) do
				if asked[channel] and (subscribed or session.subscriptions[channel]) then
					session.subscriptions[channel] = subscribed
					table.insert(affected, channel)
				end
			end
			return { [result_key] = affected }
		end,
	}
end

---@param tool gabp.Tool
---@return table
local function describe(tool)
	return {
		name = tool.name,
		title = tool.title or tool.name,
		description = tool.description or tool.name,
		tags = tool.tags,
		inputSchema = tool.input or { type = "object" },
		outputSchema = tool.output or {},
	}
end

---@type table<string, gabp.Method>
local METHODS = {
	["events/subscribe"] = subscription_method("subscribed", true),
	["events/unsubscribe"] = subscription_method("unsubscribed", false),

	["tools/list"] = {
		params = schema.open({}),
		run = function(_, server)
			local descriptors = json.array()
			for index, name in ipairs(server.tool_names) do
				descriptors[index] = describe(server.tools[name])
			end
			return (values.plain({ tools = descriptors }, MAX_VALUES))
		end,
	},

	["tools/call"] = {
		params = schema.open({ name = { type = "string" } }, { "name" }),
		run = function(params, server, session)
			local tool = server.tools[params.name]
			if not tool then
				refusal.raise("unknown_tool", 'There is no tool "%s". Call tools/list.', params.name)
			end

			-- The spec says `arguments`; some bridges send `parameters`.
			local arguments = params.arguments or params.parameters or {}
			schema.check(tool.input or { type = "object" }, arguments, "arguments")
			local result = tool.run(arguments, session)
			if tool.bounded then
				return result
			end
			return (values.plain(result == nil and {} or result, MAX_VALUES))
		end,
	},

	["state/get"] = {
		params = schema.open({ components = names }),
		run = function(params, server)
			local known, state = json.keys(server.components), {}
			for _, name in ipairs(params.components and params.components[1] and params.components or known) do
				local read = server.components[name]
				if not read then
					local choices = table.concat(known, ", ")
					refusal.raise("bad_params", 'There is no component "%s". Choose from %s.', name, choices)
				end
				state[name] = state[name] or values.plain(read(), MAX_VALUES)
			end
			return { state = state, timestamp = math.floor(server.now()) }
		end,
	},
}

local methods = {}

---@param name string
---@param params any
---@param session gabp.Session
---@return any
function methods.run(name, params, session)
	local method = METHODS[name]
	if not method then
		refusal.raise("unknown_method", 'There is no method "%s". The welcome lists them.', name)
	end

	schema.check(method.params, params, "params")
	return method.run(params, session.server, session)
end

---@param server gabp.Server
---@return table
function methods.welcome(server)
	local offered = json.keys(METHODS)
	table.insert(offered, 1, "session/hello")
	return {
		agentId = server.options.id or "lua-gabp",
		app = { name = server.options.name or "A Lua game", version = tostring(server.options.version or "unknown") },
		schemaVersion = "1.1",
		capabilities = {
			methods = offered,
			events = server.channels,
			limits = { maxMessageSize = Connection.MAX_REQUEST_BYTES },
			extensions = server.options.extensions,
		},
	}
end

return methods
