# yaml-language-server: $schema=../../schemas/scenario.schema.json
# Needs a game "mrrescue": on Debian, install the package and run `gabs init /usr/share/games/mrrescue/mrrescue.love`.
name: Mr. Rescue is played from its menu into a level
game: mrrescue
seed: 1
frozen: true
steps:
  - name: skip the splash screen
    tool: input/key
    arguments: { key: Enter }
  - tool: screen/text
    expect: contains(items[].text, 'START GAME')
  - tool: input/key
    arguments: { key: Enter }
  - tool: screen/text
    expect: contains(items[].text, 'PLEASE SELECT')
  - tool: input/key
    arguments: { key: Enter }
  - name: wait for the countdown
    tool: time/step
    arguments: { frames: 600, until: "ingame_state == INGAME_ACTIVE" }
    timeout: 120
    expect: { matched: true }
  - tool: input/key
    arguments: { key: ArrowRight, frames: 30 }
  - tool: script/eval
    arguments: { code: "player.x - map:getStart()" }
    expect: value > `10`
  - tool: screen/capture
    expect: { width: 768, height: 600 }
