// Paints a still of a war: fleets that stream from three planets into one battle.
//
// The battle is at the origin, and everything that matters lies within 500 units of it.

type Point = readonly [x: number, y: number];
type Rgb = readonly [number, number, number];
type Pen = CanvasRenderingContext2D;

interface Side {
  colour: Rgb;
  home: Point;
  radius: number;
  /** Each stream of ships bends towards one of these. */
  bends: Point[];
  ships: number;
}

const SIDES: Side[] = [
  {
    colour: [84, 150, 255],
    home: [400, 430],
    radius: 250,
    bends: [
      [-30, 330],
      [400, 40],
    ],
    ships: 2400,
  },
  {
    colour: [255, 150, 70],
    home: [385, -215],
    radius: 50,
    bends: [
      [20, -400],
      [220, -60],
    ],
    ships: 1500,
  },
  {
    colour: [80, 226, 160],
    home: [-320, 215],
    radius: 32,
    bends: [
      [-370, -130],
      [-140, 170],
    ],
    ships: 1100,
  },
];
const WHITE: Rgb = [255, 244, 228];
const FIRE: Rgb = [255, 140, 50];
const NIGHT: Rgb = [3, 6, 14];
const MOST_PIXEL_RATIO = 2;

const rgba = (colour: Rgb, alpha: number) => `rgba(${colour.join()},${alpha})`;

/** Seeded, so that a resize paints the same picture. */
class Dice {
  private state = 20_011;

  /** From 0 to 1. */
  roll(): number {
    this.state = (this.state * 48_271) % 0x7fff_ffff;
    return this.state / 0x7fff_ffff;
  }

  /** Mostly within `spread` of `centre`. */
  near([x, y]: Point, spread: number): Point {
    const bell = () => (this.roll() + this.roll() + this.roll() - 1.5) * spread;
    return [x + bell(), y + bell()];
  }
}

export function paintPoster(canvas: HTMLCanvasElement): void {
  const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
  const [width, height] = [canvas.clientWidth * ratio, canvas.clientHeight * ratio];
  Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const scale = Math.max(width / 1400, height / 940, 0.5 * ratio);
  pen.setTransform(scale, 0, 0, scale, width / 2, height / 2);

  const dice = new Dice();
  paintSky(pen, dice);
  for (const side of SIDES) paintPlanet(pen, dice, side);
  pen.globalCompositeOperation = "lighter";
  for (const side of SIDES) paintFleet(pen, dice, side);
  paintBattle(pen, dice);
}

function glow(pen: Pen, [x, y]: Point, radius: number, colour: Rgb, alpha: number): void {
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const at of [0, 0.15, 0.35, 0.6, 1])
    light.addColorStop(at, rgba(colour, alpha * (1 - at) ** 2.5));
  pen.fillStyle = light;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

function paintSky(pen: Pen, dice: Dice): void {
  for (let cloud = 0; cloud < 36; cloud++) {
    const along = dice.roll() * 2 - 1;
    const colour: Rgb = cloud % 3 ? [46, 70, 170] : [170, 56, 140];
    glow(pen, dice.near([along * 700, -along * 260], 190), 160 + dice.roll() * 300, colour, 0.17);
  }
  for (let star = 0; star < 900; star++) {
    const size = 0.7 + dice.roll() ** 8 * 1.5;
    pen.fillStyle = rgba([215, 228, 255], 0.1 + dice.roll() ** 3 * 0.8);
    pen.fillRect((dice.roll() - 0.5) * 1400, (dice.roll() - 0.5) * 940, size, size);
  }
}

