"""scripts/find-nvcc and cmake/cuda.cmake, on made-up machines."""

import subprocess

from sandbox import ROOT, SandboxTest

FIND_NVCC = ROOT / "scripts/find-nvcc"
ADVISED_FOLDER = ".local/share/fluxarium/cuda12"
ADVICE = f"micromamba create -y -p ~/{ADVISED_FOLDER} -c conda-forge 'cuda-nvcc=12.*'"


class FindNvcc(SandboxTest):
    def choice(self, **variables: str) -> list[str]:
        result = self.execute(FIND_NVCC, **variables)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.splitlines()

    def complaint(self) -> str:
        """What is said on a machine whose GPU goes unused."""
        result = self.execute(FIND_NVCC)
        self.assertEqual((result.returncode, result.stdout), (4, ""), result.stderr)
        self.assertIn("CPU only", result.stderr)
        return result.stderr

    def test_no_driver_and_no_compiler_is_said_but_needs_no_advice(self) -> None:
        result = self.execute(FIND_NVCC)
        self.assertEqual(result.returncode, 3)
        self.assertIn("CPU only", result.stderr)
        self.assertNotIn("micromamba", result.stderr)

    def test_a_compiler_with_no_gpu_builds_for_other_machines(self) -> None:
        nvcc = self.nvcc("13.0")
        self.assertEqual(self.choice(), [str(nvcc), "75-real;80-real;90"])

    def test_a_driver_with_no_compiler_gets_the_command_that_the_program_also_gives(self) -> None:
        self.gpu("580.65.06", "8.6")
        self.assertIn(ADVICE, self.complaint())
        self.assertIn(ADVICE, (ROOT / "compute/device/cuda_diagnosis.cpp").read_text())

    def test_cuda_13_needs_driver_580(self) -> None:
        nvcc = self.nvcc("13.0")
        self.gpu("575.57.08", "8.6")
        self.assertRegex(self.complaint(), r"(?s)too new for driver 575\.57\.08: it needs 580.*micromamba")
        self.gpu("580.65.06", "7.5")
        self.assertEqual(self.choice()[0], str(nvcc))

    def test_following_the_advice_serves_a_card_too_old_for_cuda_13(self) -> None:
        self.nvcc("13.0")
        self.gpu("580.65.06", "6.1")
        self.assertRegex(self.complaint(), r"(?s)compute capability is 6\.1.*micromamba")
        advised = self.nvcc("12.9", f"{ADVISED_FOLDER}/bin/nvcc")
        self.assertEqual(self.choice(), [str(advised), "61-real;70-real;80-real;90"])

    def test_a_driver_too_old_for_any_toolkit_is_to_be_updated(self) -> None:
        self.nvcc("12.9")
        self.gpu("470.256.02")
        complaint = self.complaint()
        self.assertRegex(complaint, r"(?s)needs 525.*apt install .*nvidia-driver")
        self.assertNotIn("micromamba", complaint)

    def test_a_card_too_old_for_any_toolkit_gets_no_false_hope(self) -> None:
        self.gpu("535.1", "3.5")
        self.assertNotRegex(self.complaint(), "micromamba|apt install")

    def test_an_old_or_broken_compiler_is_passed_over_by_name(self) -> None:
        self.gpu("535.1", "8.6")
        old = self.nvcc("11.8")
        broken = self.program("cuda/bin/nvcc", "exit 1")
        complaint = self.complaint()
        self.assertIn(f"{old}: Fluxarium needs CUDA 12", complaint)
        self.assertIn(f"{broken}: it does not run", complaint)

    def test_cudacxx_comes_before_the_path_and_that_before_the_usual_folder(self) -> None:
        usual = self.nvcc("13.0", "cuda/bin/nvcc")
        self.assertEqual(self.choice()[0], str(usual))
        on_path = self.nvcc("13.0")
        self.assertEqual(self.choice()[0], str(on_path))
        named = self.nvcc("12.4", "other/nvcc")
        self.assertEqual(self.choice(CUDACXX=str(named))[0], str(named))
        self.assertIn("CUDACXX=/nowhere", self.execute(FIND_NVCC, CUDACXX="/nowhere").stderr)

    def test_local_cards_are_added_once_if_the_compiler_knows_them(self) -> None:
        self.gpu("580.65.06", "8.6", "12.0", "9.0", "8.6")
        self.nvcc("13.0")
        self.assertEqual(self.choice()[1], "75-real;80-real;90;120-real;86-real")
        self.nvcc("12.4")
        self.assertEqual(self.choice()[1], "61-real;70-real;80-real;90;86-real")
        self.assertEqual(self.choice(CUDAARCHS="89")[1], "89")

    def test_a_named_compiler_that_does_not_fit_is_taken_with_a_warning(self) -> None:
        self.gpu("535.1", "8.6")
        nvcc = self.nvcc("13.0")
        result = self.execute(FIND_NVCC, nvcc)
        self.assertEqual(result.stdout.splitlines()[0], str(nvcc))
        self.assertIn("will not run", result.stderr)


class PlainCMake(SandboxTest):
    def configure(self, mode: str) -> subprocess.CompletedProcess[str]:
        self.link_tools("cmake")
        self.gpu("580.65.06", "8.6")
        options = [f"-DPROJECT_SOURCE_DIR={ROOT}", f"-DFLUXARIUM_CUDA={mode}"]
        return self.execute("cmake", *options, "-P", ROOT / "cmake/cuda.cmake")

    def test_falling_back_to_the_cpu_gives_the_advice(self) -> None:
        result = self.configure("AUTO")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn(ADVICE, result.stderr)

    def test_demanding_cuda_with_no_compiler_is_an_error(self) -> None:
        result = self.configure("ON")
        self.assertNotEqual(result.returncode, 0)
        self.assertIn(ADVICE, result.stderr)
