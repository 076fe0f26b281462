extends RefCounted
## GABP's envelope and methods.

## What a call caused is told before its answer.
signal replying

const GabsErrors := preload("../errors.gd")
const GabsLazy := preload("../lazy.gd")
const GabsPeer := preload("peer.gd")
const GabsRefusal := preload("refusal.gd")
const GabsServer := preload("server.gd")
const GabsToolbox := preload("toolbox.gd")

const ERRORS := "error/raised"
const MOST_CHANNELS := 256
const MOST_CALLS_UNDER_WAY := 256
const METHODS: Array[String] = [
	"session/hello", "tools/list", "tools/call", "state/get", "events/subscribe", "events/unsubscribe"
]

## For each piece of state, what reads it.
var state := {}

var _server: GabsServer
var _toolbox: GabsToolbox
var _errors: GabsErrors
var _lazy: GabsLazy
var _token := OS.get_environment("GABP_TOKEN")
## The next number on each channel.
var _sequence := {ERRORS: 0, "scene/changed": 0, "signal/emitted": 0, "sound/played": 0}
var _crypto := Crypto.new()
var _id_field := RegEx.create_from_string('"id"\\s*:\\s*"([\\w-]{1,64})"')


func _init(server: GabsServer, toolbox: GabsToolbox, errors: GabsErrors, lazy: GabsLazy) -> void:
	_server = server
	_toolbox = toolbox
	_errors = errors
	_lazy = lazy
	server.received.connect(_receive)
	server.published.connect(publish)
	for channel: String in OS.get_environment("GABS_CHANNELS").split(",", false):
		_sequence[channel] = 0


func publish(channel: String, payload: Variant) -> void:
	if not _sequence.has(channel) and _sequence.size() >= MOST_CHANNELS:
		return
	var seq: int = _sequence.get(channel, 0)
	_sequence[channel] = seq + 1
	for peer: GabsPeer in _subscribers(channel):
		peer.send({"id": _uuid(), "type": "event", "channel": channel, "seq": seq, "payload": payload})


## Errors wait for somebody to hear them, so those of the start are not lost.
func report_errors(all: bool) -> void:
	if not _subscribers(ERRORS).is_empty():
		for error: Dictionary in _errors.take(all):
			publish(ERRORS, error)


## A channel whose name the game computes is new at its first event. Every subscriber hears it.
func _subscribers(channel: String) -> Array:
	var is_subscribed := func(peer: GabsPeer) -> bool:
		return peer.channels.get(channel, not peer.channels.is_empty())
	return _server.peers.filter(is_subscribed)


func _receive(peer: GabsPeer, body: PackedByteArray) -> void:
	var text := body.get_string_from_utf8()
	var json := JSON.new()
	if json.parse(text) != OK:
		var id := _id_field.search(text)
		var refusal := GabsRefusal.new(GabsRefusal.BAD_JSON, "Not JSON: " + json.get_error_message())
		_reply(peer, id.get_string(1) if id else _uuid(), refusal)
	elif not json.data is Dictionary or not json.data.get("id") is String:
		_reply(peer, _uuid(), GabsRefusal.new(GabsRefusal.BAD_REQUEST, "A message needs an id."))
	else:
		peer.calls_under_way += 1
		_reply(peer, json.data.id, await _answer(peer, json.data))
		peer.calls_under_way -= 1


func _reply(peer: GabsPeer, id: String, outcome: Variant) -> void:
	replying.emit()
	report_errors(true)
	var message := {"id": id, "type": "response"}
	if outcome is GabsRefusal:
		message["error"] = {"code": outcome.code, "message": outcome.message}
	else:
		message["result"] = outcome
	peer.send(message)


func _answer(peer: GabsPeer, message: Dictionary) -> Variant:
	var method := str(message.get("method"))
	var params: Variant = message.get("params", {})
	var refusal := _check(peer, message, method)
	if refusal or not params is Dictionary:
		return refusal if refusal else GabsRefusal.invalid('"params" must be an object.')

	var outcome: Variant
	match method:
		"session/hello":
			outcome = _hello(peer, str(params.get("token", "")))
		"tools/list":
			outcome = {"tools": _toolbox.descriptors()}
		"tools/call":
			outcome = await _toolbox.run(str(params.get("name")), params.get("arguments", {}), peer)
		"state/get":
			outcome = _read_state(params.get("components", []))
		_:
			outcome = _subscribe(peer, params.get("channels"), method == "events/subscribe")
	return outcome


func _check(peer: GabsPeer, message: Dictionary, method: String) -> GabsRefusal:
	if str(message.get("v")) != "gabp/1":
		return GabsRefusal.new(GabsRefusal.WRONG_VERSION, '"v" must be "gabp/1".')
	if str(message.get("type")) != "request":
		return GabsRefusal.new(GabsRefusal.BAD_REQUEST, '"type" must be "request".')
	if not peer.is_trusted and method != "session/hello":
		return GabsRefusal.new(GabsRefusal.NO_TOKEN, "Send session/hello first.")
	if method not in METHODS:
		return GabsRefusal.new(GabsRefusal.UNKNOWN_METHOD, 'There is no method "%s".' % method.left(80))
	if peer.calls_under_way > MOST_CALLS_UNDER_WAY:
		return GabsRefusal.new(GabsRefusal.UNAVAILABLE, "Too many calls are under way. Wait for them.")
	return null


func _hello(peer: GabsPeer, token: String) -> Variant:
	# Comparing digests takes the same time however much of a guess is right.
	if token.sha256_text() != _token.sha256_text():
		return GabsRefusal.new(GabsRefusal.WRONG_TOKEN, "The token is wrong.")
	peer.is_trusted = true

	var engine: String = Engine.get_version_info().string
	var title: String = ProjectSettings.get_setting("application/config/name", "")
	var version: String = ProjectSettings.get_setting("application/config/version", "")
	return {
		"agentId": "gabs-godot",
		"app": {"name": title if title else "Godot game", "version": version if version else engine},
		"serverInfo": {"name": "Godot", "version": engine},
		"schemaVersion": "1.1",
		"capabilities":
		{
			"methods": METHODS,
			"events": _sequence.keys(),
			"limits": {"maxMessageSize": GabsPeer.LARGEST_MESSAGE},
			"extensions": {"gabs-errors": {"complete": true}} if _errors.is_listening() else {},
		},
	}


func _read_state(components: Variant) -> Variant:
	if not components is Array:
		return GabsRefusal.invalid('"components" must be a list of names.')
	var values := {}
	for key: String in state:
		if state[key].is_valid() and (components.is_empty() or key in components):
			values[key] = _lazy.kit().encode(state[key].call())
	return {"state": values, "timestamp": int(Time.get_unix_time_from_system())}


func _subscribe(peer: GabsPeer, channels: Variant, on: bool) -> Variant:
	if not channels is Array or not channels.all(func(name: Variant) -> bool: return name is String):
		return GabsRefusal.invalid('"channels" must be a list of names.')
	if peer.channels.is_empty():
		for known: String in _sequence:
			peer.channels[known] = false
	var changed := []
	for channel: String in channels:
		if peer.channels.has(channel) or peer.channels.size() < MOST_CHANNELS:
			peer.channels[channel] = on
			changed.append(channel)
	return {"subscribed" if on else "unsubscribed": changed}


func _uuid() -> String:
	var hex := _crypto.generate_random_bytes(15).hex_encode()
	var groups := [hex.left(8), hex.substr(8, 4), hex.substr(12, 3), hex.substr(15, 3), hex.right(12)]
	return "%s-%s-4%s-a%s-%s" % groups
