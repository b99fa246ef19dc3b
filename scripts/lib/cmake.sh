# shellcheck shell=bash
# Configures and builds, saying nothing when there is nothing to do. Source common.sh first.
# shellcheck disable=SC2154 # common.sh sets root.

# cached FOLDER KEY
cached() {
  sed -n "s/^$2:[A-Z]*=//p" "$1/CMakeCache.txt" 2>/dev/null || true
}

# is_configured FOLDER KEY=VALUE...
is_configured() {
  local folder=$1 setting
  shift
  [[ -f $folder/build.ninja && ! -e $folder/configure-failed ]] || return 1
  for setting in CMAKE_HOME_DIRECTORY="$root" "$@"; do
    [[ $(cached "$folder" "${setting%%=*}") == "${setting#*=}" ]] || return 1
  done
}

# configure FOLDER KEY=VALUE... Settings that are not named keep their values.
configure() {
  local folder=$1
  shift
  local settings=("$@" ${FLUXARIUM_WERROR:+"FLUXARIUM_WERROR=$FLUXARIUM_WERROR"})
  is_configured "$folder" "${settings[@]}" && return
  # CMake cannot carry a cache over to another place or generator, and a failed run leaves one half-written.
  is_configured "$folder" CMAKE_GENERATOR=Ninja || forget_configuration "$folder"
  mkdir -p "$folder"
  touch "$folder/configure-failed"
  cmake -S "$root" -B "$folder" -G Ninja --log-level=NOTICE "${settings[@]/#/-D}" >&2
  rm "$folder/configure-failed"
}

forget_configuration() {
  rm -rf "$1/CMakeCache.txt" "$1/CMakeFiles" "$1/build.ninja"
}

# configure_main_build KEY=VALUE...
configure_main_build() {
  configure_with_cuda "$root/build" "$@"
}

# configure_with_cuda FOLDER KEY=VALUE... Takes the CUDA compiler that now fits the machine, if any does.
configure_with_cuda() {
  local folder=$1 mode=${FLUXARIUM_CUDA:-AUTO} cuda=(FLUXARIUM_CUDA=OFF) status=0 choice notes
  shift
  case $mode in
    OFF) notes="Building for the CPU only, since FLUXARIUM_CUDA=OFF." ;;
    ON | AUTO)
      mkdir -p "$folder"
      notes=$("$root/scripts/find-nvcc" 2>&1 >"$folder/nvcc-choice") || status=$?
      if ((status == 0)); then
        mapfile -t choice <"$folder/nvcc-choice"
        cuda=(FLUXARIUM_CUDA=ON CMAKE_CUDA_COMPILER="${choice[0]}" CMAKE_CUDA_ARCHITECTURES="${choice[1]}")
      elif [[ $mode == ON ]]; then
        fail "$notes" "Stopping instead, since FLUXARIUM_CUDA=ON."
      fi
      ;;
    *) fail "FLUXARIUM_CUDA is '$mode', but must be AUTO, ON or OFF." ;;
  esac

  if ! is_configured "$folder" "${cuda[@]}"; then
    [[ -z $notes ]] || say "$notes"
    forget_configuration "$folder"
  elif ((status == 4)); then
    say "$notes" # A GPU going unused is worth repeating.
  fi
  # Only a folder that was asked for tests needs their packages.
  is_configured "$folder" || set -- FLUXARIUM_TESTS=OFF "$@"
  configure "$folder" "${cuda[@]}" "$@"
}

# sum_precompiled FOLDER
# A precompiled header has other bytes in each folder, so ccache would share nothing that uses one. It goes by these
# sums instead, of the header's text and of the versions of the packages that it reads.
sum_precompiled() {
  local versions header
  versions=$(dpkg-query --show 'libc6-dev' 'libstdc++*-dev' 'lib'{fmt,glm,gtest,gmock}'-dev' 'qt6-base-dev' 2>/dev/null) ||
    [[ $versions ]] || return 1
  while IFS= read -r header; do
    printf '%s\n' "$versions" "$(<"$header")" >"$header.gch.sum"
  done < <(grep -o '^build [^:]*cmake_pch.hxx.gch' "$1/build.ninja" | while read -r _ gch; do echo "$1/${gch%.gch}"; done)
}

# build FOLDER [TARGET...]
build() {
  local folder=$1
  shift
  local summed=()
  ! sum_precompiled "$folder" || summed=(CCACHE_PCH_EXTSUM=1)
  env "${summed[@]}" ninja -C "$folder" -j "$(job_count)" "$@" </dev/null |
    sed --unbuffered -E '/^ninja: (Entering directory|no work to do)|Re-checking globbed directories/d' >&2
}
