# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: objects can be placed, moved and deleted
game: demo
steps:
  - tool: objects/place
    arguments: { kind: steel, x: 40, y: 12 }
    save: placed
  - tool: objects/update
    arguments: { uid: "${placed.uid}", x: 42 }
    expect: { x: 42, y: 12 }
  - tool: objects/list
    arguments: { since: "${placed.revision}" }
    expect:
      - total == `1`
      - objects[0].uid == ${placed.uid}
  - tool: objects/delete
    arguments: { uid: "${placed.uid}" }
  - name: it cannot be deleted twice
    tool: objects/delete
    arguments: { uid: "${placed.uid}" }
    error: true
