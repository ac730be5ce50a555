//! Shows a replay in place of a live match. There is then a `Playback`, and no `Link`.

mod list;
mod playback;
mod revisit;
mod seek_timing;

use std::path::PathBuf;

use bevy::prelude::*;
use myriad_protocol::history::Event;
use myriad_protocol::{PlanetId, Tick, Ticks};

use super::{Disconnect, MenuError};
use crate::camera::{BATTLE_DISTANCE, Rig};
use crate::settings::Action;
use crate::stage::Arrivals;
use crate::state::{Feedback, FrameStep, ShownWar, WarChange};

pub(crate) use self::list::{ListedReplay, ReplayList};
pub(crate) use self::playback::{Playback, speed_after};
pub(crate) use self::revisit::Revisit;

const SKIP: Ticks = Ticks(10 * Ticks::SECOND.0);

/// Asks for a replay to be shown.
#[derive(Message, Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct ReplayRequest {
    /// A .myriad-replay file
    pub(crate) file: PathBuf,
    /// Start at this time of the match, such as 12:30
    #[arg(long, value_name = "TIME", default_value = "0:00", value_parser = Tick::from_clock)]
    pub(crate) at: Tick,
    /// Start paused
    #[arg(long)]
    pub(crate) paused: bool,
    /// Seek N times, print how long each took to reach the screen, and exit
    #[arg(long, value_name = "N", conflicts_with = "screenshot", value_parser = clap::value_parser!(u16).range(1..))]
    pub(crate) time_seeks: Option<u16>,
}

/// Asks the replay to go to a time, and perhaps the camera to a battle's planet.
#[derive(Message, Clone, Copy)]
pub(crate) struct Seek {
    pub(crate) to: Tick,
    pub(crate) planet: Option<PlanetId>,
}

impl ReplayRequest {
    pub(crate) fn of(file: PathBuf) -> Self {
        Self { file, at: Tick(0), paused: false, time_seeks: None }
    }
}

impl From<Tick> for Seek {
    fn from(to: Tick) -> Self {
        Self { to, planet: None }
    }
}

impl From<&Event> for Seek {
    fn from(battle: &Event) -> Self {
        Self { to: battle.tick, planet: battle.planet }
    }
}

pub(crate) fn plugin(request: Option<ReplayRequest>) -> impl Plugin {
    move |app: &mut App| {
        let playing =
            (obey, seek_timing::run.run_if(resource_exists::<seek_timing::SeekTiming>), seek, play)
                .chain()
                .run_if(resource_exists::<Playback>);
        let systems = (close.run_if(on_message::<Disconnect>), open, playing).chain();
        app.add_message::<ReplayRequest>()
            .add_message::<Seek>()
            .add_systems(Update, systems.in_set(FrameStep::Receive).after(super::end));
        app.world_mut().write_message_batch(request.clone());
    }
}

fn open(
    mut requests: MessageReader<ReplayRequest>,
    mut menu_error: ResMut<MenuError>,
    mut changes: MessageWriter<WarChange>,
    mut commands: Commands,
) {
    let Some(request) = requests.read().last() else { return };
    match Playback::open(request) {
        Ok((playback, war)) => {
            commands.insert_resource(playback);
            commands.insert_resource(ShownWar::from(war));
            changes.write_batch([WarChange::Began, WarChange::Reseated]);
            if let Some(seeks) = request.time_seeks {
                commands.insert_resource(seek_timing::SeekTiming::new(seeks));
            }
        }
        Err(error) => menu_error.0 = Some(("Cannot play", error.to_string())),
    }
}

fn close(mut commands: Commands) {
    commands.remove_resource::<Playback>();
}

fn obey(
    mut actions: MessageReader<Action>,
    mut playback: ResMut<Playback>,
    mut seeks: MessageWriter<Seek>,
    mut feedback: MessageWriter<Feedback>,
) {
    // Several keys within one slow frame add up.
    let mut now = playback.tick();
    for action in actions.read() {
        let mut battles = playback.battles.iter();
        let seek = match action {
            Action::SkipBack => Some(Tick(now.0.saturating_sub(SKIP.0)).into()),
            Action::SkipAhead => Some((now + SKIP).into()),
            // A battle that has only just begun is skipped, or a second press would go nowhere.
            Action::PreviousBattle => {
                battles.rfind(|battle| battle.tick + SKIP < now).map(Seek::from)
            }
            // A seek lands on a snapshot, which may be a moment short of its battle.
            Action::NextBattle => battles.find(|it| it.tick > now + Ticks::SECOND).map(Seek::from),
            _ => {
                playback.obey(*action);
                continue;
            }
        };
        match seek {
            Some(seek) => {
                now = seek.to;
                seeks.write(seek);
            }
            None => {
                _ = feedback.write(Feedback::Refused("No other battle is marked there.".into()))
            }
        }
    }
}

fn seek(mut seeks: MessageReader<Seek>, mut playback: ResMut<Playback>, mut rig: ResMut<Rig>) {
    let Some(&Seek { to, planet }) = seeks.read().last() else { return };
    playback.seek(to);
    if let Some(planet) = planet {
        rig.look_at(playback.summary().chart.planet(planet).position, BATTLE_DISTANCE * 1.6);
    }
}

fn play(
    time: Res<Time<Real>>,
    mut playback: ResMut<Playback>,
    mut war: ResMut<ShownWar>,
    mut arrivals: ResMut<Arrivals>,
    mut changes: MessageWriter<WarChange>,
    mut feedback: MessageWriter<Feedback>,
) {
    let step = playback.advance(time.delta_secs_f64(), &mut arrivals);
    arrivals.playhead = Some(playback.playhead());
    if let Some(step) = step {
        war.catch_up(playback.replica());
        changes.write(step);
    }
    if step == Some(WarChange::Jumped) {
        war.forget_previous();
        debug!("the replay is at tick {}", war.tick.0);
        changes.write(WarChange::Advanced);
    }
    feedback.write_batch(playback.take_trouble().map(Feedback::Refused));
}
