name: "error: No jump (res://main.gd:6)"
game: g
seed: 7
frozen: true
failOnErrors: true
ignoreErrors:
  - No music
steps:
  - tool: input/key
    arguments: { key: j, frames: 6 }
    mayFail: true
