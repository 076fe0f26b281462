# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: the bridge holds
game: demo
tags: [smoke]
invariants:
  - tool: games_state
    expect: dead == `0`
steps:
  - tool: skill/apply
    arguments: { skill: builder, walker: 0 }
    expect: { applied: true }
  - tool: time/step
    arguments: { ticks: 20 }
  - name: the walkers are crossing
    tool: screen/capture
  - tool: time/step
    arguments: { ticks: 100 }
    expect: { outcome: won }
  - wait: { event: level/ended, until: "saved == `5`" }
