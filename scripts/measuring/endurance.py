"""The soak of a hub: rooms, a broadcast, browsers and churning bots, as real processes."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event
from urllib.request import ProxyHandler, build_opener

from .manual import Table, figure
from .programs import ENVIRONMENT, ROOT, MeasureError, checked, run, serving, usage

MINUTES = int(os.environ.get("MYRIAD_SOAK_MINUTES", "120"))
SAMPLE_SECONDS = 15
#: How far the last quarter's median may be above the second's. The first quarter is the warm-up.
MOST_GROWTH = 1.1
HUB = (
    "--galaxy-teams 0 --lobby-seconds 5 --idle-seconds 60 --max-guests-per-address 256 "
    "--max-creations 1000 --max-matches-per-address 8"
)
ROOM = "--preset classic --ships 5000 --autostart --threads 1 --max-per-address 256 --hub-listed"
#: The bots share the processor with all else, so their own delays are not what is measured.
BOTS = "--threads 1 --duration 150s --churn 20/min --max-lag 10s"
BROADCAST = "The hub's broadcast of that room"
FAULTS = ("checksum_mismatches", "decode_errors", "unexpected_drops")

#: For each process, its memory in MB and its open files, at each sample.
Samples = dict[str, list[tuple[float, int]]]


def soak() -> Table:
    run(ROOT / "scripts/build-web")
    with ExitStack() as stack:
        # Copies, so that a build meanwhile does not change the servers that the hub starts.
        folder = Path(stack.enter_context(TemporaryDirectory()))
        programs = ("myriad-hub", "myriad-server", "myriad-loadtest")
        relay, server, tester = (Path(shutil.copy(checked(it), folder)) for it in programs)
        page = shutil.copytree(ROOT / "client/web/dist", folder / "page")
        hub_flags = f"{HUB} --server {server} --page-dir {page}"
        hub, [url] = stack.enter_context(serving(relay, hub_flags, "hub: "))
        host, [link] = stack.enter_context(serving(server, f"{ROOM} --hub {url}", "hub link: "))
        pool = stack.enter_context(ThreadPoolExecutor(2))
        over = Event()
        stack.callback(over.set)
        crowds = [
            pool.submit(_keep_testing, tester, where, bots, over)
            for where, bots in (
                (lambda: link, "--players 2 --spectators 8"),
                (lambda: _create(url), "--players 2 --spectators 1 --websocket"),
            )
        ]
        script = ["node", str(ROOT / "client/web/bench/soak.js"), url, link, str(MINUTES)]
        browsers = stack.enter_context(
            subprocess.Popen(script, env=ENVIRONMENT, stdout=subprocess.PIPE)
        )
        stack.callback(browsers.terminate)
        samples = _sample(hub.pid, host.pid)
        over.set()
        bots = sum((it.result() for it in crowds), Counter[str]())
        printed, _ = browsers.communicate()
        if browsers.returncode:
            raise MeasureError(f"the browsers exited with {browsers.returncode}")
        visits = json.loads(printed)

    samples["A page that watches all along: its heap"] = [(it, 0) for it in visits.pop("heap_mb")]
    print(f"  bots: {dict(bots)}; browsers: {visits}", file=sys.stderr)
    table = _table(samples)
    if any(bots[it] for it in FAULTS) or visits["complaints"]:
        raise MeasureError(f"a client went wrong; the memory was {table}")
    return table


def _table(samples: Samples) -> Table:
    table = [["Process", "Memory", "Peak", "Open files"]]
    grown = []
    for name, taken in samples.items():
        quarter = len(taken) // 4
        parts = (taken[quarter : 2 * quarter], taken[-quarter:])
        early, late = (median(memory for memory, _ in part) for part in parts)
        files = [median(files for _, files in part) for part in parts]
        peak = figure(max(memory for memory, _ in taken), "MB", 3)
        counts = ", ".join(f"{it:.0f}" for it in files) if any(files) else ""
        table.append([name, f"{early:.1f}, {late:.1f} MB", peak, counts])
        if late > early * MOST_GROWTH:
            grown.append(name)
    if grown:
        raise MeasureError(f"memory grew in {grown}: {table}")
    return table


def _sample(hub: int, host: int) -> Samples:
    deadline = time.monotonic() + MINUTES * 60
    samples: Samples = defaultdict(list)
    lasting = {"The hub": hub, "A player's server, with a room": host}
    while time.monotonic() < deadline:
        time.sleep(SAMPLE_SECONDS)
        if BROADCAST not in lasting and (pid := _broadcast(hub)):
            lasting[BROADCAST] = pid
        try:
            now = {
                name: (usage(pid)[1], len(os.listdir(f"/proc/{pid}/fd")))
                for name, pid in lasting.items()
            }
        except OSError as error:
            raise MeasureError(f"one of {lasting} has ended: {error}") from error
        for name, figures in now.items():
            samples[name].append(figures)
        print(f"  {(deadline - time.monotonic()) / 60:.0f} min to go: {now}", file=sys.stderr)
    if BROADCAST not in samples:
        raise MeasureError("the hub started no broadcast")
    return samples


def _broadcast(hub: int) -> int | None:
    for children in Path(f"/proc/{hub}/task").glob("*/children"):
        with suppress(OSError):
            for pid in children.read_text("utf-8").split():
                if b"\0broadcast\0" in Path(f"/proc/{pid}/cmdline").read_bytes():
                    return int(pid)
    return None


def _create(hub: str) -> str:
    with build_opener(ProxyHandler({})).open(f"{hub}api/rooms", b"{}") as answer:
        return str(json.load(answer)["link"])


def _keep_testing(tester: Path, where: Callable[[], str], bots: str, over: Event) -> Counter[str]:
    """Runs one load test after another, and adds up their faults and exit codes."""
    total = Counter[str]()
    while not over.is_set():
        command = [str(tester), where(), *f"{bots} {BOTS} --json -".split()]
        done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=False)
        report = json.loads(done.stdout)
        total.update({f"exit {done.returncode}": 1, "churned": report["churned"]})
        total.update({it: report[it] for it in (*FAULTS, "checksums_verified")})
        if done.returncode:
            print(done.stderr[-2000:], file=sys.stderr)
    return total
