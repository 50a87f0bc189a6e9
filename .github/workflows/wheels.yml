# Builds and tests every wheel and the sdist, and keeps them as artifacts. It publishes nothing.
name: wheels

# GitHub ignores `paths` for a tag, so every tag is built. Keep the two lists alike.
on:
  push:
    branches: ["**"]
    tags: ["**"]
    paths: [subtangle/_core/**, setup.py, pyproject.toml, MANIFEST.in, .github/workflows/wheels.yml]
  pull_request:
    paths: [subtangle/_core/**, setup.py, pyproject.toml, MANIFEST.in, .github/workflows/wheels.yml]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    # Each runner builds for its own architecture, so every wheel is tested without emulation.
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    # A Linux runner makes 14 wheels. Each takes about three minutes to build and test, and the
    # limit is about twice their sum.
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - uses: pypa/cibuildwheel@v4.4.0
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.runner }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with: { persist-credentials: false }
      - run: pipx run build --sdist
      - run: pipx run twine check --strict dist/*
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error
