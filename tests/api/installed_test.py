"""What `cmake --install` leaves: the library, with an outside project built against it, and the desktop's files."""

import math
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path


def run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class InstalledTest(unittest.TestCase):
    folder: Path
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="with space ")))
        run("cmake", "--install", os.environ["FLUXARIUM_BUILD"], "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")

    def test_an_outside_project_builds_against_the_library(self) -> None:
        source = shutil.copytree(self.prefix / "share/doc/fluxarium/examples", self.folder / "mine")
        build = source / "build"
        run("cmake", "-S", source, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", build)

        # The example's wall is 1.92 m by 1.44 m, which touches 20 by 16 of its voxels.
        report = (
            "320 occupied voxels\n"
            "  the wall's colour is 200 40 30\n"
            "  a box through it has 4 occupied, 8 free and 4 unknown\n"
            "  a ray hits after 1.50 m\n"
            "  a ray hits nothing\n"
            "  the nearest obstacle is 0.30 m away\n"
        )
        self.assertEqual(run(build / "query_map"), f"device: {report}mirror: {report}")

        # Far from a line of 1 A, |Ez| = omega mu0 / 4 * sqrt(2 / (pi k r)); here r is 1 m.
        omega = 2 * math.pi * 1e9
        exact = omega * math.pi * 1e-7 * math.sqrt(2 / (math.pi * omega / 299792458))
        amplitude, rest = run(build / "steer_wave").split(" ", 1)
        self.assertAlmostEqual(float(amplitude) / exact, 1, delta=0.02)
        self.assertEqual(rest, "V/m, and then 2.0 times that\n")

    def test_the_manual_page_has_every_command_and_option(self) -> None:
        program = self.prefix / "bin/fluxarium"
        page = (self.prefix / "share/man/man1/fluxarium.1").read_text().replace("\\-", "-")
        commands = re.findall(r"^  (\w+)  ", run(program, "--help").split("Subcommands:")[1], re.MULTILINE)
        self.assertIn("sweep", commands)
        for command in commands:
            self.assertRegex(page, rf"\n\.B[IR]? {command}\b")
            for option in re.findall(r"--[a-z-]+", run(program, command, "--help")):
                self.assertIn(option, page)

    def test_the_desktop_entry_is_valid_and_its_types_and_icon_are_there(self) -> None:
        entry = self.prefix / "share/applications/fluxarium.desktop"
        self.assertEqual(run("desktop-file-validate", entry), "")
        run("update-mime-database", self.prefix / "share/mime")
        types = (self.prefix / "share/mime/types").read_text().split()
        self.assertCountEqual(entry.read_text().split("MimeType=")[1].strip(";\n").split(";"), types)
        self.assertTrue((self.prefix / "share/icons/hicolor/scalable/apps/fluxarium.svg").is_file())
