# It fails at its end, and passes with SOUND set.
name: held-out-love-door reaches its bug
game: held-out-love-door
seed: 1
frozen: true
steps:
  - tool: input/key
    arguments: { key: Enter, frames: 6 }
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
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowUp, frames: 6 }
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
    arguments: { key: ArrowUp, frames: 6 }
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
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: e, frames: 6 }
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
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 6 }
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
    arguments: { key: ArrowDown, frames: 6 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowDown, frames: 6 }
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
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: e, frames: 6 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: e, frames: 6 }
