# Sourced by the scripts that build projects outside the checkout, in the scratch folder $work.
# shellcheck shell=bash
home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=../bin/find-java
source "$home/bin/find-java"
javas=("$(readlink -f "$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java")")" "$(find_java)")
export MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "Error: $*" >&2
  exit 1
}

# Makes a local repository that is empty of our artifacts, and borrows everyone else's from the user's.
new_cache() {
  local users=$HOME/.m2/repository group
  mkdir -p "$1/dev"
  for group in "$users"/* "$users"/dev/*; do
    group=${group#"$users"/}
    [[ ! -d $users/$group || $group == dev || $group == dev/tandem ]] || ln -s "$users/$group" "$1/$group"
  done
}

maven() {
  local cache=$1 project=$2
  shift 2
  [[ -d $cache ]] || new_cache "$cache"
  mvn --batch-mode --no-transfer-progress -Dmaven.repo.local="$cache" --file "$project/pom.xml" "$@" \
    >"$work/maven.log" 2>&1 || fail "Maven failed in $project:"$'\n'"$(tail -n 60 "$work/maven.log")"
}

# add_repository POM FOLDER
add_repository() {
  sed -i.old "s|</project>|<repositories><repository><id>folder</id><url>file://$2</url></repository></repositories>&|" "$1"
}
