// The page's icons: strokes on a grid of 24.

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  all: `${ring(7, 7, 3)}${ring(17, 7, 3)}${ring(7, 17, 3)}${ring(17, 17, 3)}`,
  ahead: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  autopilot: `${ring(12, 12, 9)}${ring(12, 12, 2)}M3.5 10l6.5 2M20.5 10L14 12M12 14v7`,
  back: "M20 6l-7 6 7 6zM11 6l-7 6 7 6z",
  battle: "M4 4l13 13M20 4L7 17M14 20l6-6M4 14l6 6M17 17l3 3M7 17l-3 3",
  chat: "M4 5h16v11H11l-5 4v-4H4z",
  check: "M5 12.5l5 5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  director: "M3 7h12v10H3zM15 11l6-3.5v9L15 13",
  forces: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  help: `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.6 2.3c-.8.4-1.1 1-1.1 1.7M12 16.5v.3`,
  inspect: `${ring(10.5, 10.5, 6.5)}M15.5 15.5L21 21`,
  invite: `${ring(9, 8, 4)}M2 21c0-4 3-6 7-6s7 2 7 6M19 6v6M16 9h6`,
  map: `M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5${ring(12, 12, 2.5)}`,
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  pause: "M8 5v14M16 5v14",
  ping: `${ring(12, 12, 5.5)}M12 2v4M12 18v4M2 12h4M18 12h4M12 12v.1`,
  play: "M7 5l12 7-12 7z",
  plus: "M5 12h14M12 5v14",
  rally: "M6 21V4h12l-3 4 3 4H6",
  recall: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  release: "M5 11h14v9H5zM8 11V7a4 4 0 0 1 7.7-1.5",
  role: "M3 20V10l6 4v-4l6 4V4h5v16z",
  scores: "M5 20v-8M12 20V4M19 20V9",
  send: "M21 3l-7 18-3-8-8-3z",
  shuffle: "M20 12a8 8 0 1 1-2.5-5.8M19 3v4.5h-4.5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
