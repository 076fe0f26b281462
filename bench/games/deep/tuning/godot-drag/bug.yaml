# It fails at its last step, and passes with SOUND set.
name: tuning-godot-drag reaches its bug
game: tuning-godot-drag
seed: 1
frozen: true
steps:
  - tool: input/mouse
    arguments: { text: "New game" }
  - tool: input/mouse
    arguments: { text: Slash, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Stab, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Kick, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: "End turn" }
  - tool: input/mouse
    arguments: { text: Slash, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Stab, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Kick, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: "End turn" }
  - tool: input/mouse
    arguments: { text: Slash, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Stab, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Kick, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: "End turn" }
  - tool: input/mouse
    arguments: { text: Slash, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Stab, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Kick, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: "End turn" }
  - tool: input/mouse
    arguments: { text: Slash, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Stab, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Kick, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: "End turn" }
  - tool: input/mouse
    arguments: { text: Slash, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Stab, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Kick, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: "End turn" }
  - tool: input/mouse
    arguments: { text: Slash, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Stab, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Kick, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: "End turn" }
  - tool: input/mouse
    arguments: { text: Slash, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Stab, to: { x: 460, y: 140 } }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: Kick, to: { x: 460, y: 140 } }
