name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ".[test]"
      - run: python -m pytest --numprocesses logical

  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", compiler: gcc }
          - { python: "3.12", compiler: gcc }
          - { python: "3.13", compiler: clang }
          - { python: "3.14", compiler: gcc }
          - { python: "3.14t", compiler: clang }
          - { python: "3.15", compiler: gcc }
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        id: tested
        with:
          python-version: ${{ matrix.python }}
          update-environment: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install --upgrade pip && python -m pip install --group dev
      - run: bash .ci/pythons "${{ steps.tested.outputs.python-path }}:${{ matrix.compiler }}"

  lowest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: bash .ci/lowest

  everything:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
      - run: bash .ci/run
