name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run check:imports
      - run: npm run check:generated
      - run: npm run demo
      - run: npm test

  # With the real game servers, which come from Debian's packages.
  interop:
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      # Games outlive their parent, so something has to reap them.
      options: --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
