"""Builds and runs the programs that are measured."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
WAR = "--preset classic --teams 8"
#: Settings in the caller's environment would change what is measured.
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith(("MYRIAD_", "RUST_LOG"))}


class MeasureError(Exception):
    """Why there is no figure. The table then stays as it was."""


def run(program: str | Path, flags: str = "", more: Sequence[str | Path] = ()) -> str:
    """What it prints. `$WAR` in `flags` stands for the war that the manual measures."""
    command = [str(program), *flags.replace("$WAR", WAR).split(), *map(str, more)]
    print("  " + shlex.join(command), file=sys.stderr, flush=True)
    done = subprocess.run(
        command, cwd=ROOT, env=ENVIRONMENT, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        said = (done.stdout + done.stderr)[-4000:]
        raise MeasureError(f"{command[0]} exited with {done.returncode}:\n{said}")
    return done.stdout


@cache
def release(name: str) -> Path:
    """A program or an example. With the same packages each time, no dependency is built twice."""
    is_program = name.startswith("myriad-")
    packages = "-p myriad-server -p myriad-hub -p myriad-text -p myriad-loadtest -p myriad-test-kit"
    kind = "--bin" if is_program else "--example"
    run("cargo", f"build --release --locked {packages} {kind} {name}")
    return TARGET / "release" / (name if is_program else f"examples/{name}")


@cache
def checked(name: str) -> Path:
    """A program as `scripts/play` builds it: optimised, with assertions and overflow checks."""
    run("cargo", f"build --workspace --locked --bin {name}")
    return TARGET / "debug" / name


@contextmanager
def serving(
    program: str | Path, flags: str, *labels: str, command: str = "serve"
) -> Iterator[tuple["subprocess.Popen[str]", list[str]]]:
    """A program on loopback, with what it prints after each label. A name means a release build."""
    path = program if isinstance(program, Path) else release(program)
    with TemporaryDirectory() as data:
        words = [command, "--listen", "127.0.0.1:0", "--data-dir", data, *flags.split()]
        quiet = {**ENVIRONMENT, "RUST_LOG": "error"}
        process = subprocess.Popen([path, *words], env=quiet, stdout=subprocess.PIPE, text=True)
        try:
            lines = iter(process.stdout or [])
            yield (
                process,
                [next(it for it in lines if it.startswith(label)).split()[-1] for label in labels],
            )
        finally:
            process.terminate()
            process.wait()


def usage(pid: int) -> tuple[float, float]:
    """A process's CPU time so far in seconds, and its memory in MB."""
    fields = Path(f"/proc/{pid}/stat").read_text("utf-8").rsplit(")", 1)[1].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def server_report(flags: str, *more: str | Path) -> Any:
    return json.loads(run(release("myriad-server"), f"{flags} --json", more))


def numbers(pattern: str, text: str) -> list[list[float]]:
    """Each match's numbers. `#` in the pattern is a number, and `@` a `Duration` in ms."""
    pattern = pattern.replace("#", r"(-?[\d.]+)").replace("@", r"([\d.]+ ?[nµm]?s)")
    found = [[_number(it) for it in match.groups()] for match in re.finditer(pattern, text)]
    if not found:
        raise MeasureError(f"nothing like {pattern!r} was printed:\n{text[-4000:]}")
    return found


def _number(text: str) -> float:
    digits = text.rstrip("nµms ")
    scale = {"": 1, "ns": 1e-6, "µs": 1e-3, "ms": 1, "s": 1e3}[text.removeprefix(digits).strip()]
    return float(digits) * scale
