//! Sound, all of it generated: what happens → `spatial` → cues → `mixer` → `device`.

mod bank;
mod device;
mod mixer;
mod spatial;
mod synth;

use bevy::prelude::*;
use myriad_protocol::{PlanetId, Stance};
use myriad_view::news::Happening;

use self::bank::Sound;
use self::device::Speaker;
use self::mixer::{Cue, Levels};
use self::spatial::BattleAudio;
use crate::link::Announcement;
use crate::orders::SendOrder;
use crate::settings::Settings;
use crate::stage::{Arrivals, Wreck};
use crate::state::{Alerts, Feedback, FrameStep, News, ShownWar, Viewport, in_match};

/// How loud the war behind the menu is.
const BEHIND_THE_MENU: f32 = 0.3;
/// However many planets are threatened, the alarm sounds no more often than this, in seconds.
const ALARM_REST: f64 = 6.0;
/// The same for planets that change hands between others.
const CAPTURE_REST: f64 = 1.5;

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        (announce, raise_alarm).run_if(in_match),
        answer,
        try_volume.run_if(resource_changed::<Settings>),
        listen,
    );
    app.insert_resource(Speaker::new())
        // The picture takes the volleys away.
        .add_systems(Update, systems.after(FrameStep::Review).before(FrameStep::Act));
}

fn listen(
    (time, viewport, settings): (Res<Time<Real>>, Res<Viewport>, Res<Settings>),
    (arrivals, mut wrecks): (Res<Arrivals>, MessageReader<Wreck>),
    war: Option<Res<ShownWar>>,
    speaker: Res<Speaker>,
    mut audio: Local<BattleAudio>,
) {
    let shots = arrivals.volleys.iter().flat_map(|volley| &volley.shots);
    let shots = shots.map(|shot| (shot.from, Sound::of_shot(shot.heavy)));
    let wrecks = wrecks.read().map(|wreck| (wreck.at, Sound::of_wreck(wreck.length)));
    let presence = if in_match(war) { 1.0 } else { BEHIND_THE_MENU };
    for cue in audio.hear(&viewport, time.delta_secs(), shots, wrecks) {
        speaker.play(Cue { gain: cue.gain * presence, ..cue });
    }
    speaker.set(Levels { volume: settings.volume, rumble: audio.rumble() * presence });
}

fn announce(
    (time, war, viewport): (Res<Time<Real>>, Res<ShownWar>, Res<Viewport>),
    mut news: MessageReader<News>,
    speaker: Res<Speaker>,
    mut next_capture: Local<f64>,
) {
    let (mut sound, now) = (None, time.elapsed_secs_f64());
    // The end comes last, and a loss is more urgent than a gain.
    for news in news.read() {
        match &news.what {
            Happening::Ended(it) if it.winners.is_empty() || it.won == Some(false) => {
                sound = Some(Sound::Defeat)
            }
            Happening::Ended(_) => sound = Some(Sound::Victory),
            Happening::Captured { from: Some(from), .. } if Some(from.id) == war.team => {
                sound = Some(Sound::Lost)
            }
            Happening::Captured { by, .. } if Some(by.id) == war.team => {
                sound = sound.or(Some(Sound::Won))
            }
            Happening::TitanLaunched { team, .. } | Happening::Age { team, .. }
                if Some(team.id) == war.team =>
            {
                sound = sound.or(Some(Sound::Won))
            }
            Happening::Truce(news) if [news.from.id, news.to.id].map(Some).contains(&war.team) => {
                let is_bad = matches!(news.stance, Some(Stance::Broken | Stance::Refused) | None);
                sound = if is_bad { Some(Sound::Lost) } else { sound.or(Some(Sound::Won)) }
            }
            Happening::QueenSlain => sound = Some(Sound::Victory),
            Happening::QueenCame { .. } | Happening::LineMoved { .. } => {
                sound = sound.or(Some(Sound::Alarm))
            }
            Happening::NestFell { .. } | Happening::BoonDue => sound = sound.or(Some(Sound::Won)),
            Happening::Tribute(news) if Some(news.to.id) == war.team => {
                sound = sound.or(Some(Sound::Won))
            }
            Happening::FleetLost { .. } if war.has_reports() => sound = Some(Sound::Lost),
            Happening::Battle(battle) if battle.won.is_some() => {
                sound = sound.or(Some(Sound::Chat))
            }
            Happening::TitanLost { team } if Some(team.id) == war.team => sound = Some(Sound::Lost),
            Happening::Captured { planet, .. } if now >= *next_capture => {
                *next_capture = now + CAPTURE_REST;

                speaker.play(spatial::from_afar(&viewport, war.place(planet.id), Sound::Capture));
            }
            _ => {}
        }
    }
    sound.into_iter().for_each(|sound| speaker.play(sound.into()));
}

fn raise_alarm(
    time: Res<Time<Real>>,
    alerts: Res<Alerts>,
    speaker: Res<Speaker>,
    mut known: Local<Vec<PlanetId>>,
    mut next_alarm: Local<f64>,
) {
    let threats = alerts.current.iter().filter(|alert| alert.concern.is_threat());
    let threats: Vec<_> = threats.map(|alert| alert.planet).collect();
    let now = time.elapsed_secs_f64();
    if now >= *next_alarm && threats.iter().any(|planet| !known.contains(planet)) {
        *next_alarm = now + ALARM_REST;
        speaker.play(Sound::Alarm.into());
    }
    *known = threats;
}

fn answer(
    mut orders: MessageReader<SendOrder>,
    mut feedback: MessageReader<Feedback>,
    mut news: MessageReader<Announcement>,
    speaker: Res<Speaker>,
) {
    let refusals = feedback.read().filter(|line| matches!(line, Feedback::Refused(_)));
    let calls = news.read().filter_map(|news| match news {
        Announcement::Ping(_) => Some(Sound::Ping),
        Announcement::Chat(_) => Some(Sound::Chat),
        Announcement::Notice(_) => None,
    });
    let order = orders.read().last().map(|_| Sound::Order);
    for sound in [order, refusals.last().map(|_| Sound::Refusal), calls.last()] {
        sound.into_iter().for_each(|sound| speaker.play(sound.into()));
    }
}

/// Gives the player something to set the volume by.
fn try_volume(settings: Res<Settings>, speaker: Res<Speaker>, mut known: Local<Option<f32>>) {
    if known.replace(settings.volume).is_some_and(|volume| volume != settings.volume) {
        speaker.play(Sound::Order.into());
    }
}
