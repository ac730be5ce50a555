"""Runs a server and a client on the two sides of a slow, far or lossy link.

The link carries IP packets, so TCP suffers as it really would. It is two TUN devices in network
namespaces, since not every kernel has netem. `launcher` gives the command that runs it.
"""

import argparse
import fcntl
import os
import random
import select
import struct
import subprocess
import sys
import threading
import time
from collections import deque
from dataclasses import dataclass, field

NEAR, FAR = "192.0.2.1", "192.0.2.2"
TUNSETIFF, IFF_TUN_NO_PI = 0x400454CA, 0x1001
#: Like a home router's.
QUEUE_SECONDS = 0.3
WIRING = f"""
    mount -t tmpfs tmpfs /run
    ip netns add far
    ip link set far netns far
    ip addr add {NEAR}/24 dev near
    ip -n far addr add {FAR}/24 dev far
    for link in lo near; do ip link set $link up; done
    for link in lo far; do ip -n far link set $link up; done
    ip route add {FAR} dev near congctl lock $1
    ip -n far route add {NEAR} dev far congctl lock $1
"""


@dataclass
class Direction:
    """The packets on their way to one device, each with the time at which it is due."""

    to: int
    free_at: float = 0
    packets: deque[tuple[float, bytes]] = field(default_factory=deque)


def launcher(round_trip_ms: float, loss: float, mbit: float, tcp: str, server: str) -> list[str]:
    """What to put before a client's command, whose last word will be the server's link.

    `server` is a shell command that listens at `NEAR`. `tcp` is both ends' congestion control.
    """
    isolation = "--user --map-root-user --net --mount --pid --kill-child --mount-proc"
    link = [str(round_trip_ms), str(loss), str(mbit), tcp, server]
    return ["unshare", *isolation.split(), sys.executable, __file__, *link]


def _open_tun(name: str) -> int:
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TUN_NO_PI))
    return device


def _carry(near: int, far: int, delay: float, loss: float, bits_per_second: float) -> None:
    directions, chance = {near: Direction(far), far: Direction(near)}, random.Random(1)
    while True:
        due = min((it.packets[0][0] for it in directions.values() if it.packets), default=None)
        wait = None if due is None else max(due - time.monotonic(), 0)
        readable, _, _ = select.select(list(directions), [], [], wait)
        now = time.monotonic()
        for device in readable:
            packet, way = os.read(device, 2048), directions[device]
            through = max(way.free_at, now) + len(packet) * 8 / bits_per_second
            if chance.random() >= loss and through - now <= QUEUE_SECONDS:
                way.free_at = through
                way.packets.append((through + delay, packet))
        for way in directions.values():
            while way.packets and way.packets[0][0] <= now:
                os.write(way.to, way.packets.popleft()[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("round_trip_ms", "loss", "mbit"):
        parser.add_argument(name, type=float)
    parser.add_argument("congestion_control")
    parser.add_argument("server")
    parser.add_argument("client", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if subprocess.check_output(["ip", "-oneline", "address"]):
        sys.exit("error: this must run in a network namespace of its own")

    near, far = _open_tun("near"), _open_tun("far")
    subprocess.run(["sh", "-ec", WIRING, "wiring", args.congestion_control], check=True)
    link = (near, far, args.round_trip_ms / 2000, args.loss, args.mbit * 1e6)
    threading.Thread(target=_carry, args=link, daemon=True).start()
    # The end of this process is that of the namespace, and of all in it.
    server = subprocess.Popen(["sh", "-c", args.server], stdout=subprocess.PIPE, text=True)
    url = next(line.split()[-1] for line in server.stdout or [] if "link: " in line)
    sys.exit(subprocess.call(["ip", "netns", "exec", "far", *args.client, url]))


if __name__ == "__main__":
    main()
