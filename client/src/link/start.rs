//! Starts a server if one is needed, and then a session.

use std::io::Write;
use std::thread::{self, JoinHandle};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use myriad_local::{MatchFlags, PlayOn, Saving, Server, ServerError, ServerOptions, Start};
use myriad_protocol::control::{Invite, Name, Site};
use myriad_protocol::lesson_number;
use myriad_session::{JoinOptions, Network, Profile};

use super::{
    BackgroundPoller, Disconnect, Hosting, Link, NetworkAccess, Playback, ReplayList, SaveFolder,
    Unattended,
};
use crate::render::Detail;
use crate::settings::{Settings, SoloMatch};
use crate::state::{Failure, ShownWar};

/// A match that starts with one factory a team takes minutes to come to blows, so Watch starts in
/// mid-war with this many ships and teams, unless the flags ask for something else.
const SHOW_SHIPS: u32 = 30_000;
const SHOW_TEAMS: u8 = 4;
/// A war that is left running all day records only its beginning.
const WATCHED_QUOTA_BYTES: u64 = 500_000_000;

/// A way into a match.
#[derive(Message, Clone, PartialEq)]
pub(crate) enum LaunchPlan {
    Play(Saving),
    /// A new `Play`, as it was chosen in the menu.
    Solo(SoloMatch),
    /// From a replay: a new `Play` if it names a team, and otherwise a new `Host`.
    PlayOn(PlayOn),
    WatchLocal,
    Host(Saving),
    Join(Invite),
    Watch(Invite),
}

/// The seed of the daily blitz, if that is what the menu last started.
#[derive(Resource)]
pub(crate) struct Daily(pub(crate) Option<u32>);

/// What every plan starts from.
#[derive(Resource)]
pub(crate) struct LaunchContext {
    pub(crate) profile: Profile,
    pub(super) hosting: Hosting,
}

impl LaunchContext {
    /// The one on the command line, which outranks the settings'.
    pub(crate) fn hub(&self) -> Option<&Site> {
        self.hosting.hub.as_ref()
    }

    /// The one on the command line, which the menu starts with.
    pub(crate) fn preset(&self) -> Option<&str> {
        self.hosting.game.preset.as_deref()
    }

    /// That of the solo match which `saving` goes on with.
    fn preset_of(&self, saving: &Saving) -> Option<String> {
        let saves = SaveFolder::Solo.saves(self.profile.folder());
        match saving {
            Saving::Resume => saves.unfinished_match()?.preset,
            Saving::Load(name) => {
                saves.list().ok()?.into_iter().find(|it| it.name == *name)?.preset
            }
            _ => None,
        }
    }
}

/// A server that is still building its war.
#[derive(Resource)]
pub(super) struct Starting {
    plan: LaunchPlan,
    server: Option<JoinHandle<Result<Server, ServerError>>>,
}

/// What the client is doing about a match.
#[derive(SystemParam)]
pub(crate) struct Activity<'w> {
    starting: Option<Res<'w, Starting>>,
    link: Option<Res<'w, Link>>,
    playback: Option<Res<'w, Playback>>,
    war: Option<Res<'w, ShownWar>>,
}

impl Activity<'_> {
    pub(crate) fn is_idle(&self) -> bool {
        self.starting.is_none() && self.link.is_none() && self.playback.is_none()
    }

    /// What the player is kept waiting for, if they are.
    pub(crate) fn waiting_for(&self) -> Option<String> {
        let making = || Some("Making the galaxy".to_owned());
        let Some(link) = &self.link else { return self.starting.as_ref().and_then(|_| making()) };
        match (&link.plan, link.phase()) {
            _ if self.war.is_some() => None,
            (LaunchPlan::Play(_) | LaunchPlan::WatchLocal, _) => making(),
            (_, None) => Some(format!("Joining {}", link.options().invite.address())),
            (_, Some(phase)) => phase.has_war().then(|| "Receiving the war".to_owned()),
        }
    }
}

