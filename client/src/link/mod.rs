//! The connection to a match. Local play goes the same way, over loopback to a server in this process.

mod access;
mod background_poller;
mod exchange;
mod hosting;
mod latency;
mod menu_war;
mod outage;
mod replay;
mod saved;
mod source;
mod start;

use std::ops::{Deref, DerefMut};

use bevy::prelude::*;
use bevy::window::ExitSystems;
use myriad_local::Server;
use myriad_protocol::control::{Chat, Invite, MapPing, Request, Seat, ServerTime};
use myriad_session::{Event, Profile, Session};
use myriad_view::seats::next_start;
use myriad_view::words::Phrase;

use self::background_poller::BackgroundPoller;
use self::latency::Latency;
use self::start::Starting;
use crate::settings::Settings;
use crate::state::{Failure, FrameStep, ShownWar};

pub(crate) use self::access::{NetworkAccess, Reach};
pub(crate) use self::hosting::Hosting;
pub(crate) use self::menu_war::MenuWar;
pub(crate) use self::outage::Outage;
pub(crate) use self::replay::{
    ListedReplay, Playback, ReplayList, ReplayRequest, Revisit, Seek, plugin as replay_plugin,
    speed_after,
};
pub(crate) use self::saved::{SaveFolder, SavedMatch};
pub(crate) use self::source::MatchSource;
pub(crate) use self::start::{Activity, Daily, LaunchContext, LaunchPlan};

/// Exists from the first try to connect until the player is back in the menu.
#[derive(Resource)]
pub(crate) struct Link {
    /// Here from `PreUpdate` to `Last`, and with the poller while the frame is drawn.
    session: Option<Box<Session>>,
    poller: BackgroundPoller,
    /// After those two, so that the session says goodbye while there is somebody to hear it.
    server: Option<Server>,
    /// The events that came while the last frame was drawn.
    backlog: Vec<Event>,
    /// Only a host has it.
    pub(crate) access: Option<NetworkAccess>,
    pub(crate) plan: LaunchPlan,
    pub(crate) latency: Latency,
    pub(crate) outage: Option<Outage>,
    pub(crate) application: Option<PendingConsent>,
}

/// Our wish to join somebody, while it waits for their consent. Its end shows only as a notice, or
/// as a change to the seats.
pub(crate) struct PendingConsent {
    pub(crate) said: String,
    seats: Option<Vec<Seat>>,
}

/// A request on its way to the server.
#[derive(Message)]
pub(crate) struct SendRequest(pub(crate) Request);

/// Asks for the finished match's replay to be fetched into the profile.
#[derive(Message)]
pub(crate) struct KeepReplay;

/// What people, and the server, have said.
#[derive(Message)]
pub(crate) enum Announcement {
    Chat(Chat),
    Notice(String),
    Ping(MapPing),
}

/// Ends the link, and goes back to the menu.
#[derive(Message)]
pub(crate) enum Disconnect {
    Left,
    Failed(Failure),
}

