---
name: CI
"on":
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: 17 4 * * 1

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  make:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, compat-oldest, compat-newest, sanity, galaxy-importer]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The lab unpacks Debian packages, which needs current lists.
      - run: sudo apt-get update
      - run: make ${{ matrix.target }}

  # The same tests as root, where the real nodes run too, and a skip is a failure.
  root:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      image: python:3.11-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - run: make test-all PYTEST_ARGS="--fail-on-skip -m slow"
