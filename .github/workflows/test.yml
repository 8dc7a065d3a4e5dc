name: Test and build
on:
  push:
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * 1"
permissions:
  contents: read
jobs:
  book:
    runs-on: ubuntu-24.04
    # Debian 12, since the tests install its browsers. Ubuntu has no firefox-esr.
    container:
      image: node:22-bookworm
      options: --init --shm-size=2g
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
      - run: make book
      - uses: actions/upload-artifact@v6
        with:
          name: book
          path: _build/html
          include-hidden-files: true # .nojekyll
  every-cell:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    container:
      image: node:22-bookworm
      options: --init --shm-size=2g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run every-cell
