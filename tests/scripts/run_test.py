"""scripts/run and scripts/build, with the real CMake and Ninja on a stand-in project and a made-up apt."""

import shutil
from pathlib import Path

from sandbox import ROOT, SandboxTest

# The "program" prints its folder, the CUDA compiler it was built with, and its arguments.
PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(StandIn NONE)
configure_file(program.in program @ONLY)
add_custom_command(OUTPUT fluxarium COMMAND cp program fluxarium DEPENDS ${PROJECT_BINARY_DIR}/program)
add_custom_target(everything DEPENDS fluxarium)
"""


class Run(SandboxTest):
    def setUp(self) -> None:
        super().setUp()
        self.link_tools("cmake", "ninja", "uname")
        self.checkout = self.home / "the checkout"
        shutil.copytree(ROOT / "scripts", self.checkout / "scripts")
        (self.checkout / "CMakeLists.txt").write_text(PROJECT)
        self.program("the checkout/program.in", 'printf "%s\\n" "$PWD" "@CMAKE_CUDA_COMPILER@" "$@"; exit 7')
        self.program("bin/id", "echo 0")
        self.program("bin/dpkg-query", 'cat "$HOME/installed"')
        self.program(
            "bin/apt-get",
            'echo progress; [ "$1" = update ] || for word; do echo "installed $word"; done >>"$HOME/installed"',
        )
        self.installed = self.home / "installed"
        self.installed.write_text("installed cmake\nconfig-files ffmpeg\ninstalled pkgconf pkg-config (= 1.8)\n")

    @property
    def script(self) -> Path:
        return self.checkout / "scripts/run"

    def test_stdout_status_arguments_and_folder_are_the_programs(self) -> None:
        result = self.execute(self.script, "run", "a scene.toml")
        self.assertEqual(result.returncode, 7, result.stderr)
        self.assertEqual(result.stdout.splitlines(), [str(self.home), "", "run", "a scene.toml"])

    def test_it_names_and_installs_only_the_missing_build_packages(self) -> None:
        announcement = self.execute(self.script).stderr.splitlines()[0].split()
        self.assertEqual(announcement[0], "Installing:")
        self.assertLessEqual({"ffmpeg", "qt6-base-dev"}, set(announcement))
        self.assertFalse({"cmake", "pkg-config", "libgtest-dev", "xvfb"} & set(announcement))
        self.assertIn("installed qt6-base-dev\n", self.installed.read_text())
        self.assertRegex((self.checkout / "build/CMakeCache.txt").read_text(), r"FLUXARIUM_TESTS:\w+=OFF")

    def test_an_ordinary_user_needs_sudo_or_is_given_the_command(self) -> None:
        self.program("bin/id", "echo 1000")
        result = self.execute(self.script)
        self.assertEqual(result.returncode, 1)
        self.assertIn("apt-get install g++", result.stderr)
        self.program("bin/sudo", 'echo "sudo ran $1"; exec "$@"')
        self.assertRegex(self.execute(self.script).stderr, "(?s)Installing with sudo: g.*sudo ran apt-get")

    def test_it_is_quiet_when_nothing_changed(self) -> None:
        self.assertIn("CPU only", self.execute(self.script).stderr)
        self.assertEqual(self.execute(self.script).stderr, "")

    def test_an_unused_gpu_is_mentioned_every_time_until_a_compiler_fits(self) -> None:
        self.gpu("535.1", "8.6")
        self.nvcc("13.0")
        for _ in range(2):
            self.assertIn("micromamba", self.execute(self.script).stderr)
        advised = self.nvcc("12.9", ".local/share/fluxarium/cuda12/bin/nvcc")
        self.assertEqual(self.execute(self.script).stdout.splitlines()[1], str(advised))
        self.assertEqual(self.execute(self.script).stderr, "")
        self.assertEqual(self.execute(self.script, FLUXARIUM_CUDA="OFF").stdout.splitlines()[1], "")

    def test_demanding_cuda_with_no_compiler_stops_it(self) -> None:
        result = self.execute(self.script, FLUXARIUM_CUDA="ON")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("FLUXARIUM_CUDA=ON", result.stderr)

    def test_a_failed_build_does_not_start_the_old_program(self) -> None:
        self.assertEqual(self.execute(self.script).returncode, 7)
        (self.checkout / "CMakeLists.txt").write_text(PROJECT.replace("cp program", "cp missing"))
        result = self.execute(self.script)
        self.assertEqual((result.returncode, result.stdout), (1, ""))

    def test_a_checkout_can_be_moved(self) -> None:
        self.execute(self.script)
        self.checkout = self.checkout.rename(self.home / "elsewhere")
        result = self.execute(self.script)
        self.assertEqual(result.returncode, 7, result.stderr)
