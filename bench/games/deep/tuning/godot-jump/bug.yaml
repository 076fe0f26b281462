# It fails at its last step, and passes with SOUND set.
name: tuning-godot-jump reaches its bug
game: tuning-godot-jump
seed: 1
frozen: true
steps:
  - tool: input/key
    arguments: { key: Enter, frames: 6 }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: a, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: a, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: a, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: a, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: a, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: a, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: a, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: a, frames: 30 }] }
  - tool: input/sequence
    arguments: { frames: 42, inputs: [{ at: 0, key: Space, frames: 25 }, { at: 0, key: d, frames: 30 }] }
