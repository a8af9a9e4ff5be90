# Installs Debian's PostgreSQL. The external tests start a server of their own from its programs.
# shellcheck shell=bash
if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends postgresql
fi
