// Everything that is drawn, in order. Solid things come before the light that they may hide.

import type { Detail } from "../detail";
import type { Records } from "../scene/records";
import type { Scene } from "../scene/scene";
import beams from "../shaders/beams.glsl";
import buildings from "../shaders/buildings.glsl";
import burst from "../shaders/burst.glsl";
import clouds from "../shaders/clouds.glsl";
import course from "../shaders/course.glsl";
import creatures from "../shaders/creatures.glsl";
import disc from "../shaders/disc.glsl";
import dots from "../shaders/dots.glsl";
import fireballs from "../shaders/fireballs.glsl";
import fog from "../shaders/fog.glsl";
import globes from "../shaders/globes.glsl";
import grounds from "../shaders/grounds.glsl";
import halos from "../shaders/halos.glsl";
import hull from "../shaders/hull.glsl";
import hulls from "../shaders/hulls.glsl";
import lanes from "../shaders/lanes.glsl";
import rings from "../shaders/rings.glsl";
import rocks from "../shaders/rocks.glsl";
import ship from "../shaders/ship.glsl";
import shocks from "../shaders/shocks.glsl";
import sparks from "../shaders/sparks.glsl";
import stars from "../shaders/stars.glsl";
import streaks from "../shaders/streaks.glsl";
import territory from "../shaders/territory.glsl";
import vortices from "../shaders/vortices.glsl";
import wakes from "../shaders/wakes.glsl";
import type { Brush } from "./brush";

/**
 * How a layer meets those before it. A wash blends with them all, however near they are. A solid
 * hides what is behind it, and a cutout also blends at its edges. Light is hidden by those two.
 */
export type Surface = "wash" | "solid" | "cutout" | "light";

export interface Layer {
  shader: readonly string[];
  surface: Surface;
  draw: (brush: Brush, scene: Scene, detail: Detail) => void;
}

/** The vertices of one record. They mirror the shaders. */
const QUAD = 6;
const FOG_PATCH = QUAD * 16;
const SHOWER = 3 * 8;
const WAKE = 2 * 8;

/** A layer that makes so many vertices of each record. */
function triangles(
  shader: string[],
  surface: Surface,
  vertices: number,
  records: (scene: Scene) => Records,
): Layer {
  return {
    shader,
    surface,
    draw: (brush, scene) => brush.draw("TRIANGLES", records(scene), vertices),
  };
}

/** The globes of the planets come before those of the moons. */
function aroundPlanets(shader: string[], surface: Surface): Layer {
  const draw: Layer["draw"] = (brush, { records }) =>
    brush.draw("TRIANGLES", records.globes, QUAD, records.planets.count);
  return { shader, surface, draw };
}

function ships(shader: string[], surface: Surface, draw: Layer["draw"]): Layer {
  return {
    shader: [course, ship, ...shader],
    surface,
    draw(brush, scene, detail) {
      brush.lookUpIn(scene.ships.slots);
      draw(brush, scene, detail);
    },
  };
}

const drawBuildings: Layer["draw"] = (brush, { map, records, buildingQueues }) => {
  brush.lookUpIn(records.buildings);
  for (let design = 0; map && design < buildingQueues.length; design++) {
    const { first, whole } = map.buildingModels[design]!;
    brush.drawModel(records.models, first, whole, buildingQueues[design]!);
  }
};

const drawHulls: Layer["draw"] = (brush, { map, records, sorter }) => {
  for (let shape = 0; map && shape < map.shipModels.length; shape++) {
    const { first, coarse, whole } = map.shipModels[shape]!;
    brush.drawModel(records.models, first, coarse, sorter.hulls[shape * 2]!);
    brush.drawModel(records.models, first, whole, sorter.hulls[shape * 2 + 1]!);
  }
};

export const LAYERS: readonly Layer[] = [
  {
    shader: [stars],
    surface: "wash",
    draw: (brush, { records }, detail) => brush.draw("POINTS", records.planets, 1, detail.stars),
  },
  triangles([territory], "wash", 3, ({ records }) => records.wedges),
  triangles([clouds], "wash", QUAD, ({ records }) => records.clouds),
  aroundPlanets([grounds, disc, halos], "wash"),
  triangles([grounds, disc, globes], "cutout", QUAD, ({ records }) => records.globes),
  triangles([rocks], "cutout", QUAD, ({ records }) => records.rocks),
  { shader: [hull, buildings], surface: "solid", draw: drawBuildings },
  triangles([fog], "light", FOG_PATCH, ({ records }) => records.fog),
  ships([hull, hulls], "solid", drawHulls),
  aroundPlanets([grounds, rings], "light"),
  triangles([lanes], "light", QUAD, ({ records }) => records.lanes),
  ships([wakes], "light", (brush, { sorter }) => brush.draw("TRIANGLE_STRIP", sorter.wakes, WAKE)),
  triangles([creatures], "light", QUAD, ({ records }) => records.creatures),
  ships([dots], "light", (brush, { sorter }) => brush.draw("POINTS", sorter.dots, 1)),
  ships([streaks], "light", (brush, { sorter }) => brush.draw("TRIANGLES", sorter.streaks, 3)),
  triangles([vortices], "light", QUAD, ({ records }) => records.vortices),
  triangles([beams], "light", QUAD, ({ effects }) => effects.beams.shown),
  triangles([burst, fireballs], "light", QUAD, ({ effects }) => effects.fireballs.shown),
  triangles([burst, shocks], "light", QUAD, ({ effects }) => effects.shocks.shown),
  triangles([burst, sparks], "light", SHOWER, ({ effects }) => effects.sparks.shown),
];