pub(super) fn launch(
    mut plans: MessageReader<LaunchPlan>,
    context: Res<LaunchContext>,
    detail: Res<Detail>,
    settings: Res<Settings>,
    unattended: Option<Res<Unattended>>,
    mut commands: Commands,
) {
    let Some(plan) = plans.read().last().cloned() else { return };
    let (mut game, profile) = (context.hosting.game.clone(), context.profile.folder());
    let (mut ai, mut play_on) = (None, None);
    let plan = match plan {
        LaunchPlan::PlayOn(moment) => match play_on.insert(moment).team {
            Some(_) => LaunchPlan::Play(Saving::Fresh),
            None => LaunchPlan::Host(Saving::Fresh),
        },
        LaunchPlan::Solo(solo) => {
            let is_lesson = lesson_number(&solo.preset).is_some();
            // The same for everybody, whatever the command line says.
            if is_lesson || solo == SoloMatch::daily() {
                game = default();
            }
            commands.insert_resource(Daily(solo.seed.filter(|_| solo == SoloMatch::daily())));
            game.teams = solo.others.map(|others| others.saturating_add(1)).or(game.teams);
            game.seed = solo.seed.map(u64::from).or(game.seed);
            (game.preset, ai) = (Some(solo.preset), Some(solo.ai));
            // A lesson is too short to be worth a save, and must not shelve a real match.
            LaunchPlan::Play(if is_lesson { Saving::Off } else { Saving::Fresh })
        }
        LaunchPlan::Host(ref saving) => {
            if *saving == Saving::Fresh && game.rules.is_none() {
                game.preset.get_or_insert("blitz".into());
            }
            plan
        }
        // Its rematch is of the same kind.
        LaunchPlan::Play(ref saving) => {
            game.preset = game.preset.or_else(|| context.preset_of(saving));
            plan
        }
        plan => plan,
    };
    let local = |mut options: ServerOptions| {
        options.host.budget = detail.local_budget;
        options.host.owner = Some(context.profile.identity().key());
        options
    };
    // Taking a picture must not shelve the player's match.
    let saving = match &plan {
        LaunchPlan::Play(saving) | LaunchPlan::Host(saving) if unattended.is_none() => {
            saving.clone()
        }
        _ => Saving::Off,
    };
    let options = match plan {
        LaunchPlan::Play(_) | LaunchPlan::Solo(_) | LaunchPlan::PlayOn(_) => {
            let mut options = local(ServerOptions::play(game));
            options.host.ai = ai.or(options.host.ai);
            options.host.data_dir =
                (saving != Saving::Off).then(|| SaveFolder::Solo.folder(profile));
            options.host.saving = saving;
            Some(options)
        }
        LaunchPlan::WatchLocal => {
            // The war that Watch otherwise opens with never ends, so there would be nothing to loop.
            let (game, start) = match context.hosting.looping {
                true => (game, Start::Loop),
                false => (worth_watching(game), Start::Once),
            };
            let mut options = local(ServerOptions::watch(game));
            options.host.start = start;
            options.host.replay_folder =
                unattended.is_none().then(|| profile.join(ReplayList::WATCHED));
            options.host.replays.quota_bytes = WATCHED_QUOTA_BYTES;
            Some(options)
        }
        LaunchPlan::Host(_) => {
            let mut options = ServerOptions::host(game, context.profile.identity().key());
            options.host.name = Some(Name::lossy(&format!("{}'s game", settings.player_name())));
            options.listen = context.hosting.listen.unwrap_or(options.listen);
            // With the certificate and the secret kept, last week's invite still works.
            options.host.data_dir = Some(SaveFolder::Hosted.folder(profile));
            options.host.saving = saving;
            Some(options)
        }
        LaunchPlan::Join(_) | LaunchPlan::Watch(_) => None,
    };
    let server = options.map(|mut options| {
        options.host.play_on = play_on;
        thread::spawn(|| Server::start(options))
    });
    commands.insert_resource(Starting { plan, server });
}

fn worth_watching(mut game: MatchFlags) -> MatchFlags {
    if game.preset.is_none() && game.rules.is_none() {
        game.ships.get_or_insert(SHOW_SHIPS);
        game.teams.get_or_insert(SHOW_TEAMS);
    }
    game
}

pub(super) fn join_when_ready(
    mut starting: ResMut<Starting>,
    context: Res<LaunchContext>,
    settings: Res<Settings>,
    mut disconnects: MessageWriter<Disconnect>,
    mut commands: Commands,
) {
    if starting.server.as_ref().is_some_and(|thread| !thread.is_finished()) {
        return;
    }
    commands.remove_resource::<Starting>();
    let server =
        starting.server.take().map(|thread| thread.join().unwrap_or(Err(ServerError::Crashed)));
    let link = server
        .transpose()
        .map_err(Failure::from)
        .and_then(|server| join(&starting.plan, server, &context.profile, settings.player_name()));
    match link {
        Ok(link) => commands.insert_resource(link),
        Err(failure) => _ = disconnects.write(Disconnect::Failed(failure)),
    }
}

fn join(
    plan: &LaunchPlan,
    server: Option<Server>,
    profile: &Profile,
    name: Name,
) -> Result<Link, Failure> {
    let to = |invite: &Invite| JoinOptions::new(invite.clone(), profile.identity(), name);
    let mut options = match (plan, &server) {
        (LaunchPlan::Join(invite) | LaunchPlan::Watch(invite), _) => {
            to(invite).remembering(profile.clone())
        }
        (_, Some(server)) => to(server.local_invite()),
        (_, None) => return Err(ServerError::Crashed.into()),
    };
    if matches!(plan, LaunchPlan::Watch(_) | LaunchPlan::WatchLocal) {
        options = options.spectating();
    }
    options.change_log = true;
    let network = Network::background().map_err(ServerError::System)?;
    let poller = BackgroundPoller::new().map_err(ServerError::System)?;
    let is_hosting = matches!(plan, LaunchPlan::Host(_));
    let link = Link {
        session: Some(Box::new(network.join(options))),
        poller,
        access: server.as_ref().filter(|_| is_hosting).map(NetworkAccess::new),
        server,
        backlog: Vec::new(),
        plan: plan.clone(),
        latency: default(),
        outage: None,
        application: None,
    };
    if let Some(server) = link.server.as_ref().filter(|_| is_hosting) {
        // The lobby shows the link too, so it does not matter if nobody is reading.
        writeln!(std::io::stdout(), "invite: {}", server.invite()).ok();
        server.link().map(|link| writeln!(std::io::stdout(), "link: {link}"));
    }
    Ok(link)
}
