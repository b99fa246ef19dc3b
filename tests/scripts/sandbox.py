"""A folder of stand-in programs, with a PATH that holds nothing else of the machine's but basic tools."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BASIC_TOOLS = "awk bash cat cp dirname env grep mkdir nproc realpath rm sed sort touch tr"


class SandboxTest(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="with space "))).resolve()
        (self.home / "bin").mkdir()
        self.link_tools(*BASIC_TOOLS.split())
        self.environment = {
            "HOME": str(self.home),
            "PATH": str(self.home / "bin"),
            "CUDA_HOME": str(self.home / "cuda"),
        }
        self.program("bin/nvidia-smi", "echo 'No devices were found'; exit 6")

    def link_tools(self, *names: str) -> None:
        for name in names:
            tool = shutil.which(name)
            assert tool, f"{name} is not installed"
            (self.home / "bin" / name).symlink_to(tool)

    def program(self, name: str, body: str) -> Path:
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # Never write through a link to a real tool.
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    def gpu(self, driver: str, *capabilities: str) -> None:
        """With no capabilities, a driver so old that it knows no such query."""
        cards = f"printf '%s\\n' {' '.join(capabilities)}" if capabilities else "echo 'Not a valid field'; exit 2"
        self.program("bin/nvidia-smi", f'case "$1" in *compute_cap) {cards};; *driver_version) echo {driver};; esac')

    def nvcc(self, release: str, name: str = "bin/nvcc") -> Path:
        codes = "sm_75 sm_80 sm_86 sm_90 sm_120" if release.startswith("13") else "sm_52 sm_61 sm_70 sm_80 sm_86 sm_90"
        version = f"echo 'Cuda compilation tools, release {release}, V{release}.1'"
        return self.program(name, f"case $1 in --version) {version};; --list-gpu-code) printf '%s\\n' {codes};; esac")

    def execute(self, *command: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        environment = self.environment | variables
        return subprocess.run(command, env=environment, cwd=self.home, capture_output=True, text=True, check=False)
