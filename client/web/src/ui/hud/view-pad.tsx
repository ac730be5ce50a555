// The buttons that move the camera, and those that a phone has no room for elsewhere.

import { ACTIONS } from "../../input/actions";
import { isPinging } from "../../input/hand";
import { isDirected } from "../../map/camera";
import { ActionButton } from "../kit/buttons";
import { isInCommand, toggle } from "../state";

export function ViewPad() {
  return (
    <nav class="view-pad glass" aria-label="View">
      {isInCommand.value && (
        <ActionButton action={ACTIONS.forces} icon="forces" word="Forces" class="narrow-only" />
      )}
      <ActionButton
        action={ACTIONS.ping}
        icon="ping"
        word="Ping"
        class="narrow-only"
        isOn={isPinging.value}
        onClick={() => toggle(isPinging)}
      />
      <ActionButton action={ACTIONS.inspect} icon="inspect" word="Planet" />
      <ActionButton
        action={ACTIONS.director}
        icon="director"
        word="Director"
        isOn={isDirected.value}
      />
      <ActionButton action={ACTIONS.battle} icon="battle" word="Battle" />
      <ActionButton action={ACTIONS.wholeMap} icon="map" word="Map" />
      <ActionButton action={ACTIONS.zoomOut} icon="minus" class="roomy-only" />
      <ActionButton action={ACTIONS.zoomIn} icon="plus" class="roomy-only" />
    </nav>
  );
}
