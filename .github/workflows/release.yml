# Builds and tests the wheels and the archives. It publishes nothing: they are the run's artifacts.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner:
          - ubuntu-24.04
          - ubuntu-24.04-arm
          - windows-2025
          - windows-11-arm
          - macos-15-intel
          - macos-15
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: microsoft
          java-version: "21"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: dtolnay/rust-toolchain@stable
      - name: Test the library
        run: cargo test --locked --lib
      - name: Test the programs
        if: runner.os == 'Linux'
        run: make test
      - name: Build the wheel and the archive
        run: python packaging/dist.py
      - name: Install both, and grade with each
        run: python packaging/try_dist.py
      - uses: actions/upload-artifact@v4
        with:
          name: algofilters-${{ matrix.runner }}
          path: target/dist/*
          if-no-files-found: error
