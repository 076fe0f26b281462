# It fails at its end, and passes with SOUND set.
name: held-out-love-drag reaches its bug
game: held-out-love-drag
seed: 1
frozen: true
steps:
  - tool: time/step
    arguments: { frames: 1 }
  - tool: input/mouse
    arguments: { text: "Click to begin" }
  - tool: input/mouse
    arguments: { text: "Milk", to: { x: 115, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Butter", to: { x: 115, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Rice", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Flour", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Apples", to: { x: 495, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Pears", to: { x: 495, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Soap", to: { x: 685, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Bleach", to: { x: 685, y: 165 } }
  - tool: time/step
    arguments: { frames: 1 }
  - tool: input/mouse
    arguments: { text: "Cheese", to: { x: 115, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Ham", to: { x: 115, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Yoghurt", to: { x: 115, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Pasta", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Sugar", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Tea", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Bananas", to: { x: 495, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Sponges", to: { x: 685, y: 165 } }
  - tool: time/step
    arguments: { frames: 1 }
  - tool: input/mouse
    arguments: { text: "Cream", to: { x: 115, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Oats", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Salt", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Oranges", to: { x: 495, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Plums", to: { x: 495, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Grapes", to: { x: 495, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Polish", to: { x: 685, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Gloves", to: { x: 685, y: 165 } }
  - tool: time/step
    arguments: { frames: 1 }
  - tool: input/mouse
    arguments: { text: "Bacon", to: { x: 115, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Fish", to: { x: 115, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Lentils", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Coffee", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Crackers", to: { x: 305, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Peaches", to: { x: 495, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Mango", to: { x: 495, y: 165 } }
  - tool: input/mouse
    arguments: { text: "Dusters", to: { x: 685, y: 165 } }
  - tool: time/step
    arguments: { frames: 1 }
  - tool: input/mouse
    arguments: { text: "Trifle", to: { x: 115, y: 165 } }
  - tool: time/step
    arguments: { frames: 1 }
