# First choose "GitHub Actions" as the source, under the repository's Settings > Pages.
name: Publish
on:
  workflow_dispatch:
    inputs:
      solutions:
        description: Include the solutions?
        type: choice
        options: ["yes", "no"]
        default: "yes"
permissions:
  contents: read
concurrency: pages
jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: make book
        env:
          SOLUTIONS: ${{ inputs.solutions }}
          REQUIRE_BROWSER: "1" # fail, rather than publish a book with no Run buttons
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
