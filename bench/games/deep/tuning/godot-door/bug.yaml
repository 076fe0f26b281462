# It fails at its last step, and passes with SOUND set.
name: tuning-godot-door reaches its bug
game: tuning-godot-door
seed: 1
frozen: true
steps:
  - tool: input/mouse
    arguments: { text: "Play" }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 10 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 10 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 10 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 10 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 10 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 10 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 10 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
