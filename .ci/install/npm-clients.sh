# Installs the clients that the server's external tests use, outside the checkout, and exports where they are.
# shellcheck shell=bash
export TANDEM_NPM_CLIENTS=${TANDEM_NPM_CLIENTS:-${XDG_CACHE_HOME:-$HOME/.cache}/tandem/npm-clients}
npm_clients=(@frumu/tandem-client@0.6.4 @modelcontextprotocol/sdk@1.32.3)

for program in npm curl; do
  if ! command -v $program >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $program
  fi
done
if [[ $(cat "$TANDEM_NPM_CLIENTS/installed" 2>/dev/null) != "${npm_clients[*]}" ]]; then
  mkdir -p "$TANDEM_NPM_CLIENTS"
  npm install --prefix "$TANDEM_NPM_CLIENTS" --save-exact --ignore-scripts --no-audit --no-fund "${npm_clients[@]}"
  echo "${npm_clients[*]}" >"$TANDEM_NPM_CLIENTS/installed"
fi
