# shellcheck shell=bash
# Where and how tests run. Source common.sh first.
# shellcheck disable=SC2034,SC2154 # Scripts read compute_tests; common.sh sets root.

FLUXARIUM_REFERENCE_DATA=$(realpath -m "${FLUXARIUM_REFERENCE_DATA:-$root/../shared/reference}")
export FLUXARIUM_REFERENCE_DATA
# Tests run side by side, and OpenMP threads that spin while they wait would starve each other.
export OMP_WAIT_POLICY=passive

compute_tests=(device_tests scene_tests io_tests run_tests saved_tests solvers_tests fdtd_tests sph_tests scan_tests sweep_tests parser_tests
  mapping_{map,search,input,room,files,view,solver}_tests
  reservoir_{grid,fluid,deck,linear,flow,results,view,examples,solver}_tests)

# Runs a command on an X server of its own, clear of the desktop's display, scaling and theme.
on_own_display() {
  env -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM -u QT_QPA_PLATFORMTHEME -u QT_SCALE_FACTOR -u QT_SCREEN_SCALE_FACTORS \
    xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24 -noreset' "$@"
}

# run_ctest FOLDER [CTEST_OPTION...]
run_ctest() {
  on_own_display ctest --test-dir "$@" --parallel "$(job_count)" --output-on-failure --no-tests=error
}
