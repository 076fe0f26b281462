name: every key that 2.1 adds
game: colony
skip: waits for the new map
fixture: saves/day-two
seed: 7
frozen: true
failOnErrors: false
invariants:
  - tool: games_events
    expect: "!events[?channel == 'colonist/died']"
steps:
  - tool: colony/build
    arguments: { kind: wall }
    mayFail: true
  - sleep: 0.5
  - tool: screen/capture
    snapshot:
      name: first-wall
      maxDiffRatio: 0.01
      mask:
        - { x: 0, y: 0, width: 120, height: 20 }
teardown:
  - tool: colony/abandon
