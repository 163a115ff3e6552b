name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npx playwright install --with-deps chromium
      # Ubuntu keeps Chromium's sandbox from making the namespaces that it needs.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results
          path: test-results

  installers:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run package -- --config.extraMetadata.homepage=${{ github.server_url }}/${{ github.repository }}
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: coppice-${{ matrix.os }}
          path: release/Coppice-*
