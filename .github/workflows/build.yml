name: Build

on:
  push:
  pull_request:
  workflow_dispatch:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.11" } # A bundle needs a system as new as its builder's.
          - { os: windows-latest, python: "3.12" }
          - { os: macos-latest, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: >-
          sudo python3 -B -c "import sys; sys.path.insert(0, 'packaging');
          import bootstrap; bootstrap.install_system_packages()"

      - name: Try the wheel
        run: |
          python -m venv "$RUNNER_TEMP/wheel"
          bin="$RUNNER_TEMP/wheel/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}"
          "$bin/python" -m pip install --prefer-binary .
          "$bin/python" packaging/smoke.py

      - name: Build the bundle, and try it
        run: |
          python packaging/bootstrap.py bundle
          dist/${{ runner.os == 'macOS' && 'SearchLab.app/Contents/MacOS' || 'SearchLab' }}/searchlab-check

      - uses: actions/upload-artifact@v4
        with:
          name: SearchLab-${{ matrix.os }}
          path: dist/SearchLab-*

      - name: Run the tests
        run: python packaging/bootstrap.py test

  attach:
    name: Attach the bundles to the release
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: bundles
          merge-multiple: true
      - run: gh release upload "$TAG" bundles/* --clobber
