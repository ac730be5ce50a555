//! Plays the view's sounds: what happens → `spatial` → cues → `mixer` → `device`.

mod device;
mod mixer;
mod spatial;

use bevy::prelude::*;
use myriad_view::news::Happening;
use myriad_view::sound::{self, Alarm, Sound};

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
/// Planets that change hands between others are heard no more often than this, in seconds.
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
    let (news, now) = (Vec::from_iter(news.read().map(|it| &it.what)), time.elapsed_secs_f64());
    if let Some(sound) = sound::of_news(&war, news.iter().copied()) {
        return speaker.play(sound.into());
    }
    let captured = news.into_iter().find_map(|what| match what {
        Happening::Captured { planet, .. } => Some(planet.id),
        _ => None,
    });
    if let Some(planet) = captured.filter(|_| now >= *next_capture) {
        *next_capture = now + CAPTURE_REST;
        speaker.play(spatial::from_afar(&viewport, war.place(planet), Sound::Capture));
    }
}

fn raise_alarm(
    time: Res<Time<Real>>,
    alerts: Res<Alerts>,
    speaker: Res<Speaker>,
    mut alarm: Local<Alarm>,
) {
    alarm
        .review(&alerts, time.elapsed_secs_f64())
        .into_iter()
        .for_each(|it| speaker.play(it.into()));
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
