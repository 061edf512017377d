name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # The tests fetch their IRC servers and their browser from Debian's packages.
    container: rust:1.95.0-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
