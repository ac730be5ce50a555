# Linux runs every check. Windows and macOS run the Rust tests that need no virtual display.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Let the network tests make their namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/check
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: |
            client/web/dist
            mods/dist

  others:
    # It takes the page and the mods from there, since Apple's clang cannot make WebAssembly.
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: page
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
          rustup toolchain install --profile minimal --no-self-update "$version"
          rustup default "$version"
      - run: cargo build --workspace --locked --bins
      - run: cargo test --workspace --locked --no-fail-fast --exclude myriad
