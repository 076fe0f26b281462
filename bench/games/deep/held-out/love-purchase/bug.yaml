# It fails at its last step, and passes with SOUND set.
name: held-out-love-purchase reaches its bug
game: held-out-love-purchase
seed: 1
frozen: true
steps:
  - tool: time/step
    arguments: { frames: 1 }
  - tool: input/mouse
    arguments: { text: "Go fishing", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Shop", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Sell fish", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Back", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Shop", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Sell fish", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Rowing boat", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Back", frames: 6 }
  - tool: input/mouse
    arguments: { text: "Cast", frames: 30 }
  - tool: time/step
    arguments: { frames: 30 }
  - tool: input/mouse
    arguments: { text: "Reel in", frames: 6 }
