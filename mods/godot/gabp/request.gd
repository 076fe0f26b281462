extends RefCounted
## One call of a tool.

const GabsPeer := preload("peer.gd")

## Checked against the tool's schema, with its defaults filled in.
var args: Dictionary
var caller: GabsPeer


func _init(arguments: Dictionary, peer: GabsPeer) -> void:
	args = arguments
	caller = peer
