# Installs the coding CLIs that the external tests drive, outside the checkout, and exports where they are.
# shellcheck shell=bash
export TANDEM_CODING_CLIS=${TANDEM_CODING_CLIS:-${XDG_CACHE_HOME:-$HOME/.cache}/tandem/coding-clis}
coding_clis=(@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 opencode-ai@1.19.5)

if [[ $(cat "$TANDEM_CODING_CLIS/installed" 2>/dev/null) != "${coding_clis[*]}" ]]; then
  if ! command -v npm >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq npm
  fi
  mkdir -p "$TANDEM_CODING_CLIS"
  npm install --prefix "$TANDEM_CODING_CLIS" --save-exact --no-audit --no-fund "${coding_clis[@]}"
  echo "${coding_clis[*]}" >"$TANDEM_CODING_CLIS/installed"
fi

# OpenCode 2 has a folder of its own, since its command has the same name as version 1's.
opencode2=@opencode/cli@2.2.5
if [[ $(cat "$TANDEM_CODING_CLIS/opencode2/installed" 2>/dev/null) != "$opencode2" ]]; then
  mkdir -p "$TANDEM_CODING_CLIS/opencode2"
  npm install --prefix "$TANDEM_CODING_CLIS/opencode2" --save-exact --no-audit --no-fund "$opencode2"
  echo "$opencode2" >"$TANDEM_CODING_CLIS/opencode2/installed"
fi
