# Installs conda-forge's actionlint, outside the checkout, and exports where it is.
# shellcheck shell=bash
export TANDEM_ACTIONLINT=${TANDEM_ACTIONLINT:-${XDG_CACHE_HOME:-$HOME/.cache}/tandem/actionlint}

if [[ -x $TANDEM_ACTIONLINT/bin/actionlint ]]; then
  :
elif command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$TANDEM_ACTIONLINT" --override-channels --channel conda-forge actionlint=1.7.12
else
  echo "Install micromamba, or put actionlint in $TANDEM_ACTIONLINT/bin." >&2
fi
