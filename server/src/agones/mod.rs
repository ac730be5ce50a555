//! Runs a server as one of an Agones Fleet: it offers itself, hosts one match, and retires.

mod life_cycle;
mod sidecar;

use std::time::{Duration, Instant};

use myriad_host::admin::{Directive, Vitals};
use myriad_protocol::control::{Invite, Name, Site, Token};
use myriad_relay::agones;
use tokio::time::sleep;
use tracing::{info, warn};

use self::life_cycle::LifeCycle;
pub use self::sidecar::Sidecar;
pub use crate::error::AgonesError;

/// Well within Agones' default of a health report every 5 s.
const ROUND: Duration = Duration::from_secs(1);
/// How long the sidecar may take to start, and to learn the pod's address.
const STARTUP: Duration = Duration::from_secs(120);
const SHUTDOWN_TRIES: u32 = 10;

/// The Fleet must declare this counter.
const PLAYERS: &str = "players";
/// Allocators read it as `agones.dev/sdk-invite`.
const INVITE: &str = "invite";

/// What Agones needs to know of the server just now.
#[derive(Clone, Copy, Debug)]
pub struct ServerState {
    pub stage: Stage,
    pub players: usize,
    pub spectators: usize,
}

/// Where a server is in its match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Lobby,
    Playing,
    Ended,
}

impl From<Vitals> for ServerState {
    fn from(vitals: Vitals) -> Self {
        let stage = match &*vitals.phase {
            "lobby" | "countdown" => Stage::Lobby,
            "ended" => Stage::Ended,
            _ => Stage::Playing,
        };
        Self { stage, players: vitals.players, spectators: vitals.spectators }
    }
}

/// Speaks for the server until it should stop, which Agones has by then been told.
///
/// `state` asks the main loop. While that gives no answer, Agones gets no health reports. `set_up` is
/// given what the allocator has asked of the lobby.
pub async fn attend(
    sidecar: Sidecar,
    token: Option<Token>,
    room: Option<&Site>,
    state: impl AsyncFn() -> Option<ServerState>,
    set_up: impl AsyncFn(Directive),
) -> Result<(), AgonesError> {
    let next_state = async || loop {
        match state().await {
            Some(state) => break state,
            None => sleep(ROUND).await,
        }
    };
    let started = Instant::now();
    let mut complaints = Complaints::default();
    loop {
        next_state().await;
        match offer(sidecar, token, room).await {
            Ok(()) => break,
            Err(error) if started.elapsed() > STARTUP => return Err(error),
            // Neither is news while the pod starts.
            Err(AgonesError::NoAddress | AgonesError::NotRecorded) => {}
            Err(error) => complaints.note(Err(error)),
        }
        sleep(ROUND).await;
    }

    let (mut life_cycle, mut counted) = (LifeCycle::default(), None);
    let reason = loop {
        let now = next_state().await;
        // Each call is tried whatever became of the last: a missing counter must not cost a match.
        let health = sidecar.post("health").await;
        let count = count_players(sidecar, now, &mut counted).await;
        let claim = claim(sidecar, now, &mut life_cycle, &set_up).await;
        complaints.note(health.and(count).and(claim));
        if let Some(reason) = life_cycle.is_over(now, started.elapsed()) {
            break reason;
        }
        sleep(ROUND).await;
    };

    info!("retiring, because {reason}");
    for _ in 1..SHUTDOWN_TRIES {
        if sidecar.post("shutdown").await.is_ok() {
            return Ok(());
        }
        sleep(ROUND).await;
    }
    sidecar.post("shutdown").await
}

/// Says ready only once the invite is on record, so that no allocation comes back without one.
async fn offer(
    sidecar: Sidecar,
    token: Option<Token>,
    room: Option<&Site>,
) -> Result<(), AgonesError> {
    sidecar.post("health").await?;
    let record = sidecar.game_server().await?;
    let invite: Invite = record.address().ok_or(AgonesError::NoAddress)?.with_token(token);
    let link = room.map(|room| (agones::LINK, Invite::link(room.clone(), token).to_string()));
    for (key, text) in link.into_iter().chain([(INVITE, invite.to_string())]) {
        if record.annotation(key) != Some(&text) {
            sidecar.annotate(key, &text).await?;
            return Err(AgonesError::NotRecorded);
        }
    }
    sidecar.post("ready").await?;
    info!(address = invite.address(), "ready for allocation");
    Ok(())
}

async fn count_players(
    sidecar: Sidecar,
    now: ServerState,
    counted: &mut Option<usize>,
) -> Result<(), AgonesError> {
    if *counted != Some(now.players) {
        sidecar.set_counter(PLAYERS, now.players).await?;
        *counted = Some(now.players);
    }
    Ok(())
}

/// Learns of an allocation, or makes one for people who have come without: Agones may delete a
/// server that is only ready.
async fn claim(
    sidecar: Sidecar,
    now: ServerState,
    life_cycle: &mut LifeCycle,
    set_up: impl AsyncFn(Directive),
) -> Result<(), AgonesError> {
    if life_cycle.allocated {
        return Ok(());
    }
    let record = sidecar.game_server().await?;
    if record.is_ready() && now.players + now.spectators > 0 {
        sidecar.post("allocate").await?;
    }
    life_cycle.allocated = record.is_allocated();
    let preset = record.request(agones::PRESET).map(|preset| Name::lossy(preset));
    let teams = record.request(agones::TEAMS).and_then(|teams| teams.parse().ok());
    if life_cycle.allocated && (preset.is_some() || teams.is_some()) {
        set_up(Directive::Lobby { preset, teams, seed: None, time_limit: None }).await;
    }
    Ok(())
}

/// Logs a failure once, however many rounds it lasts.
#[derive(Default)]
struct Complaints(Option<String>);

impl Complaints {
    fn note(&mut self, result: Result<(), AgonesError>) {
        let complaint = result.err().map(|error| error.to_string());
        if let Some(new) = complaint.as_ref().filter(|_| complaint != self.0) {
            warn!("{new}");
        }
        self.0 = complaint;
    }
}
