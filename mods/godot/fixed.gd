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


static func _seconds() -> int:
	return floori(get_unix_time_from_system())
