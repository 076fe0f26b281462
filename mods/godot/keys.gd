extends RefCounted
## Makes key events from the web's names for keys, as a US keyboard would send them.

## The names that Godot spells differently. It knows the others, such as Enter and F5.
const NAMED := {
	"ArrowLeft": KEY_LEFT,
	"ArrowRight": KEY_RIGHT,
	"ArrowUp": KEY_UP,
	"ArrowDown": KEY_DOWN,
	"Control": KEY_CTRL,
	"ControlRight": KEY_CTRL,
	"Shift": KEY_SHIFT,
	"ShiftRight": KEY_SHIFT,
	"Alt": KEY_ALT,
	"AltRight": KEY_ALT,
	"Meta": KEY_META,
	"MetaRight": KEY_META,
	"PrintScreen": KEY_PRINT,
	"ContextMenu": KEY_MENU,
	"NumpadEnter": KEY_KP_ENTER,
}
const NUMPAD_SIGNS := {"Add": "+", "Subtract": "-", "Multiply": "*", "Divide": "/", "Decimal": "."}
const MODIFIERS: Array[Key] = [KEY_CTRL, KEY_SHIFT, KEY_ALT, KEY_META]
const BLANKS := {" ": "Space", "\n": "Enter", "\t": "Tab"}
const PLAIN := "`1234567890-=[]\\;',./"
const SHIFTED := '~!@#$%^&*()_+{}|:"<>?'


## The keys to hold for a name such as "Shift+a", in the order of pressing. Empty if one is unknown.
static func chord(name: String) -> Array[InputEventKey]:
	var parts := Array(name.left(-1).split("+"))
	parts[-1] += name.right(1)
	if parts[-1].length() == 1 and SHIFTED.contains(parts[-1]) and "Shift" not in parts:
		parts.insert(0, "Shift")

	var events: Array[InputEventKey] = []
	events.assign(parts.map(_event.bind("Shift" in parts)))
	if events.has(null):
		events.clear()
	return events


## The keys that type a character. One that the keyboard lacks comes as from an input method.
static func typing(character: String) -> Array[InputEventKey]:
	var lower := character.to_lower()
	var events := chord(("Shift+" if lower != character else "") + BLANKS.get(lower, lower))
	if not BLANKS.has(character):
		events[-1].unicode = character.unicode_at(0)
	return events


static func _event(name: String, is_shifted: bool) -> InputEventKey:
	var event := InputEventKey.new()
	var character := " " if name == "Space" else ""
	if name.length() == 1:
		var key := PLAIN[SHIFTED.find(name)] if SHIFTED.contains(name) else name
		character = name.to_upper() if is_shifted else name
		if is_shifted and PLAIN.contains(key):
			character = SHIFTED[PLAIN.find(key)]
		event.keycode = key.to_upper().unicode_at(0) as Key
	elif name.begins_with("Numpad") and name != "NumpadEnter":
		var label := name.trim_prefix("Numpad")
		character = NUMPAD_SIGNS.get(label, label)
		event.keycode = OS.find_keycode_from_string("Kp " + label.replace("Decimal", "Period"))
	else:
		event.keycode = NAMED.get(name, OS.find_keycode_from_string(name))
	if event.keycode == KEY_NONE:
		return null

	# Actions are bound to any one of these three.
	event.physical_keycode = event.keycode
	event.key_label = event.keycode
	event.unicode = character.unicode_at(0) if character else 0
	if event.keycode in MODIFIERS:
		event.set(&"location", 2 if name.ends_with("Right") else 1)
	return event
