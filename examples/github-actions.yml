# Playtests in three shards. Copy this to .github/workflows/playtests.yml in your game's repository.
# It expects these there:
#   tools/gabs-2.1.0.tgz    made by `npm pack` in a clone of GABS
#   playtests/config.json   your game, with paths relative to the repository's root
#   playtests/scenarios/    at least one scenario per shard, since an empty shard is an error
name: Playtests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  playtest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm install -g ./tools/gabs-2.1.0.tgz

      # Build or install your game and its mod here.

      - run: >-
          gabs test playtests/scenarios --configDir playtests
          --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --junit reports/junit.xml --report reports/report.html --trace reports/traces
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: playtest-reports-${{ matrix.shard }}
          path: reports
