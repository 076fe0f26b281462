# It fails at its last step, and passes with SOUND set.
name: tuning-godot-purchase reaches its bug
game: tuning-godot-purchase
seed: 1
frozen: true
steps:
  - tool: input/mouse
    arguments: { text: "Set sail" }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/mouse
    arguments: { text: "Sell the catch" }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/mouse
    arguments: { text: "Sell the catch" }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 27 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: x, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 27 }
  - tool: input/mouse
    arguments: { text: "Sell the catch" }
  - tool: input/mouse
    arguments: { text: "Outboard motor (50)" }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 6 }
