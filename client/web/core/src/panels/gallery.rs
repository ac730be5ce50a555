//! A spectator's timeline and casters, and the replay that anybody may keep.

use glam::Vec3;
use myriad_protocol::{PlayerId, Tick};
use myriad_session::SessionCore;
use myriad_view::WarView;
use myriad_view::rewind::{self, SPEEDS};
use serde::Serialize;
use tsify::Tsify;

use crate::command::{Command, Wind};
use crate::parts::Choice;

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Timeline {
    at: Tick,
    end: Tick,
    /// `at` and `end` as a clock shows them.
    times: [String; 2],
    is_live: bool,
    is_paused: bool,
    speeds: Vec<Choice>,
    way_out: Option<&'static str>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Gallery {
    /// All but ourselves.
    casters: Vec<Caster>,
    /// `None` for somebody who cannot.
    is_casting: Option<bool>,
    may_take_back: bool,
    /// The name of the finished match's replay.
    replay: Option<String>,
    percent_fetched: Option<u8>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Caster {
    id: PlayerId,
    name: String,
    camera: Option<(Vec3, f32)>,
}

impl Timeline {
    pub(super) fn of(war: &WarView) -> Option<Self> {
        let it = rewind::Timeline::of(war)?;
        let speed = |speed| {
            Choice::new(format!("{speed}×"), Command::Wind(Wind::Speed(speed)))
                .chosen_if(speed == it.speed)
        };
        Some(Self {
            at: it.at,
            end: it.end,
            times: [it.at, it.end].map(Tick::clock),
            is_live: it.beyond.is_none(),
            is_paused: it.speed == 0.0,
            speeds: SPEEDS.map(speed).into(),
            way_out: it.way_out(),
        })
    }
}

impl Gallery {
    pub(super) fn of(session: &SessionCore) -> Option<Self> {
        let me = session.me()?;
        let (own, others): (Vec<_>, Vec<_>) =
            session.casters().iter().partition(|it| it.id == me.id);
        let casters = others.into_iter().map(|it| Caster {
            id: it.id,
            name: it.name.to_string(),
            camera: it.camera.map(|camera| (camera.focus, camera.distance)),
        });
        let may_cast = me.team.is_none() && session.options().replay.is_none();
        Some(Self {
            casters: casters.collect(),
            is_casting: may_cast.then_some(!own.is_empty()),
            may_take_back: session.rights().pauses_freely && session.strategic().is_some(),
            replay: session.recorded().map(ToString::to_string),
            percent_fetched: session.download_progress().map(|share| (share * 100.0) as u8),
        })
    }
}
