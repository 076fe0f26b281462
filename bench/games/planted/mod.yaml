game: planted
invariants:
  - tool: games_state
    expect: gold >= `0`
steps:
  - tool: games_state
