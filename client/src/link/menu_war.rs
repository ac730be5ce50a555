//! The war behind the main menu: a small one, on a server in this process that keeps no files.

use std::thread::{self, JoinHandle};

use bevy::prelude::*;
use myriad_local::{MatchFlags, Server, ServerError, ServerOptions};
use myriad_protocol::control::Name;
use myriad_session::{Event, Identity, JoinOptions, Network, Session};
use myriad_view::WarView;

use super::{Activity, LaunchPlan, ReplayRequest};
use crate::camera::Rig;
use crate::stage::Arrivals;
use crate::state::{FrameStep, ShownWar, WarChange};

const SHIPS: u32 = 9_000;
const TEAMS: u8 = 3;

#[derive(Resource, Default)]
pub(crate) enum MenuWar {
    #[default]
    Off,
    Starting(JoinHandle<Result<Server, ServerError>>),
    /// The session comes first, so that it says goodbye while there is somebody to hear it.
    Live(Box<(Session, Server)>),
    /// The menu does without it until it is next opened.
    Failed,
}

impl MenuWar {
    /// Whether a war is on screen, or soon will be.
    pub(crate) fn is_expected(&self) -> bool {
        !matches!(self, Self::Failed)
    }

    fn start() -> Result<Self, ServerError> {
        let game = MatchFlags { ships: Some(SHIPS), teams: Some(TEAMS), ..default() };
        let mut options = ServerOptions::watch(game);
        options.host.threads = Some(1);
        let builder = thread::Builder::new().name("myriad-menu-war".into());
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
    let is_leaving = on_message::<LaunchPlan>.or_eager(on_message::<ReplayRequest>);
    app.init_resource::<MenuWar>()
        // Before the match is launched, so that the two wars never meet.
        .add_systems(PreUpdate, stop.run_if(is_leaving))
        .add_systems(Update, (receive.in_set(FrameStep::Receive), start.in_set(FrameStep::Act)));
}

fn start(activity: Activity, mut menu_war: ResMut<MenuWar>) {
    let next = match std::mem::take(&mut *menu_war) {
        MenuWar::Off if activity.is_idle() => MenuWar::start(),
        MenuWar::Starting(thread) if thread.is_finished() => MenuWar::join(thread),
        same => Ok(same),
    };
    *menu_war = next.unwrap_or_else(|why| {
        warn!("the menu has no war behind it: {why}");
        MenuWar::Failed
    });
}

fn stop(war: Option<Res<ShownWar>>, mut menu_war: ResMut<MenuWar>, mut commands: Commands) {
    if war.is_some_and(|war| war.is_behind_menu) {
        commands.remove_resource::<ShownWar>();
    }
    // Stopping a server waits for its threads, and the frame should not.
    let old = std::mem::take(&mut *menu_war);
    thread::spawn(move || drop(old));
}

fn receive(
    mut menu_war: ResMut<MenuWar>,
    (war, rig): (Option<ResMut<ShownWar>>, Res<Rig>),
    mut arrivals: ResMut<Arrivals>,
    mut war_changes: MessageWriter<WarChange>,
    mut commands: Commands,
) {
    let MenuWar::Live(live) = &mut *menu_war else { return };
    let session = &mut live.0;
    arrivals.volleys.clear();
    while let Some(event) = session.poll() {
        match event {
            Event::Shots(volley) => arrivals.volleys.push(volley),
            Event::Closed(why) => {
                warn!("the war behind the menu has stopped: {why}");
                commands.remove_resource::<ShownWar>();
                return *menu_war = MenuWar::Failed;
            }
            _ => {}
        }
    }
    arrivals.take(session.drain_changes());
    if let Some(mut war) = war {
        session.set_camera(rig.destination());
        if !arrivals.changes.is_empty() && war.catch_up(session.replica()) {
            war_changes.write(WarChange::Advanced);
        }
    } else if let Some(view) = WarView::new(session.replica(), None) {
        arrivals.restate(session.replica());
        commands.insert_resource(ShownWar { view, is_behind_menu: true });
        war_changes.write_batch([WarChange::Began, WarChange::Reseated]);
    }
}
