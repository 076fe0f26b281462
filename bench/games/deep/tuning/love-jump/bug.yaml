# It fails at its last step, and passes with SOUND set.
name: tuning-love-jump reaches its bug
game: tuning-love-jump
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
  - tool: input/sequence
    arguments:
      { frames: 30, inputs: [{ at: 0, key: ArrowRight, frames: 30 }, { at: 1, key: Space, frames: 4 }] }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/sequence
    arguments:
      { frames: 30, inputs: [{ at: 0, key: ArrowRight, frames: 30 }, { at: 15, key: Space, frames: 4 }] }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/sequence
    arguments:
      { frames: 30, inputs: [{ at: 0, key: ArrowRight, frames: 30 }, { at: 18, key: Space, frames: 4 }] }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/sequence
    arguments:
      { frames: 30, inputs: [{ at: 0, key: ArrowRight, frames: 30 }, { at: 21, key: Space, frames: 4 }] }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/sequence
    arguments:
      { frames: 30, inputs: [{ at: 0, key: ArrowRight, frames: 30 }, { at: 8, key: Space, frames: 4 }] }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: input/sequence
    arguments:
      { frames: 30, inputs: [{ at: 0, key: ArrowRight, frames: 30 }, { at: 28, key: Space, frames: 2 }] }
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
    arguments: { key: ArrowRight, frames: 30 }
