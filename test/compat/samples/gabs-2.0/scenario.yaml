name: every key
game: colony
profile: dev
launchInputs: { seed: 7, biome: "${env.BIOME}" }
timeout: 120
tags: [smoke, slow]
invariants:
  - tool: games_state
    expect: dead == `0`
steps:
  - name: every key of a call
    tool: colony/build
    gameId: colony
    arguments: { kind: wall, label: "$${literal}" }
    timeout: 5
    select: building
    delta: true
    ignore: [x, y]
    maxBytes: 1000
    images: path
    save: wall
    expect:
      - { kind: wall }
      - hp > `0`
  - tool: colony/demolish
    arguments: { uid: "${wall.uid}" }
    expect: { removed: true }
  - tool: colony/demolish
    arguments: { uid: "${wall.uid}" }
    error: true
  - tool: colony/abandon
    error: blocked_by_policy
  - wait: { gameId: colony, event: colonist/*, until: "mood > `3`", select: name, timeout: 20, cursor: 0 }
  - wait: { tool: colony/summary, arguments: { brief: true }, until: ready }
  - wait: { state: true, until: "day >= `2`" }
  - wait: { log: Saved }
  - wait: { status: connected }
