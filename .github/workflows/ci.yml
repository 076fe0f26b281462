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
        node: [24]
        # The oldest Node that the package admits.
        include: [{ os: ubuntu-latest, node: 20 }]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run check:imports
      - run: npm run check:generated
      - run: npm run demo
      - run: npm test
      # The runner has MinGW's gcc, which builds the test games.
      - run: npm run test:windows
        if: runner.os == 'Windows'

  # With real game servers and Wine from Debian, and Node for Windows from conda-forge.
  interop:
    runs-on: ubuntu-latest
    container:
      image: node:24-bookworm
      # Games outlive their parent, so something has to reap them.
      # The AI clients run under `unshare`, which Docker allows only in a privileged container.
      options: --init --privileged
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
