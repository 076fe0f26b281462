# yaml-language-server: $schema=../../../schemas/scenario.schema.json
# Register the game first: gabs init examples/web --id star-basket
name: A star can be caught
game: star-basket
seed: 1
frozen: true
steps:
  - tool: input/mouse
    arguments: { text: Play }
  - name: go to the left edge, and from there to the star
    tool: input/key
    arguments: { key: ArrowLeft, frames: 40 }
  - tool: input/sequence
    arguments:
      inputs: [{ key: ArrowRight, frames: 80 }]
      until: basket.x >= star.x
  - tool: time/step
    arguments: { frames: 120, until: score > 0 }
  - tool: screen/text
    expect: "items[0].text == 'Stars: 1'"
