# Publishes the site to GitHub Pages. See docs/site.md.
name: Site

on:
  workflow_run:
    workflows: [CI]
    branches: [main]
    types: [completed]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

defaults:
  run:
    shell: bash

jobs:
  build:
    # Only what was pushed here, and has passed: a pull request's branch can be called main too.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      github.event.workflow_run.event == 'push' && github.event.workflow_run.conclusion == 'success'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.workflow_run.head_sha || github.sha }}
          persist-credentials: false
      - id: pages
        uses: actions/configure-pages@v5
      - uses: ./.github/actions/tools
      - run: cargo run --release --locked --no-default-features -- endings build --dir target/endings
      - run: scripts/site target/site/public --url "$SITE_URL" --club "$CLUB_URL" --endings target/endings
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
          CLUB_URL: ${{ vars.CLUB_URL }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site/public

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
