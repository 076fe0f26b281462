extends Node2D
## Net fish out at sea, sell them in the harbour, and fit out the boat. With SOUND set, the bug is not there.

const QUAY := 80.0
const SHOAL := 420.0
const HOLD := 5
const FISH_PRICE := 4

var speeds: Array[float] = [180.0]
var boat := Polygon2D.new()
var shark := Polygon2D.new()
var splash := CPUParticles2D.new()
var log_line := Label.new()
var menu := VBoxContainer.new()
var harbour := VBoxContainer.new()
var shark_goal := 600.0
var engine := 0
var fish := 0
var coins := 0
var hull := 0.0
var net_wait := 0.0
var hours := 0.0


func _ready() -> void:
	if OS.has_environment("SOUND"):
		speeds.append(300.0)
	boat.polygon = PackedVector2Array([Vector2(-30, -14), Vector2(34, -14), Vector2(20, 6), Vector2(-22, 6)])
	shark.polygon = PackedVector2Array([Vector2(-10, 6), Vector2(6, -12), Vector2(10, 6)])
	shark.color = Color.SLATE_GRAY
	boat.position = Vector2(40, 300)
	shark.position = Vector2(620, 306)
	splash.emitting = false
	splash.one_shot = true
	boat.add_child(splash)
	log_line.text = "TRAWLER"
	menu.position = Vector2(270, 140)
	harbour.position = Vector2(20, 60)
	harbour.hide()
	for node: Node in [boat, shark, log_line, menu, harbour]:
		add_child(node)
	offer(menu, "Set sail", set_sail)
	offer(menu, "Quit", get_tree().quit)
	offer(harbour, "Sell the catch", sell)
	offer(harbour, "Mend the hull (6)", mend)
	offer(harbour, "Outboard motor (50)", buy_motor)


func offer(box: VBoxContainer, text: String, action: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(action)
	box.add_child(button)


func set_sail() -> void:
	menu.hide()
	boat.position.x = 40
	engine = 0
	fish = 0
	coins = 0
	hull = 100
	hours = 6


func sell() -> void:
	coins += fish * FISH_PRICE
	fish = 0


func mend() -> void:
	if coins >= 6 and hull < 100:
		coins -= 6
		hull = 100


func buy_motor() -> void:
	if coins >= 50 and engine == 0:
		coins -= 50
		engine = 1


func _physics_process(delta: float) -> void:
	if menu.visible:
		return
	hours += delta / 10
	net_wait -= delta
	var helm := Input.get_axis("port", "starboard")
	if helm != 0:
		boat.position.x = clampf(boat.position.x + helm * speeds[engine] * delta, 40, 610)
	boat.rotation = sin(hours * 20) * 0.06
	if Input.is_action_just_pressed("cast") and net_wait <= 0:
		net_wait = 0.4
		splash.restart()
		if boat.position.x > SHOAL and fish < HOLD:
			fish += 1
	shark.position.x = move_toward(shark.position.x, shark_goal, 60 * delta)
	if shark.position.x == shark_goal:
		shark_goal = randf_range(200, 630)
	if absf(shark.position.x - boat.position.x) < 24:
		hull -= 20 * delta
	harbour.visible = boat.position.x < QUAY
	log_line.text = "Fish %d of %d   Coins %d   Hull %d%%   %d:%02d" % [
		fish, HOLD, coins, hull, hours, fmod(hours, 1) * 60
	]
	if hull <= 0 or hours >= 22:
		log_line.text = "Sunk" if hull <= 0 else "Night falls. You made %d coins" % coins
		harbour.hide()
		menu.show()
