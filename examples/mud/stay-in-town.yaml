# yaml-language-server: $schema=../../schemas/scenario.schema.json
# Needs a game "town", set up as in docs/muds.md, whose rooms 1 to 3 are safe.
name: the tester stays in town
game: town
invariants:
  - name: in a town room
    tool: games_state
    expect: contains(`[1, 2, 3]`, Room.Info.num)
steps:
  - tool: mud/send
    arguments: { command: north }
  - tool: mud/send
    arguments: { command: say hello }
    expect: contains(text, 'You say')
  - wait: { event: beacon/Round, timeout: 10 }
  - tool: mud/send
    arguments: { command: south }
