extends Control
## A card game: drag attacks on to the foe, and the rest on to the hero. With SOUND set, the bug is not there.

const CARDS := {"Slash": "Foe", "Stab": "Foe", "Kick": "Foe", "Guard": "Hero", "Bandage": "Hero"}

var foes: Array[Dictionary] = [
	{"name": "Rat", "health": 12, "armor": 1},
	{"name": "Wolf", "health": 16, "armor": 1},
	{"name": "Bandit", "health": 18, "armor": 1},
	{"name": "Ghost", "health": 20},
]
var table := Control.new()
var hand := HBoxContainer.new()
var sparks := CPUParticles2D.new()
var clock := Timer.new()
var fight := 0
var foe_health := 0
var health := 0
var block := 0
var energy := 0
var score := 0
@onready var status: Label = put(self, Label.new(), "TOLL ROAD", Vector2(20, 10))
@onready var begin: Button = put(self, Button.new(), "New game", Vector2(270, 180))
@onready var hero: Label = put(table, Label.new(), "Hero", Vector2(80, 110))
@onready var foe: Label = put(table, Label.new(), "Foe", Vector2(420, 110))
@onready var end: Button = put(table, Button.new(), "End turn", Vector2(530, 300))


func _ready() -> void:
	if OS.has_environment("SOUND"):
		foes[3]["armor"] = 0
	for target: Label in [hero, foe]:
		target.name = target.text
		target.mouse_filter = MOUSE_FILTER_STOP
		target.set_drag_forwarding(Callable(), accepts.bind(target), play_card)
	hand.position = Vector2(20, 290)
	sparks.emitting = false
	sparks.one_shot = true
	foe.add_child(sparks)
	table.add_child(hand)
	table.hide()
	add_child(table)
	add_child(clock)
	begin.pressed.connect(new_game)
	end.pressed.connect(end_turn)
	clock.timeout.connect(end_turn)


func put(parent: Control, control: Control, text: String, at: Vector2) -> Control:
	control.set("text", text)
	control.position = at
	control.custom_minimum_size = Vector2(90, 70)
	parent.add_child(control)
	return control


func new_game() -> void:
	health = 30
	score = 0
	fight = 0
	foe_health = foes[0]["health"]
	begin.hide()
	table.show()
	deal()


func deal() -> void:
	energy = 3
	block = 0
	clock.start(20)
	for card: Node in hand.get_children():
		card.free()
	var titles: Array = CARDS.keys()
	titles.shuffle()
	for title: String in titles:
		var card := put(hand, Button.new(), title, Vector2.ZERO)
		card.set_drag_forwarding(func(_at: Vector2) -> Variant: return card, Callable(), Callable())


func accepts(_at: Vector2, card: Variant, target: Label) -> bool:
	return is_instance_valid(card) and energy > 0 and CARDS[card.text] == target.name


func play_card(_at: Vector2, card: Button) -> void:
	energy -= 1
	card.queue_free()
	if card.text == "Guard":
		block += 3
	elif card.text == "Bandage":
		health = mini(health + 2, 30)
	else:
		foe_health -= 3 - foes[fight]["armor"]
		score += randi_range(5, 15)
		sparks.restart()
	if foe_health <= 0 and fight == foes.size() - 1:
		finish("The road is clear")
	elif foe_health <= 0:
		fight += 1
		foe_health = foes[fight]["health"]


func end_turn() -> void:
	health -= maxi(randi_range(1, 4) - block, 0)
	deal()
	if health <= 0:
		finish("You fell")


func finish(message: String) -> void:
	status.text = "%s. Score %d" % [message, score]
	clock.stop()
	table.hide()
	begin.show()


func _process(_delta: float) -> void:
	if table.visible:
		status.text = "Energy %d   Score %d   Time %d" % [energy, score, clock.time_left]
		hero.text = "Hero\n%d hp, %d block" % [health, block]
		foe.text = "%s\n%d hp" % [foes[fight]["name"], foe_health]
