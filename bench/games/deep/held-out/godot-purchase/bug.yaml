# It fails at its end, and passes with SOUND set.
name: held-out-godot-purchase reaches its bug
game: held-out-godot-purchase
seed: 1
frozen: true
steps:
  - tool: input/mouse
    arguments: { text: "Open the stall" }
  - tool: time/step
    arguments: { frames: 3 }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: "Buy Mould" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Dip a wick" }
  - tool: input/mouse
    arguments: { text: "Sell a candle" }
  - tool: time/step
    arguments: { frames: 2 }
  - tool: input/mouse
    arguments: { text: "Buy Shop sign" }
  - tool: time/step
    arguments: { frames: 1 }
