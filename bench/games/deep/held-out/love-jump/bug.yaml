# It fails at its last step, and passes with SOUND set.
name: held-out-love-jump reaches its bug
game: held-out-love-jump
seed: 1
frozen: true
steps:
  - tool: input/key
    arguments: { key: Enter, frames: 6 }
  - tool: input/key
    arguments: { key: Space, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 24 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 24 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 24 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 24 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 24 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowLeft, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 20 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 24 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: Space, frames: 14 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
