# It fails at its last step, and passes with SOUND set.
name: held-out-godot-drag reaches its bug
game: held-out-godot-drag
seed: 1
frozen: true
steps:
  - tool: input/mouse
    arguments: { text: "Play", frames: 6 }
  - tool: input/mouse
    arguments: { x: 210, y: 140, to: { x: 110, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 210, y: 140, to: { x: 110, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 210, y: 140, to: { x: 110, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 110, y: 240, to: { x: 410, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 210, y: 140, to: { x: 110, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 110, y: 240, to: { x: 410, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 110, y: 240, to: { x: 410, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 110, y: 240, to: { x: 410, y: 140 } }
  - tool: input/mouse
    arguments: { x: 210, y: 240, to: { x: 110, y: 240 } }
  - tool: input/mouse
    arguments: { x: 110, y: 240, to: { x: 410, y: 140 } }
  - tool: input/mouse
    arguments: { x: 410, y: 140, to: { x: 310, y: 140 } }
  - tool: input/mouse
    arguments: { x: 310, y: 140, to: { x: 210, y: 140 } }
  - tool: input/mouse
    arguments: { x: 210, y: 140, to: { x: 110, y: 140 } }
