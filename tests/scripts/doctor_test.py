"""`fluxarium doctor` on made-up machines. CMake names the program and the folder of the made-up driver."""

import os
import unittest

from sandbox import SandboxTest

NO_DEVICE = "100"


class Doctor(SandboxTest):
    def report(self, status: int, init_error: str = NO_DEVICE, **variables: str) -> str:
        variables |= {"LD_LIBRARY_PATH": os.environ["FAKE_DRIVER_FOLDER"], "FAKE_INIT_ERROR": init_error}
        result = self.execute(os.environ["FLUXARIUM_PROGRAM"], "doctor", **variables)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout

    def test_no_gpu_display_or_ffmpeg_is_no_failure(self) -> None:
        report = self.report(0)
        self.assertRegex(report, r"ok +small kernel")
        self.assertRegex(report, r"note +GPU +the NVIDIA driver finds no GPU")
        self.assertRegex(report, r"ok +context +OpenGL 4.*through EGL")
        self.assertRegex(report, r"(?s)note +ffmpeg.*apt install ffmpeg")

    def test_a_gpu_that_cannot_be_used_is_described_and_fails(self) -> None:
        report = self.report(1, init_error="0")
        self.assertRegex(report, r"driver +NVIDIA.* for CUDA 11\.4")
        self.assertRegex(report, r"device +GeForce GTX 760, compute capability 3\.0\n +memory +2\.1 GB")
        self.assertRegex(report, r"FAIL +GPU .*too old")

    def test_a_driver_that_does_not_start_fails_with_its_cure(self) -> None:
        self.assertRegex(self.report(1, init_error="803"), r"(?s)FAIL +GPU .*made-up fault \(error 803\).*sudo reboot")

    def test_a_broken_ffmpeg_fails(self) -> None:
        self.program("bin/ffmpeg", "exit 1")
        self.assertRegex(self.report(1), r"(?s)FAIL +ffmpeg.*--reinstall ffmpeg")

    def test_a_display_that_cannot_be_opened_is_a_note(self) -> None:
        report = self.report(0, DISPLAY="nonsense")
        self.assertRegex(report, r"(?s)note +display +cannot open DISPLAY=nonsense.*through EGL")

    @unittest.skipUnless(os.environ.get("DISPLAY"), "there is no display")
    def test_the_displays_opengl_comes_before_egl(self) -> None:
        display = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ}
        self.assertRegex(self.report(0, NO_DEVICE, **display), r"ok +context +OpenGL 4.*on DISPLAY=")
