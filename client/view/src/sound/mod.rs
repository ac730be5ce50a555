//! The game's sounds, all of them generated, and what calls for each. A client only plays them.

mod bank;
pub mod synth;

use myriad_protocol::{PlanetId, Stance};

pub use self::bank::Sound;
use crate::WarView;
use crate::news::{Alerts, Happening};

/// However many planets are threatened, the alarm sounds no more often than this, in seconds.
const ALARM_REST: f64 = 6.0;
/// Whatever is this near the camera is at its loudest.
const NEAR: f32 = 150.0;
/// A fainter sound of battle is not worth a voice.
pub const FAINTEST: f32 = 0.04;

/// From 0 to 1, at this distance from the camera.
pub fn nearness(distance: f32) -> f32 {
    (NEAR / distance).min(1.0)
}

/// One for all the news of a moment. The end comes last, and a loss is more urgent than a gain.
pub fn of_news<'a>(war: &WarView, news: impl Iterator<Item = &'a Happening>) -> Option<Sound> {
    news.filter_map(|what| of_happening(war, what)).reduce(|first, later| match later {
        Sound::Victory | Sound::Defeat | Sound::Lost => later,
        _ => first,
    })
}

fn of_happening(war: &WarView, what: &Happening) -> Option<Sound> {
    let is_own = |team| Some(team) == war.team;
    Some(match what {
        Happening::Ended(it) if it.winners.is_empty() || it.won == Some(false) => Sound::Defeat,
        Happening::Ended(_) | Happening::QueenSlain => Sound::Victory,
        Happening::Captured { from: Some(team), .. } | Happening::TitanLost { team }
            if is_own(team.id) =>
        {
            Sound::Lost
        }
        Happening::Captured { by: team, .. }
        | Happening::TitanLaunched { team, .. }
        | Happening::Age { team, .. }
            if is_own(team.id) =>
        {
            Sound::Won
        }
        Happening::Truce(news) if is_own(news.from.id) || is_own(news.to.id) => match news.stance {
            Some(Stance::Broken | Stance::Refused) | None => Sound::Lost,
            Some(_) => Sound::Won,
        },
        Happening::QueenCame { .. } | Happening::LineMoved { .. } => Sound::Alarm,
        Happening::NestFell { .. } | Happening::BoonDue => Sound::Won,
        Happening::Tribute(news) if is_own(news.to.id) => Sound::Won,
        Happening::FleetLost { .. } if war.has_reports() => Sound::Lost,
        Happening::Battle(battle) if battle.won.is_some() => Sound::Chat,
        _ => return None,
    })
}

/// Sounds when another planet comes under threat.
#[derive(Default)]
pub struct Alarm {
    known: Vec<PlanetId>,
    rests_until: f64,
}

impl Alarm {
    /// `now` is in seconds, on any clock.
    pub fn review(&mut self, alerts: &Alerts, now: f64) -> Option<Sound> {
        let threats = alerts.current.iter().filter(|alert| alert.concern.is_threat());
        let known = std::mem::replace(&mut self.known, threats.map(|it| it.planet).collect());
        (now >= self.rests_until && self.known.iter().any(|it| !known.contains(it))).then(|| {
            self.rests_until = now + ALARM_REST;
            Sound::Alarm
        })
    }
}
