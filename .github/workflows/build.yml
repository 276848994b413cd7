name: Build and test

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    # The packages need a C library as new as the builder's, so this is the oldest system that they are for.
    runs-on: ubuntu-22.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: astral-sh/setup-uv@v7
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: oddsmith-linux
          path: |
            dist/*.deb
            dist/*.tar.gz
          if-no-files-found: error

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: windows
            runner: windows-latest
            programs: dist/oddsmith
            archive: dist/*.zip
          - system: macos
            runner: macos-latest
            programs: dist/Oddsmith.app/Contents/MacOS
            archive: dist/*.tar.gz
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: astral-sh/setup-uv@v7
      - run: uv sync --locked --group package
      - run: uv run --group package python packaging/build.py
      - run: uv run python packaging/smoke.py ${{ matrix.programs }}
      - uses: actions/upload-artifact@v4
        with:
          name: oddsmith-${{ matrix.system }}
          path: ${{ matrix.archive }}
          if-no-files-found: error
      - name: Show Qt's offscreen platform where the fonts are
        if: matrix.system == 'windows'
        shell: bash
        run: echo "QT_QPA_FONTDIR=$SYSTEMROOT/Fonts" >> "$GITHUB_ENV"
      - run: uv run pytest -n auto
