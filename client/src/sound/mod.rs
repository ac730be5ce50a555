//! Sound, all of it generated: what happens → `spatial` → cues → `mixer` → `device`.

mod bank;
mod device;
mod mixer;
mod spatial;
mod synth;

use bevy::prelude::*;
use myriad_protocol::{PlanetId, TeamId};

use self::bank::Sound;
use self::device::Speaker;
use self::mixer::{Cue, Levels};
use self::spatial::BattleAudio;
use crate::command::{Alerts, Concern, SendOrder};
use crate::link::Announcement;
use crate::settings::Settings;
use crate::stage::{Arrivals, Wreck};
use crate::state::{Feedback, FrameStep, ShownWar, Viewport, WarChange, in_match};

/// The war behind the menu is only scenery.
const BEHIND_THE_MENU: f32 = 0.3;
/// However many planets are threatened, the alarm sounds no more often than this, in seconds.
const ALARM_REST: f64 = 6.0;
/// The same for planets that change hands between others.
const CAPTURE_REST: f64 = 1.5;

/// What was known when the last news was sounded.
#[derive(Resource, Default)]
struct Heard {
    owners: Vec<Option<TeamId>>,
    is_over: bool,
    threats: Vec<PlanetId>,
    next_alarm: f64,
    next_capture: f64,
}

pub(crate) fn plugin(app: &mut App) {
    let news = (
        catch_up.run_if(WarChange::Began.happened().or_eager(WarChange::Jumped.happened())),
        (announce, raise_alarm).run_if(WarChange::Advanced.happened()),
    );
    let systems = (
        news.chain().run_if(in_match),
        answer,
        try_volume.run_if(resource_changed::<Settings>),
        listen,
    );
    app.insert_resource(Speaker::new())
        .init_resource::<Heard>()
        // The picture takes the volleys away.
        .add_systems(Update, systems.after(FrameStep::Receive).before(FrameStep::Act));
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

/// What was so before the player came is no news.
fn catch_up(war: Res<ShownWar>, mut heard: ResMut<Heard>) {
    heard.owners = war.state.planets.iter().map(|planet| planet.owner).collect();
    heard.is_over = war.state.standing.outcome.is_some();
}

fn announce(
    (time, war, viewport): (Res<Time<Real>>, Res<ShownWar>, Res<Viewport>),
    speaker: Res<Speaker>,
    mut heard: ResMut<Heard>,
) {
    let Heard { owners, is_over, next_capture, .. } = &mut *heard;
    let (mut won, mut lost, now) = (false, false, time.elapsed_secs_f64());
    for (planet, known) in war.chart.planet_ids().zip(owners) {
        let owner = war.state.owner(planet);
        match std::mem::replace(known, owner) {
            before if before == owner => {}
            before if war.team.is_some() && before == war.team => lost = true,
            _ if war.owns(planet) => won = true,
            _ if owner.is_some() && now >= *next_capture => {
                *next_capture = now + CAPTURE_REST;
                speaker.play(spatial::from_afar(&viewport, war.place(planet), Sound::Capture));
            }
            _ => {}
        }
    }
    let outcome = war.state.standing.outcome.as_ref().filter(|_| !*is_over);
    *is_over |= outcome.is_some();
    let sound = match outcome {
        Some(it) if it.winners.is_empty() => Sound::Defeat,
        Some(it) if war.team.is_some_and(|team| !it.winners.contains(&team)) => Sound::Defeat,
        Some(_) => Sound::Victory,
        None if lost => Sound::Lost,
        None if won => Sound::Won,
        None => return,
    };
    speaker.play(sound.into());
}

fn raise_alarm(
    time: Res<Time<Real>>,
    alerts: Res<Alerts>,
    speaker: Res<Speaker>,
    mut heard: ResMut<Heard>,
) {
    let alerts = alerts.current.iter();
    let threats = alerts.filter(|alert| !matches!(alert.concern, Concern::Won | Concern::Lost));
    let threats: Vec<_> = threats.map(|alert| alert.planet).collect();
    let now = time.elapsed_secs_f64();
    if now >= heard.next_alarm && threats.iter().any(|planet| !heard.threats.contains(planet)) {
        heard.next_alarm = now + ALARM_REST;
        speaker.play(Sound::Alarm.into());
    }
    heard.threats = threats;
}

fn answer(
    mut orders: MessageReader<SendOrder>,
    mut feedback: MessageReader<Feedback>,
    mut news: MessageReader<Announcement>,
    speaker: Res<Speaker>,
) {
    let refusals = feedback.read().filter(|remark| matches!(remark, Feedback::Refused(_)));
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
