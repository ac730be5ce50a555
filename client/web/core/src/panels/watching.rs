//! What a spectator is shown: the director's shot with its caption, and the latest events.

use myriad_protocol::history::Event;
use myriad_protocol::{PlanetId, Side, Source, TeamId};
use myriad_view::WarView;
use myriad_view::camera::Caption;
use myriad_view::camera::director::Subject;
use myriad_view::words::grouped;
use serde::Serialize;
use tsify::Tsify;

use super::parts::Phrase;
use crate::viewer::Play;

const TICKER_LINES: usize = 6;

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Shot {
    /// Without one, it is of the whole map.
    subject: Option<Source>,
    caption: Option<ShotCaption>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct ShotCaption {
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
    time: String,
    team: Option<TeamId>,
    words: Vec<Phrase>,
    planet: Option<PlanetId>,
}

impl Shot {
    pub(super) fn of(Play { war, director, .. }: &Play) -> Option<Self> {
        let (subject, caption) = match director.as_ref()?.subject() {
            Subject::Galaxy => (None, Some(Caption::of_galaxy(war))),
            Subject::Planet(id) => (Some(Source::Planet(id)), Some(Caption::of_planet(war, id))),
            Subject::Fleet(id) => {
                let caption = war.state.fleets.get(&id).map(|fleet| Caption::of_fleet(war, fleet));
                (Some(Source::Fleet(id)), caption)
            }
        };
        let caption = caption.filter(|_| !war.is_over() && !war.state.is_withheld());
        Some(Self { subject, caption: caption.map(|caption| ShotCaption::of(war, caption)) })
    }
}

impl ShotCaption {
    fn of(war: &WarView, Caption { headline, story, mut sides }: Caption) -> Self {
        // By team rather than by strength, so that the sides do not change places in an even fight.
        sides.iter_mut().for_each(|sides| sides.sort_by_key(|side| side.team));
        let side = |Side { team, might }| BattleSide {
            team,
            ships: grouped(might.ships),
            strength: might.strength,
        };
        Self { headline, story: Phrase::sentence(war, story), sides: sides.map(|it| it.map(side)) }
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
        war.history.events().iter().rev().filter_map(move |event: &Event| {
            Some(Self {
                time: event.tick.clock(),
                team: event.team,
                words: Phrase::sentence(war, event.sentence(&war.chart)?),
                planet: event.planet.or_else(|| war.whereabouts(event.team?)),
            })
        })
    }
}
