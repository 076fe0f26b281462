extends RefCounted
## Makes key events from the web's names for keys.

## The names that Godot spells differently. It knows the others, such as Enter and F5.
const NAMED := {
	"Control": "Ctrl",
	"PrintScreen": "Print",
	"ContextMenu": "Menu",
	"NumpadDecimal": "Kp Period",
}
const MODIFIERS: Array[String] = ["Control", "Shift", "Alt", "Meta"]


static func event_of(name: String, text: String) -> InputEventKey:
	var event := InputEventKey.new()
	var plain := name.trim_prefix("Arrow")
	if name.trim_suffix("Right") in MODIFIERS:
		plain = name.trim_suffix("Right")
		event.set(&"location", 1 if plain == name else 2)
	if name.length() == 1:
		event.keycode = name.to_upper().unicode_at(0) as Key
	else:
		event.keycode = OS.find_keycode_from_string(NAMED.get(plain, plain.replace("Numpad", "Kp ")))

	# Actions are bound to any one of these three.
	event.physical_keycode = event.keycode
	event.key_label = event.keycode
	event.unicode = text.unicode_at(0) if text else 0
	return event


static func name_of(event: InputEventKey) -> String:
	var code := event.keycode if event.keycode else event.physical_keycode if event.physical_keycode else event.key_label
	var own := OS.get_keycode_string(code)
	var name: Variant = NAMED.find_key(own)
	if code > KEY_SPACE and code < KEY_SPECIAL:
		name = char(code).to_lower()
	elif own in ["Left", "Right", "Up", "Down"]:
		name = "Arrow" + own
	var held := ""
	for modifier: String in MODIFIERS:
		if event.get(NAMED.get(modifier, modifier).to_lower() + "_pressed"):
			held += modifier + "+"
	return held + (name if name else own.replace("Kp ", "Numpad"))
