// What there is to draw. It knows no WebGL, and so outlasts a lost context.

import type { Viewport } from "../camera/viewport";
import type { Detail } from "../detail";
import type { BatchKind, SceneMap, SceneUpdate } from "../update";
import { BUILDING_WORDS, DESIGNS, queueBuildings } from "./buildings";
import { Clock } from "./clock";
import { Crowds, PLANET_WORDS } from "./crowds";
import { Effects } from "./effects";
import { Records } from "./records";
import { ShipSorter } from "./ship-sorter";
import { ShipTable } from "./ship-table";

export class Scene {
  map: SceneMap | undefined;
  /** How far the outermost planet is from the middle, on the plane. */
  mapRadius = 1;
  /** The tick that the creatures' records describe. */
  creaturesAt = 0;
  /** Wall-clock seconds, for decoration alone. */
  seconds = 0;
  /** The last batch of each kind that replaces the one before, with the words in its records. */
  readonly records = {
    models: new Records(16),
    globes: new Records(8),
    wedges: new Records(16),
    rocks: new Records(4),
    clouds: new Records(8),
    planets: new Records(PLANET_WORDS),
    crowds: new Records(4),
    lanes: new Records(4),
    buildings: new Records(BUILDING_WORDS),
    vortices: new Records(4),
    fog: new Records(312),
    creatures: new Records(24),
  };
  readonly clock = new Clock();
  readonly ships = new ShipTable();
  readonly sorter = new ShipSorter();
  readonly effects = new Effects();
  /** By design. */
  readonly buildingQueues = Array.from({ length: DESIGNS }, () => new Records(1));
  private readonly crowds = new Crowds();

  apply({ map, clearsShips, time, batches }: SceneUpdate): void {
    if (map) this.begin(map, time.now);
    if (clearsShips) this.ships.clear();
    this.clock.time = time;
    for (const { kind, bytes } of batches) this.take(kind, new Uint32Array(bytes.buffer), time.now);
    // If those that replace them waited for their tick, the picture would blink.
    if (clearsShips) this.ships.playAll();
  }

  /** Brings it to this frame's moment, and chooses what is in view. */
  advance(seconds: number, view: Viewport, detail: Detail): void {
    const { clock, crowds, records } = this;
    this.seconds += seconds;
    clock.advance(seconds);
    this.ships.play(clock.now);
    crowds.plan(records.planets, records.crowds, view, detail, seconds);
    this.sorter.thinOut(seconds, detail);
    this.sorter.sort(this.ships, crowds.zones, clock.now, view, detail);
    this.effects.show(clock.now, view, detail);
    queueBuildings(records.buildings, view, this.buildingQueues);
  }

  private begin(map: SceneMap, now: number): void {
    // The same map comes again after a hidden spell, and the camera must then stay where it is.
    if (JSON.stringify(map) !== JSON.stringify(this.map)) {
      this.map = map;
      this.mapRadius = map.places.reduce((most, [x, , z]) => Math.max(most, Math.hypot(x, z)), 1);
      this.crowds.layOut(map.places);
    }
    this.clock.now = now;
    this.ships.clear();
    this.effects.clear();
    for (const records of Object.values(this.records)) records.clear();
  }

  private take(kind: BatchKind, words: Uint32Array, now: number): void {
    switch (kind) {
      case "ships":
        return this.ships.add(words);
      case "beams":
      case "fireballs":
      case "shocks":
      case "sparks":
        return this.effects[kind].add(words, now);
      default:
        if (kind === "creatures") this.creaturesAt = now;
        this.records[kind].replace(words);
    }
  }
}
