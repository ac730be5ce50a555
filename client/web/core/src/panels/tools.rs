//! The contents of the tool that is open.

use myriad_protocol::{Order, PlanetId, Source, TeamId};
use myriad_view::WarView;
use myriad_view::orders::choices::{
    RESOURCE_USES, SWITCHES, buildings, fighters, mixes, moon_label, roles,
};
use myriad_view::orders::{
    Counterpart, Offer, Shop, counterparts, outlook, rally_targets, send_targets, truce_terms,
};
use myriad_view::planet::inspector;
use serde::Serialize;
use tsify::Tsify;

use crate::command::{Command, Look, Tool};
use crate::parts::{Choice, Phrase, Tone};
use crate::viewer::Play;

/// A list is empty while nothing suitable is selected.
#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "tool", rename_all = "camelCase")]
pub(crate) enum ToolPanel {
    Send { targets: Vec<TargetRow> },
    Rally { targets: Vec<TargetRow>, stoppable: bool },
    Role { roles: Vec<Choice>, moons: Vec<MoonRow> },
    Autopilot { switches: Vec<Choice>, mixes: Vec<Choice>, ships: Vec<(String, String)> },
    Buy { summary: String, offers: Vec<OfferRow>, uses: String },
    Truces { terms: String, counterparts: Vec<CounterpartRow> },
    Inspect { name: String, sections: Vec<Facts> },
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct TargetRow {
    planet: PlanetId,
    owner: Option<TeamId>,
    outlook: Option<Phrase>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct OfferRow {
    label: String,
    effect: String,
    terms: String,
    /// None while it cannot be bought.
    command: Option<Command>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct CounterpartRow {
    team: TeamId,
    standing: Phrase,
    orders: Vec<Choice>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct MoonRow {
    label: String,
    buildings: Vec<Choice>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Facts {
    heading: String,
    lines: Vec<Fact>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Fact {
    label: String,
    tone: Tone,
    figure: String,
    /// From 0 to 1.
    bar: Option<f32>,
}

impl ToolPanel {
    pub(super) fn of(play: &Play, look: Look) -> Option<Self> {
        Some(match (play.tool?, play.war.command()) {
            (Tool::Inspect, _) => inspect(play, look),
            (_, None) => return None,
            (Tool::Send, _) => send(play),
            (Tool::Rally, _) => rally(play),
            (Tool::Role, _) => role(play),
            (Tool::Buy, _) => buy(play)?,
            (Tool::Truces, _) => truces(play)?,
            (Tool::Autopilot, Some(team)) => autopilot(&play.war, team),
        })
    }
}

fn send(Play { war, selection, .. }: &Play) -> ToolPanel {
    let row = |planet| {
        let plan = selection.plan(war, planet, selection.timing).ok();
        let outlook = plan.map(|(_, foreseen)| outlook(&foreseen).into());
        TargetRow { planet, owner: war.state.owner(planet), outlook }
    };
    ToolPanel::Send { targets: send_targets(war, selection).into_iter().map(row).collect() }
}

fn rally(Play { war, selection, .. }: &Play) -> ToolPanel {
    let row = |planet| TargetRow { planet, owner: war.team, outlook: None };
    let is_rallying = |planet: PlanetId| war.state.planets[planet.index()].rally.is_some();
    ToolPanel::Rally {
        targets: rally_targets(war, selection).into_iter().map(row).collect(),
        stoppable: selection.own_planets(war).into_iter().any(is_rallying),
    }
}

fn role(Play { war, selection, .. }: &Play) -> ToolPanel {
    let planets = selection.own_planets(war);
    let role_of = |planet: &PlanetId| war.state.planets[planet.index()].role;
    let roles = planets.first().map(role_of).map(|first| {
        let common = planets.iter().all(|planet| role_of(planet) == first).then_some(first);
        Choice::among(&roles(war), common, |role| Order::Role { planets: planets.clone(), role })
    });
    let moons = if let [planet] = planets[..] { moons(war, planet) } else { Vec::new() };
    ToolPanel::Role { roles: roles.unwrap_or_default(), moons }
}

fn moons(war: &WarView, planet: PlanetId) -> Vec<MoonRow> {
    let kinds = buildings(war).map(|(kind, name, blurb)| (Some(kind), name, blurb));
    let options: Vec<_> = [(None, "By its role".into(), None)].into_iter().chain(kinds).collect();
    let rows = (0..=u8::MAX).zip(&war.state.moons[planet.index()]).map(|(moon, &state)| {
        let buildings = options.iter().map(|&(building, ref label, blurb)| {
            Choice::new(label, Order::Build { planet, moon, building })
                .meaning(blurb)
                .chosen_if(building == state.planned)
        });
        MoonRow { label: moon_label(&war.chart, state), buildings: buildings.collect() }
    });
    rows.collect()
}

fn buy(Play { war, selection, .. }: &Play) -> Option<ToolPanel> {
    let shop = Shop::of(war)?;
    let row = |offer: Offer| OfferRow {
        terms: offer.terms(),
        command: offer
            .purchase
            .filter(|_| offer.obstacle.is_none())
            .map(|it| Order::Buy(it).into()),
        label: offer.label,
        effect: offer.effect,
    };
    let offers = shop.offers(&selection.own_planets(war));
    Some(ToolPanel::Buy {
        summary: shop.summary(),
        offers: offers.into_iter().map(row).collect(),
        uses: RESOURCE_USES.join(" "),
    })
}

fn truces(Play { war, selection, .. }: &Play) -> Option<ToolPanel> {
    let row = |Counterpart { team, standing, orders }| CounterpartRow {
        team,
        standing: standing.into(),
        orders: orders.into_iter().map(|(label, order)| Choice::new(label, order)).collect(),
    };
    let counterparts = counterparts(war, &selection.things).into_iter().map(row).collect();
    Some(ToolPanel::Truces { terms: truce_terms(war, "Select")?, counterparts })
}

fn autopilot(war: &WarView, team: TeamId) -> ToolPanel {
    let state = war.state.teams[team.index()];
    let switches = SWITCHES.map(|(switch, label, meaning)| {
        let mut flipped = state.autopilot;
        let is_on = *switch(&mut flipped);
        *switch(&mut flipped) = !is_on;
        Choice::new(label, Order::Autopilot(flipped)).meaning(meaning).chosen_if(is_on)
    });
    let mixes = Choice::among(&mixes(war), Some(state.mix), Order::Mix);
    ToolPanel::Autopilot {
        switches: switches.into(),
        mixes,
        ships: fighters(war).map(|(name, blurb)| (name, blurb.into())).collect(),
    }
}

/// The planet that was selected last, or else the one in the middle of the screen.
fn inspect(Play { war, selection, .. }: &Play, look: Look) -> ToolPanel {
    let planet = match selection.things.last() {
        Some(&Source::Planet(planet)) => planet,
        _ => war.nearest_planet(look.focus),
    };
    let fact = |inspector::Line { label, tone, figure, bar }| Fact {
        label,
        tone: tone.into(),
        figure,
        bar,
    };
    let sections = (inspector::sections(war, planet).into_iter())
        .map(|(heading, lines)| Facts { heading, lines: lines.into_iter().map(fact).collect() });
    ToolPanel::Inspect { name: war.name(planet).into(), sections: sections.collect() }
}
