//! What a spectator is shown: the caption of the director's shot, and the latest events.

use myriad_protocol::history::Event;
use myriad_protocol::{PlanetId, Side, TeamId, Tick};
use myriad_view::WarView;
use myriad_view::camera::Caption;
use myriad_view::camera::director::Subject;
use myriad_view::words::grouped;
use serde::Serialize;
use tsify::Tsify;

use crate::parts::Phrase;
use crate::viewer::Play;

const TICKER_LINES: usize = 6;

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct ShotCaption {
    headline: String,
    story: Vec<Phrase>,
    sides: Option<[BattleSide; 2]>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct BattleSide {
    team: TeamId,
    ships: String,
    strength: u32,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Ticker(Vec<EventLine>);

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct EventLine {
    tick: Tick,
    time: String,
    team: Option<TeamId>,
    words: Vec<Phrase>,
    planet: Option<PlanetId>,
}

impl ShotCaption {
    pub(super) fn of(Play { war, director, .. }: &Play) -> Option<Self> {
        let director = director.as_ref().filter(|_| !war.is_over() && !war.state.is_withheld())?;
        let Caption { headline, story, mut sides } = match director.subject() {
            Subject::Galaxy => Caption::of_galaxy(war),
            Subject::Planet(planet) => Caption::of_planet(war, planet),
            Subject::Fleet(id) => Caption::of_fleet(war, war.state.fleets.get(&id)?),
        };
        // By team rather than by strength, so that the sides do not change places in an even fight.
        sides.iter_mut().for_each(|sides| sides.sort_by_key(|side| side.team));
        let side = |Side { team, might }| BattleSide {
            team,
            ships: grouped(might.ships),
            strength: might.strength,
        };
        let sides = sides.map(|sides| sides.map(side));
        Some(Self { headline, story: Phrase::sentence(war, story), sides })
    }
}

impl Ticker {
    pub(super) fn of(war: &WarView) -> Option<Self> {
        war.command().is_none().then(|| Self(EventLine::latest(war).take(TICKER_LINES).collect()))
    }
}

impl EventLine {
    /// Those that this page has words for, the latest first.
    pub(super) fn latest(war: &WarView) -> impl Iterator<Item = Self> {
        war.events().filter_map(|event| Self::of(war, event))
    }

    pub(super) fn of(war: &WarView, event: &Event) -> Option<Self> {
        Some(Self {
            tick: event.tick,
            time: event.tick.clock(),
            team: event.team,
            words: Phrase::sentence(war, event.sentence(&war.chart)?),
            planet: event.planet.or_else(|| war.whereabouts(event.team?)),
        })
    }
}
