// The part of a screen that is left for the map. The camera fits the galaxy into it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { hand } from "../../input/hand";
import { camera } from "../../map/camera";

/** From the slot's edges to the outermost planets' centres, in pixels. Plates hang below. */
const INSET = { side: 26, top: 22, bottom: 36 };

function fit(slot: HTMLElement): void {
  const box = slot.getBoundingClientRect();
  const [left, right] = [box.left + INSET.side, box.right - INSET.side];
  const [top, bottom] = [box.top + INSET.top, box.bottom - INSET.bottom];
  hand.room = { left, top, right, bottom };
  camera.setMargins({ left, top, right: innerWidth - right, bottom: innerHeight - bottom });
}

/** Its children lie over the map, and take no room from it. */
export function MapSlot({ children }: { children?: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const slot = element.current!;
    const observer = new ResizeObserver(() => fit(slot));
    observer.observe(slot);
    observer.observe(slot.parentElement!);
    fit(slot);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={element} class="map-slot">
      {children}
    </div>
  );
}
