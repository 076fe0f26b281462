extends RefCounted
## Tells of each sound that starts, and makes sounds follow the frames while the game is frozen or seeded.
##
## The mixer has a thread and a clock of its own. In a frozen game it is held, which is silent.

const GabsClock := preload("clock.gd")
const GabsServer := preload("gabp/server.gd")

const CHANNEL := "sound/played"
## Godot refuses a speed of 0.
const HELD := 1e-9
## The mixer reads a little ahead, so a start is known no better than this.
const GRAIN := 0.05

var _clock: GabsClock
var _server: GabsServer
var _is_seeded := OS.get_environment("GABS_SEED") != ""
## For each player: the `id` of its playback, its `stream`, and the `position` in seconds.
var _players := {}
var _speed := 1.0


func _init(tree: SceneTree, clock: GabsClock, server: GabsServer) -> void:
	_clock = clock
	_server = server
	tree.node_added.connect(_add)
	tree.node_removed.connect(_remove)
	clock.frozen_changed.connect(_hold)
	Engine.set_meta(&"gabs_sounds", weakref(self))
	if clock.frozen:
		_hold()


## Looks for sounds that have started. With `seconds`, the others have gone on for that long.
func follow(seconds: float) -> void:
	if _players.is_empty():
		return
	if AudioServer.playback_speed_scale > 2 * HELD:
		_speed = AudioServer.playback_speed_scale
		AudioServer.playback_speed_scale = HELD if _clock.frozen else _speed
	for player: Variant in _players.keys():
		if _players.has(player) and not _notice(player) and seconds > 0 and _players[player].id != 0:
			_advance(player, _players[player], seconds)


func position_of(player: Node) -> float:
	if not _players.has(player) or not (_is_seeded or _clock.frozen):
		return player.get_playback_position()
	_notice(player)
	return _players[player].position if _players[player].id != 0 else 0.0


func _add(node: Node) -> void:
	if node is AudioStreamPlayer or node is AudioStreamPlayer2D or node is AudioStreamPlayer3D:
		_players[node] = {"id": 0, "position": 0.0, "stream": null}


func _remove(node: Node) -> void:
	if _players.has(node):
		_notice(node)
		_players.erase(node)


## Whether it has a new playback, which both play() and seek() make.
func _notice(player: Node) -> bool:
	var state: Dictionary = _players[player]
	var id: int = player.get_stream_playback().get_instance_id() if player.has_stream_playback() else 0
	if id == state.id:
		return false
	var start: float = floorf(player.get_playback_position() / GRAIN + 0.01) * GRAIN
	if id != 0 and not (state.id != 0 and start > 0 and state.stream == player.stream):
		_server.publish(CHANNEL, {"name": _name_of(player), "frame": _clock.current_frame()})
	state.merge({"id": id, "position": start, "stream": player.stream}, true)
	return true


func _name_of(player: Node) -> String:
	var path: String = player.stream.resource_path if player.stream else ""
	return path.get_file() if path and not path.contains("::") else str(player.name)


func _advance(player: Node, state: Dictionary, seconds: float) -> void:
	if player.stream_paused or not player.can_process() or not (_is_seeded or _clock.frozen):
		return
	var stream: AudioStream = player.stream
	if stream is AudioStreamRandomizer and stream.streams_count > 0 and stream.get_length() <= 0:
		stream = stream.get_stream(0)
	var length := stream.get_length() if stream else 0.0
	state.position += seconds * player.pitch_scale * _speed
	if length <= 0:
		return
	if stream.get(&"loop") or stream.get(&"loop_mode") or player.get(&"parameters/looping"):
		state.position = fmod(state.position, length)
	elif state.position >= length - 1e-6:
		player.stop()
		state.id = 0
		player.finished.emit()
	elif not _clock.frozen and (not player.playing or player.get_playback_position() > length - 0.25):
		# The mixer may get there first, and the player would notice.
		player.set_process_internal(false)
		player.set_physics_process_internal(false)


func _hold() -> void:
	for player: Node in _players:
		_notice(player)
		if _clock.frozen and not _is_seeded:
			_players[player].position = player.get_playback_position()
	if _clock.frozen:
		_speed = AudioServer.playback_speed_scale
	AudioServer.playback_speed_scale = HELD if _clock.frozen else _speed

	# A fresh playback is silent while it is held, and afterwards goes on from where the frames have got to.
	for player: Node in _players:
		var state: Dictionary = _players[player]
		var is_file: bool = player.stream and player.stream.get_class().trim_prefix("AudioStream") in ["WAV", "OggVorbis", "MP3"]
		if is_file and state.id != 0 and player.playing:
			player.seek(state.position)
			state.id = player.get_stream_playback().get_instance_id()
		elif state.id != 0 and not _clock.frozen:
			player.set_process_internal(player is AudioStreamPlayer)
