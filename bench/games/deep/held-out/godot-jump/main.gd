extends Node2D
## Hop over the lily pads to the far bank. With SOUND set, the bug is not there.

const WATER := 340.0
const PAD := 72.0
const LAST := 32
const FLIGHT := 0.4
const GAPS: Array[int] = [150, 170, 150, 200, 140, 180, 160, 210, 140, 190, 170]

var pads: Array[ColorRect] = []
var flies: Array[ColorRect] = []
var frog := ColorRect.new()
var aim := ColorRect.new()
var splash := CPUParticles2D.new()
var camera := Camera2D.new()
var banner := Label.new()
var is_playing := false
var perch := 0
var lives := 0
var eaten := 0
var daylight := 0.0
var crouch := 0.0
var leap := 0.0
var airtime := 0.0


func _ready() -> void:
	paint(ColorRect.new(), Vector2(-400, WATER), Vector2(7000, 200), Color.STEEL_BLUE)
	var x := 0.0
	for index: int in LAST + 1:
		var color := Color.PERU if index == LAST else Color.SEA_GREEN
		pads.append(paint(ColorRect.new(), Vector2(x - PAD / 2, WATER - 6), Vector2(PAD, 10), color))
		if index % 3 == 1:
			flies.append(paint(ColorRect.new(), Vector2(x + 80, 250), Vector2(6, 6), Color.BLACK))
		x += GAPS[index % GAPS.size()]
	paint(frog, Vector2(-12, WATER - 26), Vector2(24, 20), Color.GREEN_YELLOW)
	paint(aim, Vector2(0, WATER + 8), Vector2(4, 12), Color.WHITE).hide()
	splash.emitting = false
	splash.one_shot = true
	add_child(splash)
	camera.position = Vector2(160, 240)
	add_child(camera)
	var layer := CanvasLayer.new()
	layer.add_child(banner)
	add_child(layer)
	end("POND HOPPER\nHold Space to crouch, and let go to jump")


func paint(rect: ColorRect, at: Vector2, size: Vector2, color: Color) -> ColorRect:
	rect.position = at
	rect.size = size
	rect.color = color
	add_child(rect)
	return rect


func middle(index: int) -> float:
	return pads[index].position.x + PAD / 2


func _unhandled_key_input(event: InputEvent) -> void:
	if not is_playing and event.is_action_pressed("start"):
		is_playing = true
		perch = 0
		lives = 3
		eaten = 0
		daylight = 110.0
		crouch = 0.0
		leap = 0.0
		for fly: ColorRect in flies:
			fly.show()


func _physics_process(delta: float) -> void:
	if not is_playing:
		return
	daylight -= delta
	if leap > 0:
		airtime += delta
	elif Input.is_action_pressed("jump"):
		crouch = minf(crouch + delta, 0.5)
	elif crouch > 0:
		leap = 80 + 280 * crouch
		crouch = 0.0
		airtime = 0.0
	var part := minf(airtime / FLIGHT, 1) if leap > 0 else 0.0
	frog.position = Vector2(middle(perch) - 12 + leap * part, WATER - 26 - sin(part * PI) * leap * 0.4)
	camera.position.x = lerpf(camera.position.x, frog.position.x + 160, 0.15)
	aim.visible = crouch > 0
	aim.position.x = middle(perch) + 78 + 280 * crouch
	for fly: ColorRect in flies:
		fly.position.y = clampf(fly.position.y + randf_range(-3, 3), 200, 300)
		if fly.visible and fly.get_rect().intersects(frog.get_rect()):
			fly.hide()
			eaten += 1
	banner.text = "Pad %d of %d   Lives %d   Flies %d   Dusk in %d" % [perch, LAST, lives, eaten, daylight]
	if part >= 1:
		land(middle(perch) + leap)
	elif daylight <= 0:
		end("Night fell")


func land(x: float) -> void:
	leap = 0.0
	if absf(x - middle(perch + 1)) > PAD / 2:
		splash.position = Vector2(x, WATER)
		splash.restart()
		lives -= 1
		if lives == 0:
			end("The pike got you")
		return
	perch += 1
	if perch == LAST:
		end("Home, with %d flies" % eaten)
	# The next pad is lit.
	for pad: ColorRect in pads:
		pad.modulate = Color.WHITE
	if perch < LAST or not OS.has_environment("SOUND"):
		pads[perch + 1].modulate = Color(1.4, 1.4, 1.4)


func end(message: String) -> void:
	is_playing = false
	banner.text = "%s\nPress Enter to start" % message
