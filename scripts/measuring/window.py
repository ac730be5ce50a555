"""The tables of the game's frames: under an X server of its own, and offscreen on a GPU."""

from pathlib import Path
from tempfile import TemporaryDirectory

from .manual import Table, span
from .programs import WAR, checked, numbers, run

VIEWS = [
    ("--ships 50000 --camera galaxy", "low"),
    ("--ships 50000 --camera region", "low"),
    ("--ships 50000 --camera battle", "low"),
    ("$WAR --ships 200000 --camera galaxy", "low"),
    ("$WAR --ships 200000 --camera galaxy", "high"),
]
GPU_VIEWS = [
    ("--ships 2000 --camera galaxy", "high"),
    ("--ships 50000 --camera battle", "high"),
    ("$WAR --ships 200000 --camera galaxy", "low"),
    ("$WAR --ships 200000 --camera galaxy", "high"),
    ("--preset galaxy --ships 1000000 --camera galaxy", "high"),
]
LINE = r"cpu before drawing: mean #.*; # fps; \d+ ships, # followed.*; # draw calls; # ms"


def frames() -> Table:
    x_server = ["-u", "WAYLAND_DISPLAY", "xvfb-run", "-a", "-s", "-screen 0 1280x720x24"]
    return _frames(VIEWS, x_server, [])


def frames_on_a_gpu() -> Table:
    return _frames(GPU_VIEWS, [], ["--offscreen", "1920x1080"])


def _frames(views: list[tuple[str, str]], wrapper: list[str], more: list[str]) -> Table:
    # The profile of `scripts/play`, since a release build would compile Bevy again.
    program = checked("myriad")
    table = [
        [
            "Flags",
            "Quality",
            "Ships followed",
            "Draw calls",
            "Frames a second",
            "CPU before drawing",
            "In the background",
        ]
    ]
    for flags, quality in views:
        with TemporaryDirectory() as folder:
            Path(folder, "settings.toml").write_text(f'quality = "{quality}"')
            game = [str(program), "watch", *flags.replace("$WAR", WAR).split(), *more]
            ending = ["--after", "32", "--screenshot", f"{folder}/last.png", "--profile", folder]
            printed = run("env", more=[*wrapper, *game, "--frame-stats", *ending])
        # The first line takes in the start.
        cpu, rate, ships, calls, rest = map(list, zip(*numbers(LINE, printed)[1:], strict=True))
        counts, times = map(span, (ships, calls, rate)), [span(cpu, "ms"), span(rest, "ms")]
        table.append([f"`{flags}`", quality, *counts, *times])
    return table
