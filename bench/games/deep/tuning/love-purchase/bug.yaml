# It fails at its last step, and passes with SOUND set.
name: tuning-love-purchase reaches its bug
game: tuning-love-purchase
seed: 1
frozen: true
steps:
  - tool: time/step
    arguments: { frames: 1 }
  - tool: input/mouse
    arguments: { text: "Start digging" }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { text: "Shop" }
  - tool: input/mouse
    arguments: { text: "Pickaxe: 15 gold" }
  - tool: input/mouse
    arguments: { text: "Back" }
  - tool: input/mouse
    arguments: { x: 640, y: 300 }
  - tool: input/mouse
    arguments: { x: 640, y: 300 }
  - tool: input/mouse
    arguments: { x: 640, y: 300 }
  - tool: input/mouse
    arguments: { x: 640, y: 300 }
  - tool: input/mouse
    arguments: { x: 640, y: 300 }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 160, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 320, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { x: 480, y: 300 }
  - tool: input/mouse
    arguments: { x: 640, y: 300 }
  - tool: input/mouse
    arguments: { x: 640, y: 300 }
  - tool: input/mouse
    arguments: { x: 640, y: 300 }
  - tool: input/mouse
    arguments: { text: "Shop" }
  - tool: input/mouse
    arguments: { text: "Cart: 45 gold" }
  - tool: input/mouse
    arguments: { text: "Back" }
