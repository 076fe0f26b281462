# It fails at its last step, and passes with SOUND set.
name: tuning-love-drag reaches its bug
game: tuning-love-drag
seed: 1
frozen: true
steps:
  - tool: time/step
    arguments: { frames: 1 }
  - tool: input/mouse
    arguments: { text: "Click to begin" }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { x: 230, y: 150, to: { x: 130, y: 150 } }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { x: 330, y: 150, to: { x: 230, y: 150 } }
  - tool: input/mouse
    arguments: { x: 230, y: 150, to: { x: 130, y: 150 } }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { x: 330, y: 150, to: { x: 230, y: 150 } }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { x: 430, y: 150, to: { x: 330, y: 150 } }
  - tool: input/mouse
    arguments: { x: 330, y: 150, to: { x: 230, y: 150 } }
  - tool: input/mouse
    arguments: { x: 230, y: 150, to: { x: 130, y: 150 } }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { x: 330, y: 150, to: { x: 230, y: 150 } }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { x: 430, y: 150, to: { x: 330, y: 150 } }
  - tool: input/mouse
    arguments: { x: 330, y: 150, to: { x: 230, y: 150 } }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { x: 430, y: 150, to: { x: 330, y: 150 } }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { text: "Sow" }
  - tool: input/mouse
    arguments: { x: 130, y: 250, to: { x: 430, y: 150 } }
  - tool: input/mouse
    arguments: { x: 430, y: 150, to: { x: 330, y: 150 } }
  - tool: input/mouse
    arguments: { x: 330, y: 150, to: { x: 230, y: 150 } }
  - tool: input/mouse
    arguments: { x: 230, y: 150, to: { x: 130, y: 150 } }
