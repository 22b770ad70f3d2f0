name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, node: 20 }
          - { os: ubuntu-24.04, node: 24 }
          - { os: macos-15, node: 22 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: bin/test

  # Windows has no Redis, no shell scripts to stand in for ffmpeg, and no signals, so vitest.windows.config.ts leaves
  # out the files that need those. The image has Chrome and Firefox.
  windows:
    runs-on: windows-2025
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: choco install ffmpeg --yes --no-progress
      - name: Install pdftoppm
        shell: pwsh
        run: |
          & "$env:CONDA/Scripts/conda.exe" create --yes --quiet --prefix "$env:RUNNER_TEMP/poppler" --override-channels --channel conda-forge poppler
          Add-Content $env:GITHUB_PATH "$env:RUNNER_TEMP/poppler/Library/bin"
      - run: npm ci
      - run: npm run test:windows
