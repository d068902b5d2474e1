# Tests each change and builds its archives. A tag such as v0.1.0 also drafts a release that holds them.
name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, script: .ci/run }
          - { os: ubuntu-24.04, script: scripts/try-installs }
          - { os: ubuntu-24.04, script: scripts/try-browsers }
          - { os: ubuntu-24.04, script: scripts/try-platforms }
          - { os: macos-15, script: scripts/test }
          - { os: windows-2025, script: scripts/test }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - name: Install actionlint
        if: matrix.script == '.ci/run'
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >>"$GITHUB_PATH"
      # The image has Firefox and its driver.
      - name: Install WebKit
        if: matrix.script == 'scripts/try-browsers'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq webkit2gtk-driver xvfb
      - name: Install the emulators
        if: matrix.script == 'scripts/try-platforms'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq qemu-user libc6-arm64-cross wine wine64 gcc-mingw-w64-x86-64
      - run: ${{ matrix.script }}

  archive:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - name: Make the archive, and play a turn with it
        run: |
          archive=$(scripts/release)
          scripts/try-archive "$archive"
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.os }}
          path: target/dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, archive]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          merge-multiple: true
      # No file matches a tag that is not the program's version, so that fails.
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag avalanche-chess-"${GITHUB_REF_NAME#v}"-*
