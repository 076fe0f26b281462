extends Node2D
## A menu, a shop with a long list, a sword to drag into a hand, and a fight.


class Sword:
	extends Panel

	func _get_drag_data(_at: Vector2) -> Variant:
		return "sword"


class Hand:
	extends Panel

	signal filled

	func _can_drop_data(_at: Vector2, _data: Variant) -> bool:
		return true

	func _drop_data(_at: Vector2, _data: Variant) -> void:
		filled.emit()


var has_sword := false
var damage := 1
var ogre := 42

var _page := VBoxContainer.new()
var _status := Label.new()


func _ready() -> void:
	add_child(_page)
	add_child(_status)
	_status.position.x = 400
	_status.text = "Gold 100"
	_show({"Shop": _shop, "Options": print, "Quit": print})


func _show(buttons: Dictionary) -> void:
	for old: Node in _page.get_children():
		old.hide()
		old.queue_free()
	for text: String in buttons:
		_button(text, buttons[text], _page)


func _button(text: String, action: Callable, parent: Node) -> void:
	var button := Button.new()
	button.text = text
	button.pressed.connect(action)
	parent.add_child(button)


func _shop() -> void:
	_show({"Camp": _camp})
	var list := ScrollContainer.new()
	var rows := VBoxContainer.new()
	list.custom_minimum_size = Vector2(200, 250)
	list.add_child(rows)
	_page.add_child(list)
	for number: int in range(1, 31):
		_button("Sword" if number == 24 else "Ware %d" % number, _buy.bind(number), rows)


func _buy(number: int) -> void:
	has_sword = has_sword or number == 24
	_status.text = "Gold 60"


func _camp() -> void:
	_show({"Fight": _fight})
	var hand := Hand.new()
	hand.name = "Hand"
	hand.filled.connect(_equip)
	var sword := Sword.new()
	sword.name = "Sword"
	for panel: Panel in [sword, hand] if has_sword else [hand]:
		panel.custom_minimum_size = Vector2(60, 60)
		_page.add_child(panel)


func _equip() -> void:
	damage = 7
	_status.text = "Damage 7"


func _fight() -> void:
	_show({"Attack": _attack, "Flee": _camp})
	_status.text = "Ogre %d" % ogre


func _attack() -> void:
	ogre -= damage
	_status.text = "Ogre %d" % ogre if ogre > 0 else "Victory"
