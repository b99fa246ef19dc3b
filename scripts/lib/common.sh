# shellcheck shell=bash
# What every script needs. Messages go to stderr, since stdout belongs to the program.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")

# With paths relative to the checkout, every build folder and every clone shares one cache.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

say() {
  printf '%s\n' "$@" >&2
}

fail() {
  say "$@"
  exit 1
}

# Prints the comment that opens the running script.
usage() {
  sed -n '2,/^[^#]/s/^# \?//p' "$0"
}

usage_error() {
  say "Cannot make sense of '$1'." "$(usage)"
  exit 2
}

# A compiler for each core, or fewer where that would leave one less than 1.5 GiB.
job_count() {
  local kib limit jobs
  kib=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo)
  if read -r limit 2>/dev/null </sys/fs/cgroup/memory.max && [[ $limit != max ]] && ((limit / 1024 < kib)); then
    kib=$((limit / 1024))
  fi
  jobs=$(env -u OMP_NUM_THREADS nproc)
  jobs=$((kib / 1572864 < jobs ? kib / 1572864 : jobs))
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((jobs > 0 ? jobs : 1))}"
}