/** A banded globe, lit by the battle. */
function paintPlanet(pen: Pen, dice: Dice, { home, radius, colour }: Side): void {
  glow(pen, home, radius * 2 + 70, colour, 0.55);
  pen.save();
  pen.translate(...home);
  pen.scale(radius, radius);
  pen.rotate(Math.atan2(-home[1], -home[0]));
  pen.beginPath();
  pen.arc(0, 0, 1, 0, 2 * Math.PI);
  pen.clip();
  pen.fillStyle = rgba(colour, 1);
  pen.fill();
  for (let band = 0; band < 90; band++) {
    pen.strokeStyle = rgba(band % 2 ? WHITE : NIGHT, 0.04 + dice.roll() * 0.09);
    pen.lineWidth = 0.006 + dice.roll() ** 3 * 0.12;
    pen.beginPath();
    pen.arc(1.3, 2.7, 2 + dice.roll() * 2, 0, 2 * Math.PI);
    pen.stroke();
  }
  const night = pen.createRadialGradient(-0.9, 0, 0.95, -0.6, 0, 1.62);
  night.addColorStop(0, rgba(NIGHT, 0.96));
  night.addColorStop(0.55, rgba(NIGHT, 0.62));
  night.addColorStop(0.92, rgba(NIGHT, 0));
  night.addColorStop(1, rgba(WHITE, 0.55));
  pen.fillStyle = night;
  pen.fillRect(-1, -1, 2, 2);
  pen.restore();
}

function paintFleet(pen: Pen, dice: Dice, { home, radius, bends, ships, colour }: Side): void {
  for (let ship = 0; ship < ships; ship++) {
    const bend = bends[ship % bends.length]!;
    const out = radius / Math.hypot(bend[0] - home[0], bend[1] - home[1]);
    const from = dice.near(between(home, bend, out), 5 + radius * 0.1);
    const [by, to] = [dice.near(bend, 55), dice.near([0, 0], 125)];
    // Ships leave in waves.
    const even = dice.roll() ** 0.8;
    const progress = even + Math.sin(even * 19) * 0.03;
    const [behind, ahead] = [between(from, by, progress), between(by, to, progress)];
    const heading = Math.atan2(ahead[1] - behind[1], ahead[0] - behind[0]);
    const size = 1.1 + dice.roll() ** 30 * 5.5 + progress * 0.9;
    paintShip(
      pen,
      between(behind, ahead, progress),
      heading,
      size,
      colour,
      0.4 + dice.roll() * 0.6,
    );
  }
}

function between([x, y]: Point, [toX, toY]: Point, share: number): Point {
  return [x + (toX - x) * share, y + (toY - y) * share];
}

const HULL = new Path2D("M1.3 0L-1 .8L-.5 0L-1-.8z");
const WAKE = new Path2D("M-.5 .25L-9 0L-.5-.25z");

function paintShip(
  pen: Pen,
  at: Point,
  heading: number,
  size: number,
  colour: Rgb,
  alpha: number,
): void {
  pen.save();
  pen.translate(...at);
  pen.rotate(heading);
  pen.scale(size, size);
  pen.fillStyle = rgba(colour, alpha * 0.3);
  pen.fill(WAKE);
  pen.fillStyle = rgba(colour, alpha);
  pen.fill(HULL);
  pen.restore();
}

function paintBattle(pen: Pen, dice: Dice): void {
  glow(pen, [0, 0], 340, FIRE, 0.2);
  for (let beam = 0; beam < 45; beam++) {
    const { home, colour } = SIDES[beam % SIDES.length]!;
    const from = dice.near(between([0, 0], home, 0.17), 85);
    const to = dice.near([0, 0], 135);
    const light = pen.createLinearGradient(...from, ...to);
    light.addColorStop(0, rgba(colour, 0.1));
    light.addColorStop(1, rgba(colour, 0.9));
    pen.strokeStyle = light;
    pen.lineWidth = 0.6 + dice.roll() ** 3 * 1.6;
    pen.stroke(new Path2D(`M${from.join()}L${to.join()}`));
    const blast = 5 + dice.roll() ** 4 * 30;
    glow(pen, to, blast * 1.6, FIRE, 0.7);
    glow(pen, to, blast * 0.5, WHITE, 0.9);
  }
}
