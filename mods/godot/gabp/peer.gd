extends RefCounted
## One client's socket, as frames. Nothing here blocks.

const LONGEST_HEADER := 1024
const LARGEST_MESSAGE := 4 << 20
const LARGEST_HELLO := 16 << 10
## A client that lets this much pile up unread is dropped.
const MOST_UNSENT := 64 << 20
const CHUNK := 256 << 10

var is_open := true
var is_trusted := false
var channels := {}
var calls_under_way := 0

var _socket: StreamPeerTCP
var _received := PackedByteArray()
## The length of the body that is being waited for, or -1 before its header is complete.
var _body_length := -1
var _unsent: Array[PackedByteArray] = []
var _unsent_bytes := 0
var _suspect := RegEx.create_from_string("\\\\v|[\\x01-\\x1f]")
var _length_header := RegEx.create_from_string("(?im)^content-length:[ \\t]*(\\d{1,9})[ \\t]*\\r?$")


func _init(socket: StreamPeerTCP) -> void:
	_socket = socket
	_socket.set_no_delay(true)


## The body of the next whole frame, or null.
func read() -> Variant:
	var body: Variant = _take_body()
	if body != null or not is_open:
		return body

	_socket.poll()
	if _socket.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		close()
		return null
	var available := _socket.get_available_bytes()
	if available <= 0:
		return null
	_received.append_array(_socket.get_partial_data(mini(available, CHUNK))[1])
	return _take_body()


func send(message: Dictionary) -> void:
	if not is_open:
		return
	message["v"] = "gabp/1"
	var body := _to_json(message).to_utf8_buffer()
	var header := "Content-Length: %d\r\nContent-Type: application/json\r\n\r\n" % body.size()
	var frame := header.to_ascii_buffer() + body
	for start: int in range(0, frame.size(), CHUNK):
		_unsent.append(frame.slice(start, start + CHUNK))
	_unsent_bytes += frame.size()
	if _unsent_bytes > MOST_UNSENT:
		print("GABS: dropped a client that does not read its replies.")
		close()


func write() -> void:
	while is_open and not _unsent.is_empty():
		var outcome := _socket.put_partial_data(_unsent[0])
		if outcome[0] != OK:
			close()
			return
		_unsent_bytes -= outcome[1]
		if outcome[1] < _unsent[0].size():
			_unsent[0] = _unsent[0].slice(outcome[1])
			return
		_unsent.pop_front()


func close() -> void:
	is_open = false
	_socket.disconnect_from_host()
	_received.clear()
	_unsent.clear()


func _take_body() -> Variant:
	if _body_length < 0:
		_take_header()
	if not is_open or _body_length < 0 or _received.size() < _body_length:
		return null
	var body := _received.slice(0, _body_length)
	_received = _received.slice(_body_length)
	_body_length = -1
	return body


## After a bad header there is no telling where the next frame starts, so it ends the connection.
func _take_header() -> void:
	var start := _received.slice(0, LONGEST_HEADER).get_string_from_ascii()
	var end := start.find("\r\n\r\n")
	if end < 0:
		if _received.size() >= LONGEST_HEADER or _received.has(0):
			close()
		return
	var found := _length_header.search(start.left(end))
	if not found or int(found.get_string(1)) > (LARGEST_MESSAGE if is_trusted else LARGEST_HELLO):
		close()
		return
	_body_length = int(found.get_string(1))
	_received = _received.slice(end + 4)


## JSON.stringify() leaves most control characters as they are, and writes \v, which JSON lacks.
func _to_json(message: Dictionary) -> String:
	var text := JSON.stringify(message, "", false, true)
	if not _suspect.search(text):
		return text
	text = text.replace("\\\\", "\\u005c").replace("\\v", "\\u000b")
	for code: int in range(1, 32):
		text = text.replace(char(code), "\\u%04x" % code)
	return text
