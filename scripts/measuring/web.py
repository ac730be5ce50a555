"""The tables of the browser page and of the hub."""

import json
import os
import shlex
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from . import bad_link
from .manual import Table, figure
from .programs import ENVIRONMENT, ROOT, WAR, MeasureError, release, run, serving, usage

DIST = ROOT / "client/web/dist"
WAR_OF_50_000 = f"{WAR} --ships 50000 --spectator-delay 0"
QUIET_HUB = "--no-live-war --public-matches 0 --max-broadcasts 0"
#: The bots share the processor with all else, so their own delays are not what is measured.
CROWD = "--spectators 256 --warmup 10s --duration 60s --max-lag 2s"
PROBE = "--players 1 --order-rate 480/min --warmup 25s --duration 30s --max-lag 1s"


def page() -> Table:
    run(ROOT / "scripts/build-web")
    packed = [sum(it.stat().st_size for it in DIST.rglob(f"*.{kind}")) for kind in ("gz", "br")]
    starts = _in_browser("start", "--autostart", round_trip_ms=50, mbit=10)
    war, undrawn = (_in_browser(what, "--autostart") for what in ("war", "undrawn"))
    if any(second["checksum_mismatches"] for second in war):
        raise MeasureError("the page's replica went wrong")

    def typical(key: str, unit: str = "") -> str:
        medians = (median(second[key] for second in each) for each in (undrawn, war))
        return "; ".join(figure(it, unit) for it in medians)

    def acknowledged(tcp: str, *, at_hub: bool = False) -> str:
        player = _in_browser("orders", "", round_trip_ms=150, loss=0.02, tcp=tcp, at_hub=at_hub)
        cuts = quantiles(player["order_ack_ms"], n=100, method="inclusive")
        return f"{figure(cuts[49])}, {figure(cuts[98], 'ms')}"

    sizes = "; ".join(figure(it / 1e6, "MB") for it in packed)
    times = f"{figure(median(starts) / 1000)}, {figure(max(starts) / 1000, 's')}"
    lossy = "Order acknowledged at 150 ms and 2% loss, p50 and p99:"
    return [
        ["Figure", "Target", "Measured"],
        ["All of its files, in gzip; in Brotli", "≤ 1.5 MB", sizes],
        ["Click to a drawn war at 10 Mbit/s and 50 ms, median and slowest of 5", "≤ 3 s", times],
        ["Ships followed at 1 Mbit/s, median", "≥ 30,000", typical("ships_followed")],
        ["Main-thread CPU a frame, in the page's code", "≤ 4 ms", typical("script_ms", "ms")],
        ["The same with the browser's layout and painting", "", typical("task_ms", "ms")],
        ["`frame_cpu_ms`, which counts waiting for a core too", "", typical("frame_cpu_ms", "ms")],
        ["Frames a second", "", typical("frames_per_second")],
        [f"{lossy} a hub, by WebTransport", "≤ 220, 800 ms", acknowledged("cubic", at_hub=True)],
        ["The same by WebSocket, with BBR at both ends", "the same", acknowledged("bbr")],
        ["The same by WebSocket, with CUBIC at both ends", "the same", acknowledged("cubic")],
    ]


def hub() -> Table:
    headings = ["Rate, median", "Processor", "Memory, at 30 s and at the end"]
    table = [["256 guests", *headings, "Added to a round trip, median"]]
    for name, flags in (("Over UDP", ""), ("Through WebSockets", "--websocket")):
        crowd, added_ms, samples = _relay(flags)
        (start, cpu_before, memory_before), (end, cpu, memory) = samples[30], samples[-3]
        rate = figure(crowd["wire_kbit_per_client"]["p50"], "kbit/s", 3)
        cores = figure((cpu - cpu_before) / (end - start), "core")
        growth = f"{memory_before:.1f}, {memory:.1f} MB"
        table.append([name, rate, cores, growth, f"{added_ms:.1f} ms"])
    return table


def _in_browser(
    what: str,
    flags: str,
    *,
    round_trip_ms: float = 0,
    loss: float = 0,
    mbit: float = 50,
    tcp: str = "cubic",
    at_hub: bool = False,
) -> Any:
    server, hub = (shlex.quote(str(release(it))) for it in ("myriad-server", "myriad-hub"))
    front = f"--listen {bad_link.NEAR}:7447 --page-dir {shlex.quote(str(DIST))}"
    serve = f"{server} serve --data-dir /run/server --threads 1 {WAR_OF_50_000} {flags}"
    if at_hub:
        behind = f"--listen 127.0.0.1:0 --no-web --hub http://{bad_link.NEAR}:7447"
        serve = f"{hub} serve --data-dir /run/hub {QUIET_HUB} {front} & {serve} {behind}"
    else:
        serve = f"{serve} {front}"
    program, *words = bad_link.launcher(round_trip_ms, loss, mbit, tcp, serve)
    return json.loads(run(program, more=[*words, "node", ROOT / "client/web/bench/page.js", what]))


def _relay(flags: str) -> tuple[Any, float, list[tuple[float, float, float]]]:
    """The crowd's report, the delay that the hub adds, and the hub's time and usage each second."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        hub_flags = f"{QUIET_HUB} --max-guests-per-address 512"
        hub, [url] = stack.enter_context(serving("myriad-hub", hub_flags, "hub: "))
        # A server on loopback offers the hub no direct way.
        room = f"--autostart --max-per-address 512 --hub {url}"
        war, [link] = stack.enter_context(
            serving("myriad-server", f"{WAR_OF_50_000} {room}", "hub link: ")
        )
        _, [direct, relayed] = stack.enter_context(
            serving("myriad-server", f"--ai idle {room}", "invite: ", "hub link: ")
        )

        def bots(name: str, words: str) -> "subprocess.Popen[bytes]":
            command = [
                str(release("myriad-loadtest")),
                "--json",
                f"{folder}/{name}",
                *words.split(),
            ]
            return stack.enter_context(subprocess.Popen(command, env=ENVIRONMENT))

        tests = {
            "crowd": bots("crowd", f"{link} {CROWD} {flags}"),
            "direct": bots("direct", f"{direct} {PROBE}"),
            "relayed": bots("relayed", f"{relayed} {PROBE} {flags}"),
        }
        samples = []
        while tests["crowd"].poll() is None:
            samples.append((time.monotonic(), *usage(hub.pid)))
            # In real life these are other computers, and do not keep the hub waiting.
            for process in (war, tests["crowd"]):
                _yield_processor(process.pid)
            time.sleep(1)
        for name, test in tests.items():
            if test.wait() != 0:
                raise MeasureError(f"the {name} load test exited with {test.returncode}")
        crowd, *probes = (json.loads((folder / name).read_text("utf-8")) for name in tests)
        without, through = (probe["order_ack_ms"]["p50"] for probe in probes)
        return crowd, through - without, samples


def _yield_processor(pid: int) -> None:
    with suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):
            os.setpriority(os.PRIO_PROCESS, int(thread), 19)
