"""Plays cameras through real levels and prints their figures. docs/figures.md has the method."""
import argparse
import os
import subprocess
import zipfile
from pathlib import Path

import numpy as np

import geometry
import score
import walk

CACHE, PLAYER = Path(os.environ["CACHE"]), os.environ["PLAYER"]
PACKAGE = "openarena-081-maps"
MAPS = ["aggressor", "kaos2", "oa_dm1", "oa_dm4", "oa_dm5", "oa_dm7"]
SECONDS = 120


def read_map(package: str, name: str) -> bytes:
    folder = CACHE / package
    if not folder.exists():
        subprocess.run(f"apt-get download -qq {package} && dpkg-deb -x {package}_*.deb {package}",
                       shell=True, cwd=CACHE, check=True)
    archives = (zipfile.ZipFile(path) for path in folder.rglob("*.pk3") if path.is_file())
    return next(a for a in archives if f"maps/{name}.bsp" in a.namelist()).read(f"maps/{name}.bsp")


def prepare(package: str, name: str, kind: str, seed: int) -> tuple[Path, list[Path]]:
    level = CACHE / f"{name}.triangles"
    walks = [CACHE / f"{name}-{kind}-{seed}-{hand}.walk" for hand in ("mouse", "stick")]
    if not all(path.exists() for path in walks):
        triangles, starts = geometry.read_bsp(read_map(package, name))
        geometry.write_triangles(level, triangles)
        for path, rows in zip(walks, walk.walks(geometry.Level(level), starts, kind, seed, SECONDS).values()):
            np.savetxt(path, rows, fmt="%.4f")
    return level, walks


def play(camera: str, collision: str, level: Path, walk: Path) -> np.ndarray:
    return np.loadtxt(subprocess.check_output([PLAYER, "play", camera, collision, level, walk]).splitlines())


def report(kind: str, options: argparse.Namespace) -> None:
    """Prints the table for one kind of play."""
    runs = {camera: {} for camera in options.cameras}
    for name in options.maps:
        path, walks = prepare(options.package, name, kind, options.seed)
        level = geometry.Level(path)
        for camera in runs:
            for w in walks:
                traces = [play(camera, collision, path, w) for collision in ("on", "off")]
                runs[camera][w.stem] = score.frames(level, np.loadtxt(w), *traces)

    rows = {f"{camera} {name}": score.figures([run]) for camera in runs for name, run in runs[camera].items() if options.each}
    rows |= {camera: score.figures(list(by_walk.values())) for camera, by_walk in runs.items()}
    columns = list(next(iter(rows.values())))
    print("\n|", " | ".join([kind.title(), *columns]), "|\n" + "|---" * (len(columns) + 1) + "|")
    for name, row in rows.items():
        print("|", " | ".join(str(cell) for cell in [name, *row.values()]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench levels", description=__doc__)
    parser.add_argument("cameras", nargs="*", default=["spring", "damped", "feelers", "orbit", "pull-forward", "framing", "rising"],
                        help="orbit, framing, rising, a baseline, or the absolute path of an orbit preset")
    parser.add_argument("--package", default=PACKAGE)
    parser.add_argument("--maps", nargs="+", default=MAPS)
    parser.add_argument("--plays", nargs="+", choices=list(walk.TOP_SPEEDS), default=list(walk.TOP_SPEEDS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", action="store_true", help="a row for each walk too")
    options = parser.parse_args()
    for kind in options.plays:
        report(kind, options)


if __name__ == "__main__":
    main()
