// Lays out the screen of a war. Whatever is not a panel lets the pointer through to the map.

import { ACTIONS } from "../../input/actions";
import { isDirected } from "../../map/camera";
import { settings } from "../../settings";
import { Chat, RecentChat } from "../chat";
import { ActionButton } from "../kit/buttons";
import { MapSlot } from "../kit/map-slot";
import { Banners, Toasts } from "../notices";
import { ReportDialog } from "../report/report";
import { isChatting, isHudHidden, isInCommand, report } from "../state";
import { Alerts } from "./alerts";
import { Caption } from "./caption";
import { Dock, SpectatorDock } from "./dock";
import { FloatingPreview } from "./preview";
import { Roster } from "./roster";
import { Scoreboard } from "./scoreboard";
import { Ticker } from "./ticker";
import { ToolPanel } from "./tools";
import { TopBar } from "./top-bar";
import { ViewPad } from "./view-pad";

/** A clicked button does not keep the focus, or it would take Space and Enter from the map. */
function keepFocusOnMap(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
}

export function Hud() {
  if (isHudHidden.value) {
    return (
      <ActionButton action={ACTIONS.hide} icon="menu" label="Show the interface" class="unhide" />
    );
  }
  return (
    <>
      <main class="hud" onMouseDown={keepFocusOnMap}>
        <TopBar />
        <div class="hud-left">
          <Scoreboard />
          <Alerts />
        </div>
        <MapSlot>
          <Banners />
          <div class="narrow-only">
            <Alerts />
          </div>
          <div class="slot-foot">
            <div class="narrow-only">{!isChatting.value && <RecentChat />}</div>
            <Toasts />
            {isDirected.value && <Caption />}
          </div>
        </MapSlot>
        <div class="hud-right">
          <aside class="side-list glass roomy-only">
            {isInCommand.value ? <Roster /> : <Ticker />}
          </aside>
          <ToolPanel />
          <ViewPad />
        </div>
        <div class="hud-chat">
          {isChatting.value ? (
            <div class="glass">
              <Chat onClose={() => (isChatting.value = false)} />
            </div>
          ) : (
            <div class="roomy-only">
              <RecentChat />
            </div>
          )}
        </div>
        {isInCommand.value ? <Dock /> : <SpectatorDock />}
      </main>
      <FloatingPreview />
      {report.value && settings.name.value && <ReportDialog tab={report.value} />}
    </>
  );
}
