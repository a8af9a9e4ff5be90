# Installs the TypeScript compiler and the packages on whose sources our edges are compared with it, and exports where.
# shellcheck shell=bash
export TANDEM_TYPESCRIPT_SOURCES=${TANDEM_TYPESCRIPT_SOURCES:-${XDG_CACHE_HOME:-$HOME/.cache}/tandem/typescript-sources}
typescript_sources=(typescript@6.0.3 rxjs@7.8.2 @tanstack/query-core@5.90.2)

if ! command -v npm >/dev/null; then
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq npm
fi
if [[ $(cat "$TANDEM_TYPESCRIPT_SOURCES/installed" 2>/dev/null) != "${typescript_sources[*]}" ]]; then
  mkdir -p "$TANDEM_TYPESCRIPT_SOURCES"
  npm install --prefix "$TANDEM_TYPESCRIPT_SOURCES" --save-exact --ignore-scripts --no-audit --no-fund \
    "${typescript_sources[@]}"
  echo "${typescript_sources[*]}" >"$TANDEM_TYPESCRIPT_SOURCES/installed"
fi
