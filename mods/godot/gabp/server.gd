extends RefCounted
## Listens on loopback, and hands on one frame at a time.

signal received(peer: GabsPeer, body: PackedByteArray)
signal left(peer: GabsPeer)
signal published(channel: String, payload: Variant)

const GabsPeer := preload("peer.gd")

const MOST_PEERS := 16

var peers: Array[GabsPeer] = []

var _listener := TCPServer.new()


func listen() -> bool:
	var port := int(OS.get_environment("GABP_SERVER_PORT"))
	if port <= 0 or OS.get_environment("GABP_TOKEN") == "":
		printerr("GABS: GABP_SERVER_PORT and GABP_TOKEN must be set. Start the game through GABS.")
	elif _listener.listen(port, "127.0.0.1") != OK:
		printerr("GABS: port %d is taken. Start the game again." % port)
	else:
		print("GABS: listening on 127.0.0.1:%d" % port)
	return is_listening()


func publish(channel: String, payload: Variant) -> void:
	published.emit(channel, payload)


func is_listening() -> bool:
	return _listener.is_listening()


## Whether there was a frame.
func read() -> bool:
	if _listener.is_connection_available():
		_accept()
	for peer: GabsPeer in peers.duplicate():
		var body: Variant = peer.read()
		if not peer.is_open:
			peers.erase(peer)
			left.emit(peer)
		elif body != null:
			# To the back, so that a busy client does not starve the others.
			peers.erase(peer)
			peers.append(peer)
			received.emit(peer, body)
			return true
	return false


func write() -> void:
	for peer: GabsPeer in peers:
		peer.write()


func close() -> void:
	write()
	for peer: GabsPeer in peers:
		peer.close()
	_listener.stop()


## When all places are taken, a client that has not said hello gives up its own.
func _accept() -> void:
	var socket := _listener.take_connection()
	if socket:
		peers.append(GabsPeer.new(socket))
	if peers.size() > MOST_PEERS:
		peers.filter(func(peer: GabsPeer) -> bool: return not peer.is_trusted)[0].close()
