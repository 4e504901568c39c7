import subprocess
import sys
from zipfile import ZipFile

from tools.environment import DIST, ROOT


def test_the_wheel_holds_the_whole_engine_and_the_command(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT], check=True
    )
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        sources = {
            path.relative_to(ROOT / "py").as_posix()
            for path in (ROOT / "py/bestline").rglob("*.py")
        }
        assert {*sources, "bestline/figures/matplotlibrc"} <= set(wheel.namelist())
        assert b"bestline = bestline.cli:main" in wheel.read(
            "bestline-1.0.0.dist-info/entry_points.txt"
        )


def test_the_site_carries_the_licences_of_what_it_bundles():
    text = (DIST / "licences.txt").read_text(encoding="utf-8")
    for name in (
        "Pyodide",
        "CPython",
        "@pyscript/core",
        "matplotlib",
        "numpy",
        "pillow",
        "katex",
        "openpyxl",
        "workbox-core",
    ):
        section = text.split(f"=\n{name} ")[1].split("\n" + "=" * 80 + "\n")[1]
        assert len(section) > 500, name
