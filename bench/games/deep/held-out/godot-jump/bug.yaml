# It fails at its end, and passes with SOUND set.
name: held-out-godot-jump reaches its bug
game: held-out-godot-jump
seed: 1
frozen: true
steps:
  - tool: input/key
    arguments: { key: Enter, frames: 6 }
  - tool: input/sequence
    arguments: { frames: 45, inputs: [{ at: 0, key: Space, frames: 15 }] }
  - tool: input/sequence
    arguments: { frames: 49, inputs: [{ at: 0, key: Space, frames: 19 }] }
  - tool: input/sequence
    arguments: { frames: 45, inputs: [{ at: 0, key: Space, frames: 15 }] }
  - tool: input/sequence
    arguments: { frames: 56, inputs: [{ at: 0, key: Space, frames: 26 }] }
  - tool: input/sequence
    arguments: { frames: 43, inputs: [{ at: 0, key: Space, frames: 13 }] }
  - tool: input/sequence
    arguments: { frames: 51, inputs: [{ at: 0, key: Space, frames: 21 }] }
  - tool: input/sequence
    arguments: { frames: 47, inputs: [{ at: 0, key: Space, frames: 17 }] }
  - tool: input/sequence
    arguments: { frames: 58, inputs: [{ at: 0, key: Space, frames: 28 }] }
  - tool: input/sequence
    arguments: { frames: 43, inputs: [{ at: 0, key: Space, frames: 13 }] }
  - tool: input/sequence
    arguments: { frames: 54, inputs: [{ at: 0, key: Space, frames: 24 }] }
  - tool: input/sequence
    arguments: { frames: 49, inputs: [{ at: 0, key: Space, frames: 19 }] }
  - tool: input/sequence
    arguments: { frames: 45, inputs: [{ at: 0, key: Space, frames: 15 }] }
  - tool: input/sequence
    arguments: { frames: 49, inputs: [{ at: 0, key: Space, frames: 19 }] }
  - tool: input/sequence
    arguments: { frames: 45, inputs: [{ at: 0, key: Space, frames: 15 }] }
  - tool: input/sequence
    arguments: { frames: 56, inputs: [{ at: 0, key: Space, frames: 26 }] }
  - tool: input/sequence
    arguments: { frames: 43, inputs: [{ at: 0, key: Space, frames: 13 }] }
  - tool: input/sequence
    arguments: { frames: 51, inputs: [{ at: 0, key: Space, frames: 21 }] }
  - tool: input/sequence
    arguments: { frames: 47, inputs: [{ at: 0, key: Space, frames: 17 }] }
  - tool: input/sequence
    arguments: { frames: 58, inputs: [{ at: 0, key: Space, frames: 28 }] }
  - tool: input/sequence
    arguments: { frames: 43, inputs: [{ at: 0, key: Space, frames: 13 }] }
  - tool: input/sequence
    arguments: { frames: 54, inputs: [{ at: 0, key: Space, frames: 24 }] }
  - tool: input/sequence
    arguments: { frames: 49, inputs: [{ at: 0, key: Space, frames: 19 }] }
  - tool: input/sequence
    arguments: { frames: 45, inputs: [{ at: 0, key: Space, frames: 15 }] }
  - tool: input/sequence
    arguments: { frames: 49, inputs: [{ at: 0, key: Space, frames: 19 }] }
  - tool: input/sequence
    arguments: { frames: 45, inputs: [{ at: 0, key: Space, frames: 15 }] }
  - tool: input/sequence
    arguments: { frames: 56, inputs: [{ at: 0, key: Space, frames: 26 }] }
  - tool: input/sequence
    arguments: { frames: 43, inputs: [{ at: 0, key: Space, frames: 13 }] }
  - tool: input/sequence
    arguments: { frames: 51, inputs: [{ at: 0, key: Space, frames: 21 }] }
  - tool: input/sequence
    arguments: { frames: 47, inputs: [{ at: 0, key: Space, frames: 17 }] }
  - tool: input/sequence
    arguments: { frames: 58, inputs: [{ at: 0, key: Space, frames: 28 }] }
  - tool: input/sequence
    arguments: { frames: 43, inputs: [{ at: 0, key: Space, frames: 13 }] }
  - tool: input/sequence
    arguments: { frames: 54, inputs: [{ at: 0, key: Space, frames: 24 }] }
