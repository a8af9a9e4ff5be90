# Installs Debian's bubblewrap, which the sandbox's tests find on the PATH.
# shellcheck shell=bash
if ! command -v bwrap >/dev/null; then
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends bubblewrap
fi
