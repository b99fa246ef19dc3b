# shellcheck shell=bash
# The Debian 12 packages that each task needs. Source common.sh first.

install_build_packages() {
  install_packages g++ cmake ninja-build ccache pkg-config \
    qt6-base-dev libqt6opengl6-dev qt6-charts-dev qt6-svg-dev qt6-qpa-plugins \
    libepoxy-dev libglm-dev libtomlplusplus-dev libcli11-dev libfmt-dev nlohmann-json3-dev libharminv-dev \
    libassimp-dev libhdf5-dev libmuparser-dev liboctomap-dev libopm-common-dev libpng-dev libjpeg-dev libssl-dev \
    libgl1-mesa-dri libegl1 libegl-mesa0 fonts-dejavu-core ffmpeg "$@"
}

install_test_packages() {
  install_build_packages libgtest-dev libgmock-dev xvfb xauth python3 python3-h5py python3-scikit-rf octomap-tools \
    libopm-common-bin openmpi-bin locales desktop-file-utils shared-mime-info "$@"
}

install_lint_packages() {
  install_test_packages git clang-format clang-tidy-22 shellcheck python3-venv ca-certificates
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This system has no apt-get. Carrying on, in the hope that it has the like of: $*"
    return
  fi
  local installed package missing=() as_root=()
  # Virtual names count, as pkgconf provides pkg-config.
  installed=" $(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides}\n' |
    sed -n 's/^installed //p' | tr ',\n' '  ') "
  for package in "$@"; do
    [[ $installed == *" $package "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local by_hand="  apt-get update && apt-get install ${missing[*]}"
  if [[ $(id -u) != 0 ]]; then
    command -v sudo >/dev/null || fail "Packages are missing and there is no sudo. As root, run:" "$by_hand"
    as_root=(sudo)
  fi
  say "Installing${as_root[*]:+ with sudo}: ${missing[*]}"
  # One unreachable repository fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || say "Could not update the package lists; trying the old ones."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -q --no-install-recommends "${missing[@]}" >&2 </dev/null ||
    fail "Could not install the packages. As root, run:" "$by_hand"
}
