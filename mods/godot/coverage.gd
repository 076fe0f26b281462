extends RefCounted
## Writes down the probes that have run, each once. A probe sets a bit in its own row of a BitMap.

const PAUSE_MSEC := 10
const PAUSES_BETWEEN_WRITES := 10

var folder := OS.get_environment("GABS_PROBES").uri_decode().replace("\\", "/")

var _hits: BitMap = load(folder.path_join("hits.tres"))
var _file := FileAccess.open(OS.get_environment("GABS_HITS").uri_decode(), FileAccess.READ_WRITE)
var _unwritten := PackedInt32Array(range(_hits.get_meta(&"probes")))
var _written := 0
var _mutex := Mutex.new()
## It writes while the game runs freely, and when it hangs.
var _thread := Thread.new()
var _is_over := false


func _init() -> void:
	_hits.create(Vector2i(8, maxi(1, _unwritten.size())))
	_thread.start(_keep_writing)


## The scripts that have probes, by path. One that Godot has loaded already stays as it is.
func sources() -> Dictionary:
	var scripts: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("scripts.json")))
	for path: String in scripts:
		if ResourceLoader.has_cached(path):
			var note := {"file": ProjectSettings.globalize_path(path), "reason": "Godot loads it before the bridge."}
			_mutex.lock()
			_file.store_line(JSON.stringify(note))
			_mutex.unlock()
	return scripts


func write() -> void:
	_mutex.lock()
	var missing := _hits.get_true_bit_count() - _written
	var index := _unwritten.size()
	while missing > 0 and index > 0:
		index -= 1
		if _hits.get_bit(0, _unwritten[index]):
			_file.store_line(str(_unwritten[index]))
			_unwritten[index] = _unwritten[-1]
			_unwritten.resize(_unwritten.size() - 1)
			_written += 1
			missing -= 1
	_file.flush()
	_mutex.unlock()


func finish() -> void:
	_is_over = true
	_thread.wait_to_finish()
	write()


func _keep_writing() -> void:
	var pauses := 0
	while not _is_over:
		OS.delay_msec(PAUSE_MSEC)
		pauses += 1
		if pauses % PAUSES_BETWEEN_WRITES == 0:
			write()
