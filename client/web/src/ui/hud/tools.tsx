// The panel of the tool that is open: Send, Rally, Role, Autopilot, Buy, Truces or the inspector.

import { useEffect } from "preact/hooks";

import type { Facts, TargetRow, ToolPanel as Contents } from "../../../generated/core";
import { aimAt, dropAim, giveOrder } from "../../input/hand";
import { targetOf } from "../../input/pointers";
import { ink, teamInk } from "../../palette";
import { act, send } from "../../session/session";
import { panels } from "../../session/state";
import { Cards, ChoiceButton, IconButton, Menu } from "../kit/buttons";
import { Bar, Emblem, Toned, teamName } from "../kit/text";

const TITLES = {
  send: "Send to",
  rally: "Rally at",
  role: "Role",
  autopilot: "Autopilot",
  buy: "Buy",
  truces: "Truces",
};

export function ToolPanel() {
  const contents = panels.tool.value;
  if (!contents) return null;
  const title = contents.tool === "inspect" ? contents.name : TITLES[contents.tool];
  return (
    <section class="tool glass" aria-label={title}>
      <header class="panel-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => act("closeTool")} />
      </header>
      <div class="scrolls">
        <Tool {...contents} />
      </div>
    </section>
  );
}

function Tool(contents: Contents) {
  switch (contents.tool) {
    case "send":
      return <Targets targets={contents.targets} ifNone="Select a planet or a fleet first." />;
    case "rally":
      return (
        <>
          <Targets targets={contents.targets} ifNone="Pick on the map where new fighters fly." />
          {contents.stoppable && (
            <button class="button small" onClick={() => act("stopRally")}>
              Stop the rally
            </button>
          )}
        </>
      );
    case "role":
      if (contents.roles.length === 0) return <p class="empty">Select a planet of yours first.</p>;
      return (
        <>
          <Cards label="Role" choices={contents.roles} />
          {contents.moons.length > 0 && <h3 class="heading">Moons</h3>}
          {contents.moons.map(({ label, buildings }, moon) => (
            <label key={moon} class="moon">
              <span>{label}</span>
              <Menu label={`Moon ${moon + 1}`} choices={buildings} />
            </label>
          ))}
        </>
      );
    case "autopilot":
      return (
        <>
          <Cards label="What the autopilot does" choices={contents.switches} />
          <h3 class="heading">Production mix</h3>
          <Cards label="Production mix" choices={contents.mixes} />
          {contents.ships.map(([name, blurb]) => (
            <p key={name} class="empty">
              <b>{name}.</b> {blurb}
            </p>
          ))}
        </>
      );
    case "buy":
      return (
        <>
          <p class="empty">{contents.summary}</p>
          <div class="cards offers" role="group" aria-label="Offers">
            {contents.offers.map(({ label, effect, terms, command }, place) => (
              <button key={place} disabled={!command} onClick={() => command && send(command)}>
                <b>{label}</b>
                <small>{effect}</small>
                <small class="terms">{terms}</small>
              </button>
            ))}
          </div>
          <p class="empty">{contents.uses}</p>
        </>
      );
    case "truces":
      return (
        <>
          <p class="empty">{contents.terms}</p>
          <ul class="counterparts">
            {contents.counterparts.map(({ team, standing, orders }) => (
              <li key={team} aria-label={teamName(team)}>
                <Emblem team={team} />
                <b style={{ color: teamInk(team) }}>{teamName(team)}</b>
                <Toned phrase={standing} />
                <span class="buttons">
                  {orders.map((choice) => (
                    <ChoiceButton key={choice.label} choice={choice} />
                  ))}
                </span>
              </li>
            ))}
          </ul>
        </>
      );
    case "inspect":
      return contents.sections.map((facts) => <FactList key={facts.heading} {...facts} />);
  }
}

function Targets({ targets, ifNone }: { targets: TargetRow[]; ifNone: string }) {
  useEffect(() => () => void dropAim(), []);
  if (targets.length === 0) return <p class="empty">{ifNone}</p>;
  const rows = targets.map(({ planet, owner, outlook }) => (
    <button
      key={planet}
      class="row target"
      onClick={(event) => giveOrder(targetOf(planet, event))}
      onPointerEnter={() => aimAt({ planet }, "list")}
      onFocus={() => aimAt({ planet }, "list")}
      onPointerLeave={dropAim}
    >
      <Emblem team={owner} />
      <b>{panels.atlas.value?.planets[planet]?.name}</b>
      <small>{outlook && <Toned phrase={outlook} />}</small>
    </button>
  ));
  return <div class={targets.some((row) => row.outlook) ? "targets" : "targets brief"}>{rows}</div>;
}

function FactList({ heading, lines }: Facts) {
  return (
    <>
      {heading && <h3 class="heading">{heading}</h3>}
      {lines.map(({ label, tone, figure, bar }, index) => (
        <p key={index} class="fact">
          <span style={{ color: ink(tone) }}>
            {typeof tone === "object" && "team" in tone && <Emblem team={tone.team} />} {label}
          </span>
          <span>{figure}</span>
          {bar !== undefined && <Bar share={bar} colour={ink(tone)} />}
        </p>
      ))}
    </>
  );
}
