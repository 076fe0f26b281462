extends Node2D

var _square := ColorRect.new()
var _page := Node2D.new()
var _shown := "blank"
var _gold := 100


func _ready() -> void:
	_square.color = Color.RED
	_square.size = Vector2(20, 20)
	_square.position.y = 340
	add_child(_square)
	add_child(_page)


func _process(_delta: float) -> void:
	_square.position.x = probe.x
	if probe.page == _shown:
		return
	_shown = probe.page
	for old: Node in _page.get_children():
		old.free()
	match _shown:
		"menu":
			_button("Play hard", _page, Vector2(20, 20))
			_button("Play online", _page, Vector2(20, 60))
			_button("Shop", _page, Vector2(20, 100)).pressed.connect(probe.show.bind("shop"))
			_label("Hidden", Vector2(300, 20)).modulate.a = 0
		"cover":
			_button("Sell", _page, Vector2(20, 20))
			_button("Quit", _page, Vector2(20, 20))
		"shop":
			_shop()
		"ask":
			_label("Really quit?", Vector2(300, 100))


func _shop() -> void:
	var purse := _label("Gold %d" % _gold, Vector2(300, 20))
	var buy := func() -> void:
		_gold -= 1
		purse.text = "Gold %d" % _gold
	var list := ScrollContainer.new()
	var rows := VBoxContainer.new()
	list.position = Vector2(20, 20)
	list.size = Vector2(130, 120)
	rows.add_theme_constant_override(&"separation", 0)
	list.add_child(rows)
	for number: int in range(1, 21):
		_button("Ware %d" % number, rows).pressed.connect(buy)
	_page.add_child(list)


func _button(text: String, parent: Node, at := Vector2.ZERO) -> Button:
	var button := Button.new()
	var opaque := StyleBoxFlat.new()
	opaque.bg_color = Color(0.2, 0.2, 0.2)
	for state: String in ["normal", "hover", "pressed"]:
		button.add_theme_stylebox_override(state, opaque)
	button.text = text
	button.position = at
	button.custom_minimum_size = Vector2(120, 30)
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(probe.note.bind("pressed " + text))
	parent.add_child(button)
	return button


func _label(text: String, at: Vector2) -> Label:
	var label := Label.new()
	label.text = text
	label.position = at
	_page.add_child(label)
	return label
