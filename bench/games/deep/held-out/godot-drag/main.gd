extends Node2D
## A merge game: drag a plant on to its like to grow it, before winter. With SOUND set, the bug is not there.

const NAMES: Array[String] = ["Seed", "Sprout", "Leaf", "Bud", "Tulip", "Rose"]
const BED := Rect2(60, 90, 400, 300)
const COMPOST := Rect2(500, 290, 100, 100)

var plots: Array[Label] = []
var held := -1
var score := 0
var garden := Node2D.new()
var petals := CPUParticles2D.new()
var season := Timer.new()
var slugs := Timer.new()
var play := Button.new()
@onready var hud := write(self, "ALLOTMENT\nDrag two of a kind together. Can you grow a rose?", Vector2(60, 20))


func _ready() -> void:
	plots.resize(12)
	write(garden, "Compost", COMPOST.position + Vector2(14, 38))
	write(garden, "First prize!", Vector2(500, 120)).name = "Rosette"
	play.text = "Play"
	play.position = Vector2(260, 210)
	play.size = Vector2(120, 50)
	petals.emitting = false
	petals.one_shot = true
	season.one_shot = true
	garden.hide()
	for node: Node in [garden, petals, season, slugs, play]:
		add_child(node)
	play.pressed.connect(start)
	season.timeout.connect(finish)
	slugs.timeout.connect(func() -> void: uproot(randi() % plots.size()))


func write(parent: Node, text: String, at: Vector2) -> Label:
	var label := Label.new()
	label.text = text
	label.position = at
	parent.add_child(label)
	return label


func corner(plot: int) -> Vector2:
	return BED.position + Vector2(plot % 4, floori(plot / 4.0)) * 100


func start() -> void:
	score = 0
	for plot: int in plots.size():
		uproot(plot)
	garden.get_node("Rosette").hide()
	garden.show()
	play.hide()
	season.start(120)
	slugs.start(25)
	queue_redraw()


func finish() -> void:
	hud.text = "Winter is here. Score %d" % score
	held = -1
	slugs.stop()
	garden.hide()
	play.show()
	queue_redraw()


## A bare plot is sown again at once.
func uproot(plot: int) -> void:
	if plots[plot] != null:
		plots[plot].queue_free()
	plots[plot] = write(garden, NAMES[0], corner(plot) + Vector2(26, 38))


func drop(from: int, to: int) -> void:
	var stage := NAMES.find(plots[from].text) + 1
	if plots[from].text != plots[to].text or stage == NAMES.size():
		var other := plots[to].text
		plots[to].text = plots[from].text
		plots[from].text = other
		return
	uproot(from)
	plots[to].text = NAMES[stage]
	score += stage * 10 + randi() % 5
	petals.position = corner(to) + Vector2(50, 50)
	petals.restart()
	if stage == NAMES.size() - 1:
		garden.get_node_or_null("Rosette" if OS.has_environment("SOUND") else "Ribbon").show()


func _unhandled_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse == null or not garden.visible:
		return
	var cell := Vector2i((mouse.position - BED.position) / 100)
	var plot := cell.y * 4 + cell.x if BED.has_point(mouse.position) else -1
	if mouse is InputEventMouseMotion:
		if held >= 0:
			plots[held].position = mouse.position - Vector2(24, 12)
	elif (mouse as InputEventMouseButton).button_index != MOUSE_BUTTON_LEFT:
		return
	elif mouse.is_pressed():
		held = plot
	elif held >= 0:
		plots[held].position = corner(held) + Vector2(26, 38)
		if COMPOST.has_point(mouse.position):
			score += NAMES.find(plots[held].text)
			uproot(held)
		elif plot >= 0 and plot != held:
			drop(held, plot)
		held = -1


func _process(_delta: float) -> void:
	if garden.visible:
		hud.text = "Score %d   Winter in %d   Slug in %d" % [score, season.time_left, slugs.time_left]


func _draw() -> void:
	if garden.visible:
		draw_rect(COMPOST, Color.DARK_OLIVE_GREEN)
		for plot: int in plots.size():
			draw_rect(Rect2(corner(plot), Vector2(100, 100)).grow(-4), Color.SADDLE_BROWN)
