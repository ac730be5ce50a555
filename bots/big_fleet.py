"""One big fleet: every fighter joins it, and it takes the weakest planet that it can reach."""

from myriad import ask, defence, front, garrison, mine, send, turns

for now in turns():
    if now["status"]["autopilot"]["defence"]:
        ask("autopilot", defence=False)
    fleets = [fleet for fleet in now["fleets"] if fleet["mine"]]
    if any(fleet["task"] != "holding" for fleet in fleets):
        continue
    sources = [planet for planet in mine(now) if garrison(planet)]
    strength = sum(map(garrison, sources))
    # The autopilot takes the neutral planets, so the fleet goes for a rival's if it can.
    targets = sorted(front(now), key=lambda planet: not planet["owner"])
    if targets and strength > 1.2 * defence(targets[0]):
        send(sources, targets[0])
