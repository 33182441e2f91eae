# shellcheck shell=bash
# Shared by the CI scripts.

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/setup.sh"
cd "$root" || exit

jobs=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs CTEST_PARALLEL_LEVEL=$jobs CTEST_OUTPUT_ON_FAILURE=1

need_packages "${build_packages[@]}" ccache git xxd pkg-config shellcheck python3-dev python3-venv \
  clang-16 clang-format-16 clang-tidy-16 libclang-rt-16-dev chromium

# The Python package compiles the same sources as the release build does, and calls the compiler g++.
export CXX=g++ CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root

if [[ -z ${OPGATE_CORPUS:-} && -d $root/../shared/corpus ]]; then
  OPGATE_CORPUS=$(cd "$root/../shared/corpus" && pwd)
  export OPGATE_CORPUS
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }
