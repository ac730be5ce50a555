//! What a player in command has selected, and what an order would do with it.

use glam::Vec3;
use myriad_protocol::control::Phase;
use myriad_protocol::{Order, PlanetId, Share, Source};
use myriad_view::orders::choices::TIMINGS;
use myriad_view::orders::{self, roster, summary};
use myriad_view::orders::{Shop, affordable, is_asked};
use myriad_view::seats::giving_up;
use myriad_view::words::{counted, grouped};
use serde::Serialize;
use tsify::Tsify;

use crate::command::{Act, Ask, Command, Tool};
use crate::parts::{Choice, Phrase, Tone};
use crate::viewer::{Play, Viewer};

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Orders {
    /// Of the selection, if it can be given orders.
    summary: Option<String>,
    has_planets: bool,
    /// Its three resources, and how much it can buy. `None` in a match without one.
    treasury: Option<(Vec<Phrase>, String)>,
    /// `None` in a match without diplomacy.
    is_asked: Option<bool>,
    shares: Vec<Choice>,
    timings: Vec<Choice>,
    pause: String,
    give_up: Choice,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Preview {
    target: PlanetId,
    /// "send to Vega"
    action: String,
    outcome: String,
    tone: Tone,
    /// The line that each source would fly. There is none if the order would be refused.
    ways: Vec<Vec<Vec3>>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Roster(Vec<RosterSection>);

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct RosterSection {
    heading: &'static str,
    entries: Vec<RosterEntry>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct RosterEntry {
    thing: Source,
    name: String,
    strength: String,
    note: Option<Phrase>,
    is_selected: bool,
}

impl Orders {
    pub(super) fn of(viewer: &Viewer, Play { war, selection, .. }: &Play) -> Option<Self> {
        let (session, team) = (&viewer.session, war.command()?);
        let share = |share: Share| {
            Choice::new(format!("{}%", share.percent()), Act::Share(share))
                .meaning("The share of a planet's fighters that a send takes")
                .chosen_if(share == selection.share)
        };
        let rights = session.rights();
        let is_shared = session.members().filter(|member| member.team == Some(team)).count() > 1;
        let (label, consequence) = giving_up(rights.surrenders, is_shared);
        let give_up: Command =
            if rights.surrenders { Order::Surrender.into() } else { Ask::Spectate.into() };
        Some(Self {
            summary: summary(war, &selection.sources(war)),
            has_planets: !selection.own_planets(war).is_empty(),
            treasury: Shop::of(war).map(|shop| {
                let offers = shop.offers(&selection.own_planets(war));
                (shop.balance().map(Phrase::from).into(), affordable(&offers))
            }),
            is_asked: war.state.diplomacy.as_ref().map(|_| is_asked(war)),
            shares: Share::ALL.map(share).into(),
            timings: Choice::among(&TIMINGS, Some(selection.timing), Act::Timing),
            pause: match session.phase()? {
                Phase::Paused { .. } => "Resume".into(),
                _ if rights.pauses_freely => "Pause".into(),
                _ => format!("Pause ({} left)", counted(session.me()?.pauses_left.into(), "pause")),
            },
            give_up: Choice::new(label, give_up).meaning(consequence),
        })
    }
}

impl Preview {
    pub(super) fn of(Play { war, selection, tool, aim, .. }: &Play) -> Option<Self> {
        let aim = aim.filter(|aim| selection.things != [Source::Planet(aim.planet)])?;
        let preview = match tool {
            _ if selection.sources(war).is_empty() => return None,
            Some(Tool::Rally) => orders::Preview::rally(war, selection, aim.planet),
            _ => {
                let timing = aim.timing.unwrap_or(selection.timing);
                orders::Preview::send(war, selection, aim.planet, timing)
            }
        };
        Some(Self {
            target: aim.planet,
            action: format!("{} {}", preview.verb, war.name(aim.planet)),
            outcome: preview.text,
            tone: preview.tone.into(),
            ways: preview.ways,
        })
    }
}

impl Roster {
    pub(super) fn of(Play { war, selection, .. }: &Play) -> Option<Self> {
        let entry = |entry: roster::Entry| RosterEntry {
            thing: entry.thing,
            name: entry.name,
            strength: grouped(entry.strength),
            note: entry.note.map(Phrase::from),
            is_selected: selection.has(entry.thing),
        };
        let sections =
            roster::sections(war, war.command()?).into_iter().map(|(heading, entries)| {
                RosterSection { heading, entries: entries.into_iter().map(entry).collect() }
            });
        Some(Self(sections.collect()))
    }
}
