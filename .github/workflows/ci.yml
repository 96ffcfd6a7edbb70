name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.stage }}
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        stage: [lint, test, web]
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run setup
      - run: .ci/run ${{ matrix.stage }}
