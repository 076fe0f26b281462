name: it goes on from a checkpoint
game: g
from: checkpoint/menu.yaml
scene: res://cave.tscn
invariants:
  - tool: games_state
    expect: frozen
steps:
  - tool: time/step
    arguments: { frames: 5 }
