# A tag such as v0.1.0 makes a draft release with the programs for each system, and pushes the images.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Once for all systems: they then serve the same files, and Apple's clang cannot make WebAssembly.
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Rust and clang
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
          rustup toolchain install --profile minimal --no-self-update --target wasm32-unknown-unknown "$version"
          rustup default "$version"
          sudo apt-get update -qq
          sudo apt-get install -qq -y clang
      - run: scripts/build-web && scripts/build-mods
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: |
            client/web/dist
            mods/dist
          if-no-files-found: error

  build:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        include:
          # The container's glibc, 2.35, is the oldest that the programs will run on.
          - { runner: ubuntu-latest, system: linux-x86_64, container: "buildpack-deps:jammy" }
          - { runner: macos-latest, system: macos-aarch64 }
          - { runner: windows-latest, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - name: Install rustup
        if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: grep -q "^version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
          rustup toolchain install --profile minimal --no-self-update "$version"
          rustup default "$version"
      # For the licences of the page's packages.
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: page
      - name: Build and pack
        run: PREBUILT_PAGE=1 scripts/release dist
      - name: Play a few seconds
        run: target/release/myriad-loadtest --local --players 2 --spectators 1 --duration 5s
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          path: dist
          merge-multiple: true
      - name: Push the images
        run: |
          tar xzf dist/*-linux-x86_64.tar.gz --strip-components 1
          image="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/myriad-server:${GITHUB_REF_NAME#v}"
          hub="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/myriad-hub:${GITHUB_REF_NAME#v}"
          ENGINE=docker deploy/build-image "$image" ./myriad-server
          ENGINE=docker deploy/build-image --hub "$hub" ./myriad-hub
          docker run --rm "$image" --version
          docker run --rm "$hub" --version
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          docker push "$image"
          docker push "$hub"
      - name: Draft the release
        run: |
          cd dist
          sha256sum myriad-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
