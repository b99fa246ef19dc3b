"""Checks that includes point one way: app -> gui -> render -> compute. Usage: layering.py FILE..., from the root."""

import re
import sys
from pathlib import Path, PurePosixPath

LAYERS = ("resources", "compute", "render", "gui", "app", "tests")
# Every other folder of compute/ is a solver.
SHARED_BY_SOLVERS = ("device", "scene", "run", "io", "scan", "saved", "sweep")
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')
QT_OR_GL = re.compile(r"Q[A-Zt]|q\w+\.h$|(epoxy|GL|EGL|GLES\d)/|cuda_e?gl_?interop")
QT_WIDGETS = re.compile(
    r"Qt\w*Widgets|QtCharts|QApplication|QMainWindow|QLabel|QSlider|QMenu|QChart"
    r"|Q\w*(Widget|Dialog|Layout|Button|Box|Bar|Edit|View)$"
)


def solver_of(path: PurePosixPath) -> str | None:
    in_compute_folder = len(path.parts) > 2 and path.parts[0] == "compute"
    return path.parts[1] if in_compute_folder and path.parts[1] not in SHARED_BY_SOLVERS else None


def library_fault(layer: str, header: str) -> str | None:
    if layer == "compute" and QT_OR_GL.match(header):
        return "compute/ uses neither Qt nor OpenGL"
    if layer == "render" and QT_WIDGETS.match(header) and not header.endswith(("StringView", "ArrayView")):
        return "render/ uses no widgets"
    return None


def project_fault(source: PurePosixPath, header: PurePosixPath) -> str | None:
    layer, target = source.parts[0], header.parts[0]
    if target not in LAYERS or ".." in header.parts:
        return None if header.suffix == ".moc" else "project headers are named from the repository root"
    if LAYERS.index(target) > LAYERS.index(layer):
        return f"{layer}/ lies below {target}/"
    may_name_solvers = layer in ("app", "tests") or source.parent == PurePosixPath("compute")
    if solver_of(header) not in (None, solver_of(source)) and not may_name_solvers:
        return f"{source.parent}/ may not name the {solver_of(header)} solver"
    return None


def faults(source: PurePosixPath, text: str) -> list[str]:
    found = []
    for number, line in enumerate(text.splitlines(), start=1):
        if match := INCLUDE.match(line):
            bracket, header = match.groups()
            if bracket == '"' or header.split("/")[0] in LAYERS:
                fault = project_fault(source, PurePosixPath(header))
            else:
                fault = library_fault(source.parts[0], header)
            if fault:
                found.append(f"{source}:{number}: includes {header}, but {fault}")
    return found


def main() -> int:
    sources = [PurePosixPath(name) for name in sys.argv[1:] if name.split("/")[0] in LAYERS]
    found = [fault for source in sources for fault in faults(source, Path(source).read_text(encoding="utf-8"))]
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
