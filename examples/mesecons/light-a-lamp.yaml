# yaml-language-server: $schema=../../schemas/scenario.schema.json
# Needs a game "mesecons": on Debian, install minetest-mod-mesecons and run
# `gabs init /usr/share/games/minetest/mods/mesecons`.
name: a switch lights a lamp through a wire
game: mesecons
steps:
  - tool: area/set
    arguments: { from: { x: 0, y: 1, z: 0 }, to: { x: 3, y: 1, z: 0 }, name: air }
  - tool: area/set
    arguments: { from: { x: 0, y: 0, z: 0 }, to: { x: 3, y: 0, z: 0 }, name: "default:stone" }
  - tool: player/place
    arguments: { x: 0, y: 1, z: 0, item: "mesecons_switch:mesecon_switch_off" }
  - tool: player/place
    arguments: { x: 1, y: 1, z: 0, item: "mesecons:wire_00000000_off" }
  - tool: player/place
    arguments: { x: 2, y: 1, z: 0, item: "mesecons_lamp:lamp_off" }
    expect: { name: "mesecons_lamp:lamp_off" }
  - name: flip the switch
    tool: player/use
    arguments: { x: 0, y: 1, z: 0 }
    expect: { name: "mesecons_switch:mesecon_switch_on" }
  - wait:
      tool: node/get
      arguments: { x: 2, y: 1, z: 0 }
      until: name == 'mesecons_lamp:lamp_on'
      timeout: 30