/// Why the player is back in the menu, as a heading and a sentence, until they have read it.
#[derive(Resource, Default)]
pub(crate) struct MenuError(pub(crate) Option<(&'static str, String)>);

/// Exists until a plan from the command line has worked. Its failure is then the program's.
#[derive(Resource)]
struct FromCommandLine;

/// Exists when nobody is at the window: a failure ends the program, and no game is saved.
#[derive(Resource)]
pub(crate) struct Unattended;

impl Deref for Link {
    type Target = Session;

    fn deref(&self) -> &Session {
        self.session.as_ref().expect("the session is lent out only between frames")
    }
}

impl DerefMut for Link {
    fn deref_mut(&mut self) -> &mut Session {
        self.session.as_mut().expect("the session is lent out only between frames")
    }
}

impl Link {
    /// What a friend needs to join. A match on loopback alone has no such thing.
    pub(crate) fn invite(&self) -> Option<Invite> {
        match &self.plan {
            LaunchPlan::Host(_) => self.access.as_ref().map(|access| access.reach().link),
            LaunchPlan::Join(invite) | LaunchPlan::Watch(invite) => Some(invite.clone()),
            LaunchPlan::Play(_)
            | LaunchPlan::Solo(_)
            | LaunchPlan::PlayOn(_)
            | LaunchPlan::WatchLocal => None,
        }
    }

    /// Whether the server runs in this process.
    pub(crate) fn is_local(&self) -> bool {
        self.server.is_some()
    }

    pub(crate) fn seconds_until(&self, time: ServerTime) -> u32 {
        let now = self.server_time(std::time::Instant::now());
        now.map_or(0, |now| time.since(now).as_secs_f32().ceil() as u32)
    }

    /// What the lobby or the end screen waits for.
    pub(crate) fn next_start(&self) -> Option<Phrase> {
        Some(next_start(self.lobby()?, self.members(), |time| self.seconds_until(time)))
    }

    /// Leaves and, if the server is ours, stops it. That fails if its last save does.
    fn close(self) -> Result<(), Failure> {
        let Self { session, poller, server, .. } = self;
        drop((session, poller));
        Ok(server.map_or(Ok(()), Server::stop)?)
    }
}

pub(crate) fn plugin(profile: Profile, hosting: Hosting, plan: Option<LaunchPlan>) -> impl Plugin {
    move |app: &mut App| {
        let linked = resource_exists::<Link>;
        let receive = (
            start::join_when_ready.run_if(resource_exists::<Starting>),
            (exchange::receive, exchange::follow_war).chain().run_if(linked),
            end,
            // After the end, so that a replay can be left for a match in one frame.
            start::launch,
        );
        let send = (
            follow_switches,
            exchange::send,
            exchange::keep_replay.run_if(on_message::<KeepReplay>),
            exchange::report_camera.run_if(resource_exists::<ShownWar>),
            exchange::report_input,
            exchange::lend_session,
        )
            .chain();
        let close = close_on_exit.after(ExitSystems).run_if(on_message::<AppExit>);
        app.insert_resource(LaunchContext { profile: profile.clone(), hosting: hosting.clone() })
            .init_resource::<MenuError>()
            .add_message::<LaunchPlan>()
            .add_message::<SendRequest>()
            .add_message::<KeepReplay>()
            .add_message::<Announcement>()
            .add_message::<Disconnect>()
            .add_plugins(menu_war::plugin)
            .add_systems(PreUpdate, exchange::reclaim_session.run_if(linked))
            .add_systems(Update, receive.chain().in_set(FrameStep::Receive))
            // After the interface, so that an order leaves in the frame in which it was given.
            .add_systems(Last, (send.run_if(linked), close).chain());
        if let Some(plan) = plan.clone() {
            app.insert_resource(FromCommandLine).world_mut().write_message(plan);
        }
    }
}

fn follow_switches(mut link: ResMut<Link>, context: Res<LaunchContext>, settings: Res<Settings>) {
    let Link { server: Some(server), access: Some(access), .. } = &mut *link else { return };
    access.apply(server, context.hub().or(settings.hub.as_ref()), &settings.player_name());
}

fn end(
    mut disconnects: MessageReader<Disconnect>,
    (from_command_line, unattended): (Option<Res<FromCommandLine>>, Option<Res<Unattended>>),
    link: Option<Res<Link>>,
    mut menu_error: ResMut<MenuError>,
    mut exit: MessageWriter<AppExit>,
    mut commands: Commands,
) {
    let Some(disconnect) = disconnects.read().last() else { return };
    if let Disconnect::Failed(failure) = disconnect {
        let heading = match link {
            None => "Cannot start",
            Some(link) if link.welcome().is_none() => "Cannot join",
            Some(_) => "Disconnected",
        };
        menu_error.0 = Some((heading, failure.sentence.clone()));
        if from_command_line.is_some() || unattended.is_some() {
            exit.write(failure.report());
        }
    }
    commands.remove_resource::<FromCommandLine>();
    commands.remove_resource::<Starting>();
    commands.remove_resource::<ShownWar>();
    commands.queue(|world: &mut World| {
        if let Some(Err(failure)) = world.remove_resource::<Link>().map(Link::close) {
            world.resource_mut::<MenuError>().0 = Some(("Not saved", failure.sentence));
        }
    });
}

/// Dropping the link would save too, but could not change the exit code.
fn close_on_exit(world: &mut World) {
    world.remove_resource::<ShownWar>();
    if let Some(Err(failure)) = world.remove_resource::<Link>().map(Link::close) {
        world.write_message(failure.report());
    }
}
