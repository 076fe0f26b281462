# Goals for an agent-led playtest of the demo game: see docs/playtests.md.
name: Wayfarers, first level and editor
summary: Check that the first level can be won, and that the editor refuses mistakes cleanly.
goals:
  - id: win-brook
    do: Load the level "brook" and bring the walkers across the water.
    verify: The outcome is "won", with five walkers saved and none dead.
  - id: builders-run-out
    do: Reload the level and hand out the builder skill three times.
    verify: The third attempt is refused, and the message says why.
  - id: edits-are-atomic
    do: Send editor/apply one good edit followed by the deletion of an object that does not exist.
    verify: The call fails, and objects/list shows the same revision as before.
  - id: burial-is-reported
    do: Place steel on top of a walker.
    verify: The game raises a blocking attention item, and play goes on once it is acknowledged.
notes:
  - Time stands still until time/step is called.
  - level/load drops all edits, so use it between goals.
pass_criteria:
  - Every goal passes.
  - The game never crashes or stops answering.
