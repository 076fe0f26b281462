# It fails at its last step, and passes with SOUND set.
name: held-out-godot-door reaches its bug
game: held-out-godot-door
seed: 1
frozen: true
steps:
  - tool: input/key
    arguments: { key: Enter, frames: 6 }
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
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 10 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 10 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 10 }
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
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 10 }
  - tool: input/key
    arguments: { key: e, frames: 6 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: e, frames: 6 }
