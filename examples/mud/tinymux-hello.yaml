# yaml-language-server: $schema=../../schemas/scenario.schema.json
# Needs a game "tinymux" with a fresh database, and MUD_PASSWORD in the environment.
name: a new character can speak
game: tinymux
steps:
  - tool: mud/read
    expect: contains(text, 'Welcome to TinyMUX')
  - tool: mud/send
    arguments: { command: "create Quill ${env.MUD_PASSWORD}", secret: true }
    expect: contains(text, 'Limbo')
  - tool: mud/send
    arguments: { command: say hello there }
    expect: contains(text, 'You say, "hello there"')
