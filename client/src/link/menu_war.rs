//! The war behind the main menu: a small one, on a server in this process that keeps no files.

use std::thread::{self, JoinHandle};

use bevy::prelude::*;
use myriad_protocol::control::Name;
use myriad_server::{MatchFlags, Server, ServerError, ServerOptions};
use myriad_session::{Event, Identity, JoinOptions, Network, Session};

use super::{Activity, Plan, Showing};
use crate::camera::Rig;
use crate::stage::Arrivals;
use crate::state::{Phase, Progress, War};

const SHIPS: u32 = 9_000;
const TEAMS: u8 = 3;

#[derive(Resource, Default)]
pub(crate) enum Scenery {
    #[default]
    Off,
    Starting(JoinHandle<Result<Server, ServerError>>),
    /// The session comes first, so that it says goodbye while there is somebody to hear it.
    Live(Box<(Session, Server)>),
    /// The menu does without it until it is next opened.
    Failed,
}

impl Scenery {
    /// Whether a war is on screen, or soon will be.
    pub(crate) fn is_expected(&self) -> bool {
        !matches!(self, Self::Failed)
    }

    fn start() -> Result<Self, ServerError> {
        let mut game = MatchFlags::default();
        (game.ships, game.teams) = (Some(SHIPS), Some(TEAMS));
        let mut options = ServerOptions::watch(game);
        options.threads = Some(1);
        let builder = thread::Builder::new().name("myriad-scenery".into());
        Ok(Self::Starting(builder.spawn(|| Server::start(options))?))
    }

    fn join(thread: JoinHandle<Result<Server, ServerError>>) -> Result<Self, ServerError> {
        let server = thread.join().unwrap_or(Err(ServerError::Crashed))?;
        let (invite, name) = (server.local_invite().clone(), Name::lossy("Menu"));
        let mut options = JoinOptions::new(invite, Identity::throwaway(), name).spectating();
        options.change_log = true;
        Ok(Self::Live(Box::new((Network::background()?.join(options), server))))
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_leaving = on_message::<Plan>.or_eager(on_message::<Showing>);
    app.init_resource::<Scenery>()
        // Before the match is launched, so that the two wars never meet.
        .add_systems(PreUpdate, stop.run_if(is_leaving))
        .add_systems(Update, (receive.in_set(Phase::Receive), start.in_set(Phase::Act)));
}

fn start(activity: Activity, mut scenery: ResMut<Scenery>) {
    let next = match std::mem::take(&mut *scenery) {
        Scenery::Off if activity.is_idle() => Scenery::start(),
        Scenery::Starting(thread) if thread.is_finished() => Scenery::join(thread),
        same => Ok(same),
    };
    *scenery = next.unwrap_or_else(|why| {
        warn!("the menu has no war behind it: {why}");
        Scenery::Failed
    });
}

fn stop(war: Option<Res<War>>, mut scenery: ResMut<Scenery>, mut commands: Commands) {
    if war.is_some_and(|war| war.is_scenery) {
        commands.remove_resource::<War>();
    }
    // Stopping a server waits for its threads, and the frame should not.
    let old = std::mem::take(&mut *scenery);
    thread::spawn(move || drop(old));
}

fn receive(
    mut scenery: ResMut<Scenery>,
    (war, rig): (Option<ResMut<War>>, Res<Rig>),
    mut arrivals: ResMut<Arrivals>,
    mut progress: MessageWriter<Progress>,
    mut commands: Commands,
) {
    let Scenery::Live(live) = &mut *scenery else { return };
    let session = &mut live.0;
    arrivals.volleys.clear();
    while let Some(event) = session.poll() {
        match event {
            Event::Shots(volley) => arrivals.volleys.push(volley),
            Event::Closed(why) => {
                warn!("the war behind the menu has stopped: {why}");
                commands.remove_resource::<War>();
                return *scenery = Scenery::Failed;
            }
            _ => {}
        }
    }
    arrivals.take(session.drain_changes());
    if let Some(mut war) = war {
        session.set_camera(rig.destination());
        if !arrivals.changes.is_empty() && war.catch_up(session.replica()) {
            progress.write(Progress::Advanced);
        }
    } else if let Some(war) = War::new(session.replica(), None) {
        arrivals.restate(session.replica());
        commands.insert_resource(War { is_scenery: true, ..war });
        progress.write_batch([Progress::Began, Progress::Reseated]);
    }
}
