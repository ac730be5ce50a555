"""Expand and turtle: the autopilot takes the neutral planets, and the border is fortified."""

from myriad import give_role, mine, turns

for now in turns():
    rivals = {planet["name"] for planet in now["planets"] if planet["front"] and planet["owner"]}
    give_role([planet for planet in mine(now) if rivals & set(planet["lanes"])], "fortress")
    give_role([planet for planet in mine(now) if not rivals & set(planet["lanes"])], "forge")
