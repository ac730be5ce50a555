"""The table of the game's frames, drawn in software under an X server of its own."""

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
LINE = r"cpu before drawing: mean #.*; # fps; \d+ ships, # followed.*; # draw calls; # ms"


def frames() -> Table:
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
    for flags, quality in VIEWS:
        with TemporaryDirectory() as folder:
            Path(folder, "settings.toml").write_text(f'quality = "{quality}"')
            x_server = ["-u", "WAYLAND_DISPLAY", "xvfb-run", "-a", "-s", "-screen 0 1280x720x24"]
            game = [str(program), "watch", *flags.replace("$WAR", WAR).split()]
            ending = ["--after", "32", "--screenshot", f"{folder}/last.png", "--profile", folder]
            printed = run("env", more=[*x_server, *game, "--frame-stats", *ending])
        # The first line takes in the start.
        cpu, rate, ships, calls, rest = map(list, zip(*numbers(LINE, printed)[1:], strict=True))
        counts, times = map(span, (ships, calls, rate)), [span(cpu, "ms"), span(rest, "ms")]
        table.append([f"`{flags}`", quality, *counts, *times])
    return table
