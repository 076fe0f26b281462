extends Control
## Dip candles, sell them, and save up for a shop sign. With SOUND set, the bug is not there.

const RENT := 5
const SHELF := 4
const COSTS: Dictionary[String, int] = {"Cat": 8, "Mould": 15, "Shop sign": 80}

var menu := VBoxContainer.new()
var shop := VBoxContainer.new()
var headline := Label.new()
var ledger := Label.new()
var gossip := Label.new()
var drips := CPUParticles2D.new()
var offers: Dictionary[String, Button] = {}
var owned: Array[String] = []
var coins := 0
var candles := 0
var dips := 0
var price := 6
var rent_in := 0.0
var market_in := 0.0


func _ready() -> void:
	for page: VBoxContainer in [menu, shop]:
		page.position = Vector2(120, 60)
		page.custom_minimum_size.x = 400
		page.add_theme_constant_override("separation", 12)
		add_child(page)
	menu.add_child(headline)
	add_button(menu, "Open the stall", begin)
	ledger.custom_minimum_size.y = 56
	shop.add_child(ledger)
	add_button(shop, "Dip a wick", dip)
	add_button(shop, "Sell a candle", sell)
	for ware: String in COSTS:
		offers[ware] = add_button(shop, "Buy %s (%d)" % [ware, COSTS[ware]], buy.bind(ware))
	shop.add_child(gossip)
	drips.position = Vector2(80, 140)
	drips.emitting = false
	drips.one_shot = true
	add_child(drips)
	end("TALLOW LANE\nMake candles, pay the rent, and get your name over the door")


func add_button(page: Control, text: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.pressed.connect(action)
	page.add_child(button)
	return button


func begin() -> void:
	owned.clear()
	coins = 0
	candles = 0
	dips = 0
	price = 6
	rent_in = 30.0
	market_in = 4.0
	gossip.text = "A candle takes three dips, or two with a mould."
	menu.hide()
	shop.show()


func dip() -> void:
	if candles >= SHELF:
		gossip.text = "The shelf is full."
		return
	drips.restart()
	dips += 1
	if dips >= (2 if "Mould" in owned else 3):
		dips = 0
		candles += 1


func sell() -> void:
	if candles == 0:
		gossip.text = "There is nothing to sell."
		return
	candles -= 1
	coins += price
	gossip.text = "Sold to the %s." % ["baker", "vicar", "miller", "night watch"].pick_random()


func buy(ware: String) -> void:
	if ware in owned or coins < COSTS[ware]:
		return
	coins -= COSTS[ware]
	owned.append(ware)
	gossip.text = "The %s is yours." % ware.to_lower()
	if ware == "Shop sign":
		var board := ColorRect.new()
		board.name = "Board"
		board.color = Color.GOLDENROD
		board.custom_minimum_size.y = 24
		menu.add_child(board)
		var holder: Control = menu if OS.has_environment("SOUND") else shop
		create_tween().tween_callback(board.queue_free).set_delay(3)
		holder.get_node_or_null("Board").set("tooltip_text", "Chandler")
		end("Your name is over the door!")


func _process(delta: float) -> void:
	if not shop.visible:
		return
	market_in -= delta
	if market_in <= 0:
		market_in = 4.0
		price = randi_range(6, 8)
		if "Cat" not in owned and candles > 1 and randf() < 0.3:
			candles -= 1
			gossip.text = "A mouse ate a candle."
	rent_in -= delta
	if rent_in <= 0:
		rent_in = 30.0
		coins -= RENT
		if coins < 0:
			end("The landlord has shut your stall")
	ledger.text = "Coins %d   Candles %d of %d   Dips %d\n" % [coins, candles, SHELF, dips]
	ledger.text += "Candles fetch %d   Rent of %d due in %d" % [price, RENT, rent_in]
	for ware: String in offers:
		offers[ware].disabled = ware in owned or coins < COSTS[ware]


func end(message: String) -> void:
	headline.text = message
	shop.hide()
	menu.show()
