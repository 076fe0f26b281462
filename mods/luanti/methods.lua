-- The GABP methods that follow the handshake.

local import = ...
local json, refusal, schema = import("json"), import("refusal"), import("schema")
local events, map, state = import("events"), import("map"), import("state")
local max_request_bytes = import("connection").MAX_REQUEST_BYTES

local tools, descriptors = {}, {}
for _, family in ipairs({ import("map_tools"), import("world_tools") }) do
	for _, tool in ipairs(family) do
		tools[tool.name] = tool
		table.insert(descriptors, {
			name = tool.name,
			title = tool.title,
			description = tool.description,
			tags = tool.tags,
			inputSchema = tool.input,
			outputSchema = tool.output,
		})
	end
end

local names = schema.list({ type = "string" })

local function subscription_method(result_key, subscribed)
	return {
		params = schema.open({ channels = names }, { "channels" }),
		run = function(params, session)
			local affected = json.array()
			for _, channel in ipairs(events.CHANNELS) do
				if table.indexof(params.channels, channel) > 0 and (subscribed or session.subscriptions[channel]) then
					session.subscriptions[channel] = subscribed
					table.insert(affected, channel)
				end
			end
			return { [result_key] = affected }
		end,
	}
end

local METHODS = {
	["events/subscribe"] = subscription_method("subscribed", true),
	["events/unsubscribe"] = subscription_method("unsubscribed", false),

	["tools/list"] = {
		params = schema.open({}),
		run = function()
			return { tools = descriptors }
		end,
	},

	["tools/call"] = {
		params = schema.open({ name = { type = "string" } }, { "name" }),
		run = function(params)
			local tool = tools[params.name]
			if not tool then
				refusal.raise("unknown_tool", 'There is no tool "%s". Call tools/list.', params.name)
			end

			-- The spec says `arguments`; some bridges send `parameters`.
			local arguments = params.arguments or params.parameters or {}
			schema.check(tool.input, arguments, "arguments")
			return tool.run(arguments)
		end,
	},

	["state/get"] = {
		params = schema.open({ components = names }),
		run = function(params)
			return { state = state.get(params.components), timestamp = os.time() }
		end,
	},
}

local methods = {}

function methods.run(name, params, session)
	local method = METHODS[name]
	if not method then
		refusal.raise("unknown_method", 'There is no method "%s". The welcome lists them.', name)
	end

	schema.check(method.params, params, "params")
	return method.run(params, session)
end

function methods.welcome()
	local engine = core.get_version()
	return {
		agentId = "luanti-gabp",
		app = { name = engine.project, version = engine.string },
		schemaVersion = "1.1",
		capabilities = {
			methods = { "session/hello", unpack(json.keys(METHODS)) },
			events = events.CHANNELS,
			limits = { maxMessageSize = max_request_bytes },
			extensions = { luanti = { maxAreaNodes = map.MAX_NODES, maxAreaSide = map.MAX_SIDE } },
		},
	}
end

return methods
