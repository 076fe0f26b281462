extends RefCounted
## Makes key events from the web's names for keys.

## The names that Godot spells differently. It knows the others, such as Enter and F5.
const NAMED := {
	"Control": "Ctrl",
	"PrintScreen": "Print",
	"ContextMenu": "Menu",
	"NumpadDecimal": "Kp Period",
}
## Each system has its own names for these.
const BY_SYSTEM := {"Alt": KEY_ALT, "Meta": KEY_META}
const MODIFIERS: Array[String] = ["Control", "Shift", "Alt", "Meta"]


static func event_of(name: String, text: String, physical: String) -> InputEventKey:
	var event := InputEventKey.new()
	if name.trim_suffix("Right") in MODIFIERS:
		event.location = KEY_LOCATION_LEFT if name in MODIFIERS else KEY_LOCATION_RIGHT

	# Actions are bound to any one of these three.
	event.keycode = _code_of(name)
	event.physical_keycode = _code_of(physical) if physical else event.keycode
	event.key_label = event.keycode
	event.unicode = text.unicode_at(0) if text else 0
	return event


static func name_of(event: InputEventKey) -> String:
	var held := ""
	for modifier: String in MODIFIERS:
		if event.get(NAMED.get(modifier, modifier).to_lower() + "_pressed"):
			held += modifier + "+"
	return held + name_of_code(
		event.keycode if event.keycode else event.physical_keycode if event.physical_keycode else event.key_label
	)


static func name_of_code(code: Key) -> String:
	var own := OS.get_keycode_string(code)
	if code > KEY_SPACE and code < KEY_SPECIAL:
		return char(code).to_lower()
	if own in ["Left", "Right", "Up", "Down"]:
		return "Arrow" + own
	var name: Variant = BY_SYSTEM.find_key(code) if code in BY_SYSTEM.values() else NAMED.find_key(own)
	return name if name else own.replace("Kp ", "Numpad")


static func _code_of(name: String) -> Key:
	if name.length() == 1:
		return name.to_upper().unicode_at(0) as Key
	var plain := name.trim_suffix("Right") if name.trim_suffix("Right") in MODIFIERS else name.trim_prefix("Arrow")
	return BY_SYSTEM.get(plain, OS.find_keycode_from_string(NAMED.get(plain, plain.replace("Numpad", "Kp "))))
