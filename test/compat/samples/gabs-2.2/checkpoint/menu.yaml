name: Menu
game: g
seed: 1
frozen: true
fixture: menu.yaml-saves
steps:
  - tool: input/key
    arguments:
      key: ArrowRight
      frames: 9
  - tool: script/eval
    arguments:
      code: probe.show("menu")
  - tool: time/step
    arguments:
      frames: 60
  - tool: input/mouse
    arguments:
      text: Play hard
  - tool: input/key
    arguments:
      key: Shift
      state: down
  - tool: input/sequence
    arguments:
      recorded: true
      inputs:
        - { at: 0, key: Shift, state: up }
        - { at: 0, key: ArrowRight, state: down }
        - { at: 1, axis: leftx, values: 0.5 - - - 0 }
        - { at: 2, button: left, x: 300, y: 200, frames: 3 }
        - { at: 5, key: ArrowRight, state: up }
