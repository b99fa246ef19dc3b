#!/usr/bin/python3
"""Times Fluxarium's CPU back end and Meep on one core, turn about, on a TM or a 3-D scene.

Needs Debian's python3-meep and python3-matplotlib. Both sides have a 10-cell absorber, a round dielectric, a point
source and a probe read at every step. Set-up is not timed. Debian's Meep computes in double precision, and Fluxarium
in single.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

SIDES = {2: 2048, 3: 128}  # Cells, absorber included, by dimensions. A cell is Meep's unit of length.
ABSORBER = 10
CELLS_PER_WAVELENGTH = 20
CASES = {2: "fdtd-2048", 3: "fdtd-3d-128"}


class MeepRun:
    def __init__(self, dimensions: int) -> None:
        import meep  # Only now, so that its threads inherit the core that main() chose.

        meep.verbosity(0)
        side = SIDES[dimensions]
        shape = meep.Cylinder if dimensions == 2 else meep.Sphere
        self.cells: int = side**dimensions
        source = meep.Source(
            meep.ContinuousSource(wavelength=CELLS_PER_WAVELENGTH), component=meep.Ez, center=meep.Vector3(-side / 4)
        )
        self.simulation = meep.Simulation(
            cell_size=meep.Vector3(*[side] * dimensions),
            resolution=1,
            Courant=0.5,
            boundary_layers=[meep.PML(ABSORBER)],
            geometry=[shape(radius=side / 8, material=meep.Medium(epsilon=4))],
            sources=[source],
            eps_averaging=False,
        )
        self.simulation.init_sim()
        self.version: str = meep.__version__
        self.component = meep.Ez
        self.probe = meep.vec(-side / 4 + 4, *[0] * (dimensions - 1))
        self.gcells_per_second(steps=20)  # The first steps allocate.

    def gcells_per_second(self, steps: int) -> float:
        """Steps the C++ object directly, which spares Meep the cost of its Python run loop."""
        fields = self.simulation.fields
        samples = []
        start = time.perf_counter()
        for _ in range(steps):
            fields.step()
            samples.append(fields.get_field(self.component, self.probe))
        seconds = time.perf_counter() - start
        if not any(samples):
            raise RuntimeError("Meep's probe saw no wave")
        return self.cells * steps / seconds / 1e9


def bench_fluxarium(program: Path, name: str) -> tuple[str, float]:
    """The processor's name, and Gcell/s."""
    command = [str(program.resolve()), "bench", name, "--backend", "cpu", "--threads", "1", "--json"]
    report = json.loads(subprocess.check_output(command))
    (rate,) = (case["gcells_per_second"] for case in report["cases"] if case["name"] == name)
    return report["device"], rate


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number


def print_rates(name: str, rates: list[float]) -> None:
    print(f"{name:<12} {statistics.median(rates):7.3f} Gcell/s  ({min(rates):.3f} to {max(rates):.3f})")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path(__file__).resolve().parents[1] / "build/fluxarium")
    parser.add_argument("--dimensions", type=int, choices=SIDES, default=2)
    parser.add_argument("--repeats", type=positive, default=5)
    parser.add_argument("--steps", type=positive, default=100, help="of Meep, in each repeat")
    arguments = parser.parse_args()
    if not arguments.program.is_file():
        parser.error(f"there is no {arguments.program}; run scripts/build")

    os.environ["OMP_NUM_THREADS"] = "1"
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    try:
        meep = MeepRun(arguments.dimensions)
    except ImportError as error:
        parser.error(f"{error}; run `sudo apt install python3-meep python3-matplotlib` and use /usr/bin/python3")

    ours, theirs = [], []
    for _ in range(arguments.repeats):
        device, rate = bench_fluxarium(arguments.program, CASES[arguments.dimensions])
        ours.append(rate)
        theirs.append(meep.gcells_per_second(arguments.steps))

    size = " x ".join([str(SIDES[arguments.dimensions])] * arguments.dimensions)
    print(f"{size} cells on one core of {device}; medians of {arguments.repeats}")
    print_rates("Fluxarium", ours)
    print_rates(f"Meep {meep.version}", theirs)
    print(f"{'Ratio':<12} {statistics.median(ours) / statistics.median(theirs):7.3f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
