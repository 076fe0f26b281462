# It fails at its last step, and passes with SOUND set.
name: tuning-love-door reaches its bug
game: tuning-love-door
seed: 15
frozen: true
steps:
  - tool: input/key
    arguments: { key: Space, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: w, frames: 6 }
  - tool: input/key
    arguments: { key: w, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: s, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: w, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: w, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: d, frames: 6 }
  - tool: input/key
    arguments: { key: s, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: w, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: s, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: s, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: w, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: s, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: a, frames: 6 }
  - tool: input/key
    arguments: { key: w, frames: 6 }
  - tool: input/key
    arguments: { key: w, frames: 6 }
