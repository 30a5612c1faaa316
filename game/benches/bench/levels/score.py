"""What a player would see of a camera's trace. docs/figures.md defines each figure."""
import numpy as np

from geometry import Level
from walk import HZ, UP

NEAR, FOV, ASPECT = 0.1, 75.0, 16 / 9
HEAD, CHEST = 1.575, 1.2
POP, SWING, CLOSE, ASTRAY, JERK = 0.5, 0.5, 1.0, 1.25, 0.05


def longest_run(flags: np.ndarray) -> int:
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags, [0]])))
    return int((edges[1::2] - edges[::2]).max(initial=0))


def reversals(distance: np.ndarray) -> int:
    """How often the camera, having moved one way, moves back by more than SWING."""
    count, way, extreme = 0, 1, distance[0]
    for value in distance:
        if (value - extreme) * way > 0:
            extreme = value
        elif abs(value - extreme) > SWING:
            count, way, extreme = count + 1, -way, value
    return count


def root_mean_square(vectors: np.ndarray) -> float:
    return float(np.sqrt((vectors**2).sum(axis=1).mean()))


def settled_aim(aims: np.ndarray) -> np.ndarray:
    """The frames from half a second into each spell of aiming."""
    return np.convolve(aims, np.ones(HZ // 2))[: len(aims)] == HZ // 2


def frames(level: Level, walk: np.ndarray, trace: np.ndarray, free: np.ndarray) -> dict[str, np.ndarray]:
    """A value a frame, after a first second at rest. `free` is the trace with collision off."""
    feet, (eye, forward, up) = walk[HZ:, :3], np.split(trace[HZ:, :9], 3, axis=1)
    free_eye, free_forward, free_up = np.split(free[HZ:, :9], 3, axis=1)
    half = NEAR * np.tan(np.radians(FOV / 2))
    corners = [eye + forward * NEAR + up * half * v + np.cross(up, forward) * half * ASPECT * h
               for h, v in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
    edges = [(eye, c) for c in corners] + [(a, b) for i, a in enumerate(corners) for b in corners[:i]]
    axes = np.stack([np.cross(free_up, free_forward), free_up, free_forward], axis=1)
    shift = np.einsum("nij,nj->ni", axes, eye - free_eye)
    steps = np.diff(shift, axis=0, prepend=shift[:1])
    acceleration = np.diff(steps, axis=0, prepend=steps[:1]) * HZ**2
    head = feet + HEAD * UP
    return {
        "seconds": trace[HZ:, 9] - free[HZ:, 9],
        "distance": np.linalg.norm(eye - head, axis=1),
        "step": np.linalg.norm(steps, axis=1),
        "step_across": np.linalg.norm(steps[:, :2], axis=1),
        "acceleration": acceleration,
        "aiming": settled_aim(walk[:, 5])[HZ:],
        "clipped": np.any([level.blocks(*edge) for edge in edges], axis=0),
        "hidden": level.blocks(eye, head) & level.blocks(eye, feet + CHEST * UP),
        "astray": np.linalg.norm(shift[:, :2], axis=1) > ASTRAY,
        "turned": np.degrees(np.linalg.norm(forward - free_forward, axis=1)),
    }


def figures(runs: list[dict[str, np.ndarray]]) -> dict[str, float]:
    every = {key: np.concatenate([run[key] for run in runs]) for key in runs[0]}
    minutes = len(every["step"]) / HZ / 60
    aiming = every["aiming"]
    of_aiming = {
        "close_aiming": round(100 * float((every["distance"][aiming] < CLOSE).mean()), 1),
        "jerks": round(float((every["step_across"][aiming] > JERK).mean() * HZ * 60), 1),
    } if aiming.any() else {}
    return {
        "minutes": round(minutes, 1),
        "clipped": int(every["clipped"].sum()),
        "pops": round(float((every["step"] > POP).sum() / minutes), 2),
        "roughness": round(root_mean_square(every["acceleration"])),
        "across": round(root_mean_square(every["acceleration"][:, :2])),
        "reversals": round(sum(reversals(run["distance"]) for run in runs) / minutes, 1),
        "travel": round(float(every["step"].sum() / minutes), 1),
        "hidden": round(100 * float(every["hidden"].mean()), 2),
        "longest_hidden": round(max(longest_run(run["hidden"]) for run in runs) / HZ, 2),
        "close": round(100 * float((every["distance"] < CLOSE).mean()), 1),
        **of_aiming,
        "astray": round(100 * float(every["astray"].mean()), 2),
        "turned": round(float(every["turned"].max()), 1),
        "distance": round(float(every["distance"].mean()), 2),
        "microseconds": round(1e6 * float(every["seconds"].mean())),
    }
