// Whether the player has asked their system for less motion.

const query = matchMedia("(prefers-reduced-motion: reduce)");

/** If so, the camera cuts instead of travelling, ornaments stand still, and nothing flashes. */
export function wantsCalm(): boolean {
  return query.matches;
}
