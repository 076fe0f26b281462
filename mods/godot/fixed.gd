extends RefCounted
## What a seeded game gets in place of the real clock and of a generator that seeds itself.

## Noon on 1 January 2024, UTC.
const START: int = 1_704_110_400

static var _usec: int = 0


static func generator() -> RandomNumberGenerator:
	var made: RandomNumberGenerator = RandomNumberGenerator.new()
	made.seed = randi()
	return made


## Follows the frames. Each reading moves it a little, or a loop that waits on it would never end.
static func get_ticks_usec() -> int:
	var frame: int = Engine.get_meta(&"gabs_frame", 0)
	_usec = maxi(_usec + 1, ceili(frame * 1_000_000.0 / 60.0))
	return _usec


static func get_ticks_msec() -> int:
	return floori(get_ticks_usec() / 1000.0)


static func get_unix_time_from_system() -> float:
	return START + get_ticks_usec() / 1_000_000.0


static func get_datetime_dict_from_system(_utc: bool = false) -> Dictionary:
	var now: Dictionary = Time.get_datetime_dict_from_unix_time(_seconds())
	now["dst"] = false
	return now


static func get_date_dict_from_system(_utc: bool = false) -> Dictionary:
	return Time.get_date_dict_from_unix_time(_seconds())


static func get_time_dict_from_system(_utc: bool = false) -> Dictionary:
	return Time.get_time_dict_from_unix_time(_seconds())


static func get_datetime_string_from_system(_utc: bool = false, use_space: bool = false) -> String:
	return Time.get_datetime_string_from_unix_time(_seconds(), use_space)


static func get_date_string_from_system(_utc: bool = false) -> String:
	return Time.get_date_string_from_unix_time(_seconds())


static func get_time_string_from_system(_utc: bool = false) -> String:
	return Time.get_time_string_from_unix_time(_seconds())


static func get_time_since_last_mix() -> float:
	return 0.0


static func get_output_latency() -> float:
	return 0.0


## The load is over when this returns, so that the game finds it done in the same frame on any disk.
static func load_threaded_request(
	path: String, type_hint: String = "", use_sub_threads: bool = false, cache_mode: int = 1
) -> Error:
	var mode: ResourceLoader.CacheMode = cache_mode as ResourceLoader.CacheMode
	# Only this wait serves the loading thread's calls to the main one. The second request finds the result.
	var error: Error = ResourceLoader.load_threaded_request(path, type_hint, use_sub_threads, mode)
	var loaded: Resource = ResourceLoader.load_threaded_get(path) if error == OK else null
	mode = ResourceLoader.CACHE_MODE_REUSE if loaded else mode
	error = ResourceLoader.load_threaded_request(path, type_hint, use_sub_threads, mode) if error == OK else error
	var deadline: int = Time.get_ticks_msec() + 10_000
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		if Time.get_ticks_msec() > deadline:
			break
		OS.delay_usec(100)
	return error


static func _seconds() -> int:
	return floori(get_unix_time_from_system())
