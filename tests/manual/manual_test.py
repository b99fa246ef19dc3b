"""Runs each command of Fluxarium's and each scene that the manual shows, cut to a few steps, and follows its links."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAM = os.environ["FLUXARIUM_PROGRAM"]
REFERENCE = Path(os.environ.get("FLUXARIUM_REFERENCE_DATA", ROOT.parent / "shared/reference"))
VERBS = ("run", "sweep", "scenes", "doctor", "validate", "bench")
# These build, test or install the project, or draw the manual's figures.
NOT_RUN = ("scripts/", "cmake", "xvfb-run", "micromamba")
# A scene for each page's fragments to stand in.
FRAMES = {
    "monitors.md": 'solver = "fdtd"\ndomain = { min = [0, 0], max = [1, 1], cell = 0.01 }\nsource = [{ kind = '
    '"plane_wave", direction = [1, 0], waveform = "pulse", band = ["0.3 GHz", "2 GHz"] }]\n',
    "simulated-camera.md": 'solver = "mapping"\n',
    "water.md": 'solver = "sph"\ndomain = { min = [0, 0], max = [1, 1], spacing = 0.05 }\nfluid.level = 0.4\n'
    '[[object]]\nshape = "box"\nmin = [0.1, 0.1]\nmax = [0.3, 0.3]\nmaterial = "solid"\n',
    "": 'solver = "sph"\ndomain = { min = [0, 0, 0], max = [2, 1, 1], spacing = 0.05 }\nfluid.level = 0.4\n',
}
PIER = [(0, 0, 0), (400, 0, 0), (0, 400, 0), (0, 0, 400)]


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class LinkTest(unittest.TestCase):
    def test_every_link_leads_somewhere(self) -> None:
        for page in PAGES:
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))


@unittest.skipUnless(REFERENCE.is_dir() or "CI" in os.environ, "no reference data")
class ExampleTest(unittest.TestCase):
    def enter_folder(self) -> None:
        """With the inputs that the manual takes its reader to have."""
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = os.environ | {"HOME": str(self.folder), "OMPI_MCA_oob_tcp_if_include": "lo"}
        for name in ("spe1", "spe9"):
            shutil.copytree(REFERENCE / "reservoir/decks" / name, self.folder, dirs_exist_ok=True)
        for name in ("FOLDER", "RGBD_FOLDER", "office"):
            (self.folder / name).symlink_to(REFERENCE / "mapping/tum_fr3_cabinet")
        shutil.copy(ROOT / "tests/compute/saved/samples/1/waves.flux", self.folder / "steered.flux")
        (self.folder / "flow").symlink_to("results")
        (self.folder / "roll.csv").write_text("time,angle\n0,0\n1,5\n")
        corners = ["".join("vertex {} {} {}\n".format(*PIER[i]) for i in range(4) if i != left) for left in range(4)]
        facets = "".join(f"facet normal 0 0 0\nouter loop\n{three}endloop\nendfacet\n" for three in corners)
        (self.folder / "pier.stl").write_text(f"solid pier\n{facets}endsolid pier\n")

    def succeed(self, *words: str) -> str:
        result = subprocess.run(words, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def show_window(self, arguments: list[str]) -> None:
        """Until it has taken a screenshot. A sweep's plot takes none, and has only to stay open."""
        is_plot = arguments[0].endswith(".csv") or (self.folder / arguments[0] / "sweep.json").exists()
        picture = self.folder / "window.png"
        picture.unlink(missing_ok=True)
        words = [PROGRAM, *arguments, *([] if is_plot else ["--steps", "2", "--screenshot", picture.name])]
        with subprocess.Popen(words, cwd=self.folder, env=self.environment, stderr=subprocess.PIPE) as window:
            deadline = time.monotonic() + (2 if is_plot else 120)
            while window.poll() is None and not picture.exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            window.terminate()
            messages = window.communicate()[1]
        self.assertEqual(window.returncode, -signal.SIGTERM if is_plot else 130, messages)
        self.assertTrue(is_plot or picture.exists())

    def follow(self, line: str) -> None:
        command, _, output = re.sub(r"^scripts/run ", "fluxarium ", line).partition(" > ")
        words = shlex.split(command, comments=True)
        if words[0].startswith(NOT_RUN):
            return
        if words[0] == "fluxarium" and words[1] not in VERBS:
            self.show_window(words[1:])
            return
        if "run" in words or "sweep" in words:
            words += ["--steps", "3"]
        if words[1] == "validate":
            words[2] += "-poiseuille"  # The first of the cases whose names begin so is enough.
        if words[0] == "mpirun":
            words[1:1] = ["--allow-run-as-root", "--oversubscribe"]
        printed = self.succeed(*(PROGRAM if word == "fluxarium" else word for word in words))
        if output:
            (self.folder / output).write_text(printed)

    def test_every_command_works_in_its_page_s_order(self) -> None:
        for page in PAGES:
            if lines := "".join(blocks(page, "sh")).splitlines():
                self.enter_folder()
            for line in lines:
                with self.subTest(page=page.name, line=line):
                    self.follow(line)

    def test_every_scene_runs(self) -> None:
        self.enter_folder()
        for page in PAGES:
            for block in blocks(page, "toml"):
                frame = "" if "solver =" in block else FRAMES.get(page.name, FRAMES[""])
                # Lines that set the same key are alternatives.
                for text in block.splitlines() if block.startswith("motion") else [block]:
                    with self.subTest(page=page.name, text=text):
                        (self.folder / "scene.toml").write_text(frame + text)
                        self.succeed(PROGRAM, "run", "scene.toml", "--steps", "2")
