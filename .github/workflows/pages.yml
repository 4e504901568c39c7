name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # As root on Debian, the test command installs Chromium, Firefox and WebKit by itself.
    container:
      image: python:3.11-bookworm
      options: --shm-size=2g
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      # Firefox refuses to run as root in another user's home.
      - run: HOME=/root python3 run.py test
      - run: HOME=/root python3 run.py build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
