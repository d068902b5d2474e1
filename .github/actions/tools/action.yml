name: Install the build tools
description: The oldest Rust and Node.js that the project supports

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        source scripts/lib/common.sh
        version=$(workspace_field rust-version)
        rustup toolchain install "$version" --profile minimal --component clippy,rustfmt --no-self-update
        rustup default "$version"
    - uses: actions/setup-node@v6
      with:
        node-version: 20
