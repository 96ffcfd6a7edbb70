#!/usr/bin/env bash
# Builds the page as one file. Needs Node.js, and `rustup target add wasm32-unknown-unknown`.
# Usage: web/build.sh [FILE], where FILE is docs/index.html by default.
set -euo pipefail
web=$(cd "$(dirname "$0")" && pwd)
page=${1:-$web/../docs/index.html}
target=${CARGO_TARGET_DIR:-$web/../target}
[ -d "$web/node_modules" ] || npm --prefix "$web" ci

# Panic messages name source files, and must not reveal the directories of whoever built the page.
cargo fetch --locked --manifest-path "$web/Cargo.toml"
flags=("--remap-path-prefix=$(dirname "$web")=pots" "--remap-path-prefix=$(rustc --print sysroot)=rust")
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    flags+=("--remap-path-prefix=$registry=crates")
done
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") cargo build --locked \
    --manifest-path "$web/Cargo.toml" -p pots-web --profile page --target wasm32-unknown-unknown

node "$web/assemble.js" "$target/wasm32-unknown-unknown/page/pots_web.wasm" "$page"
