# yaml-language-server: $schema=../../schemas/scenario.schema.json
# Needs a game "luanti", set up as in mods/luanti/README.md, with air at these positions.
name: a floor can be built
game: luanti
steps:
  - tool: area/set
    arguments: { from: { x: 0, y: 100, z: 0 }, to: { x: 3, y: 100, z: 3 }, name: "default:stone" }
  - wait: { event: area/changed, until: "changed == `16`" }
  - tool: node/get
    arguments: { x: 2, y: 100, z: 2 }
    expect: { name: "default:stone" }
  - tool: games_state
    expect: building.nodesChanged == `16`
  - name: leave the world as it was
    tool: area/set
    arguments: { from: { x: 0, y: 100, z: 0 }, to: { x: 3, y: 100, z: 3 }, name: air }
