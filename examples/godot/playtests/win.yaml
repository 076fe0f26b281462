# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# Register the game first: gabs init examples/godot --id ember-hollow
name: Ember Hollow can be won
game: ember-hollow
seed: 1
frozen: true
steps:
  - tool: input/mouse
    arguments: { text: Play }
  - tool: games_state
    expect: { scene: "res://scenes/meadow.tscn" }
  - tool: time/step
    arguments: { frames: 30, until: "$Player.is_on_floor()" }
    expect: matched

  - name: run to the gap, and jump it
    tool: input/key
    arguments: { key: ArrowRight, state: down }
  - tool: time/step
    arguments: { frames: 120, until: "$Player.position.x > 330" }
    expect: matched
  - tool: input/action
    arguments: { action: jump }
  - tool: time/step
    arguments: { frames: 120, until: "$Player.is_on_wall() and $Player.is_on_floor()" }
    expect: matched
  - name: jump up the rise, and run on to the beacon
    tool: input/action
    arguments: { action: jump }
  - tool: time/step
    arguments: { frames: 120, until: "scene.name == 'Cliff'" }
    expect: matched
  - tool: games_state
    expect: { embers: 3, scene: "res://scenes/cliff.tscn" }

  - name: push the crate to the cliff, and climb it
    tool: time/step
    arguments: { frames: 600, until: "$Crate.position.x > 586" }
    expect: matched
  - tool: input/action
    arguments: { action: jump }
  - tool: time/step
    arguments: { frames: 60, until: "$Player.is_on_floor()" }
    expect: matched
  - tool: input/action
    arguments: { action: jump }
  - tool: time/step
    arguments: { frames: 180, until: "scene.name == 'Won'" }
    expect: matched

  - tool: games_events
    arguments: { channels: [game/won] }
    expect: events[0].payload.embers == `5`
  - tool: screen/text
    expect: items[0].text == 'You win!'
