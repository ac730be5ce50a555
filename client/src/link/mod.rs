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
use myriad_protocol::TeamId;
use myriad_protocol::control::{Chat, MapPing, Request, Seat, ServerTime};
use myriad_server::Server;
use myriad_session::{Profile, Session};

use self::background_poller::StandIn;
use self::exchange::Backlog;
use self::latency::Pulse;
use self::start::Starting;
use crate::state::{Failure, Phase, Progress, War};

pub(crate) use self::access::{Reach, Switches};
pub(crate) use self::hosting::Hosting;
pub(crate) use self::menu_war::Scenery;
pub(crate) use self::outage::Outage;
pub(crate) use self::replay::{
    Entry, Playback, SPEEDS, Seek, Shelf, Showing, plugin as replay_plugin,
};
pub(crate) use self::saved::{SavedMatch, Venue};
pub(crate) use self::source::{Feed, recorded_commanders};
pub(crate) use self::start::{Activity, Home, Plan};

/// Exists from the first try to connect until the player is back in the menu.
#[derive(Resource)]
pub(crate) struct Link {
    /// Here from `PreUpdate` to `Last`, and with the stand-in while the frame is drawn.
    session: Option<Box<Session>>,
    stand_in: StandIn,
    /// After those two, so that the session says goodbye while there is somebody to hear it.
    server: Option<Server>,
    /// Only a host has it.
    pub(crate) reach: Option<Reach>,
    pub(crate) plan: Plan,
    pub(crate) pulse: Pulse,
    pub(crate) outage: Option<Outage>,
    pub(crate) application: Option<Application>,
}

/// Our wish to join somebody, while it waits for their consent. Its end shows only as a notice, or
/// as a change to the seats.
pub(crate) struct Application {
    pub(crate) said: String,
    seats: Option<Vec<Seat>>,
}

/// A request on its way to the server.
#[derive(Message)]
pub(crate) struct Ask(pub(crate) Request);

/// What people, and the server, have said.
#[derive(Message)]
pub(crate) enum News {
    Chat(Chat),
    Notice(String),
    Ping(MapPing),
}

/// Ends the link, and goes back to the menu.
#[derive(Message)]
pub(crate) enum Ending {
    Left,
    Failed(Failure),
}

/// Why the player is back in the menu, as a heading and a sentence, until they have read it.
#[derive(Resource, Default)]
pub(crate) struct Setback(pub(crate) Option<(&'static str, String)>);

/// Exists until a plan from the command line has worked. Its failure is then the program's.
#[derive(Resource)]
struct Unproven;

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
    pub(crate) fn invite(&self) -> Option<String> {
        match &self.plan {
            Plan::Host(_) => self.server.as_ref().map(|server| server.invite().to_string()),
            Plan::Join(invite) | Plan::Watch(invite) => Some(invite.to_string()),
            Plan::Play(_) | Plan::Survive | Plan::WatchLocal => None,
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

    /// The names of a team's players, or else of its AI.
    pub(crate) fn commanders(&self, team: TeamId) -> String {
        let players = self.members().filter(|member| member.team == Some(team));
        let seat = self.lobby().and_then(|lobby| lobby.seats.get(team.index()));
        source::crew(players.map(|member| &member.name), seat.map(|seat| seat.stand_in()))
    }

    /// Leaves and, if the server is ours, stops it. That fails if its last save does.
    fn close(self) -> Result<(), Failure> {
        let Self { session, stand_in, server, .. } = self;
        drop((session, stand_in));
        Ok(server.map_or(Ok(()), Server::stop)?)
    }
}

pub(crate) fn plugin(profile: Profile, hosting: Hosting, plan: Option<Plan>) -> impl Plugin {
    move |app: &mut App| {
        let linked = resource_exists::<Link>;
        let receive = (
            start::launch,
            start::join_when_ready.run_if(resource_exists::<Starting>),
            (exchange::receive, exchange::follow_war).chain().run_if(linked),
            end,
        );
        let send = (
            exchange::send,
            exchange::report_camera.run_if(resource_exists::<War>),
            exchange::report_input,
            exchange::lend_session,
        )
            .chain();
        app.insert_resource(Home { profile: profile.clone(), hosting: hosting.clone() })
            .init_resource::<Setback>()
            .add_message::<Plan>()
            .add_message::<Ask>()
            .add_message::<News>()
            .add_message::<Ending>()
            .add_message::<Progress>()
            .init_resource::<Backlog>()
            .add_plugins(menu_war::plugin)
            .add_systems(PreUpdate, exchange::reclaim_session.run_if(linked))
            .add_systems(Update, receive.chain().in_set(Phase::Receive))
            // After the interface, so that an order leaves in the frame in which it was given.
            .add_systems(
                Last,
                (
                    send.run_if(linked),
                    close_on_exit.after(ExitSystems).run_if(on_message::<AppExit>),
                )
                    .chain(),
            );
        if let Some(plan) = plan.clone() {
            app.insert_resource(Unproven).world_mut().write_message(plan);
        }
    }
}

fn end(
    mut endings: MessageReader<Ending>,
    (unproven, unattended): (Option<Res<Unproven>>, Option<Res<Unattended>>),
    link: Option<Res<Link>>,
    mut setback: ResMut<Setback>,
    mut exit: MessageWriter<AppExit>,
    mut commands: Commands,
) {
    let Some(ending) = endings.read().last() else { return };
    if let Ending::Failed(failure) = ending {
        let heading = match link {
            None => "Cannot start",
            Some(link) if link.welcome().is_none() => "Cannot join",
            Some(_) => "Disconnected",
        };
        setback.0 = Some((heading, failure.sentence.clone()));
        if unproven.is_some() || unattended.is_some() {
            exit.write(failure.report());
        }
    }
    commands.remove_resource::<Unproven>();
    commands.remove_resource::<Starting>();
    commands.remove_resource::<War>();
    commands.queue(|world: &mut World| {
        if let Some(Err(failure)) = world.remove_resource::<Link>().map(Link::close) {
            world.resource_mut::<Setback>().0 = Some(("Not saved", failure.sentence));
        }
    });
}

/// Dropping the link would save too, but could not change the exit code.
fn close_on_exit(world: &mut World) {
    world.remove_resource::<War>();
    if let Some(Err(failure)) = world.remove_resource::<Link>().map(Link::close) {
        world.write_message(failure.report());
    }
}
