//! Plays on from a moment of a replay: somebody else's at the start, or the match's own a minute ago.

use std::path::Path;

use myriad_protocol::control::{Reason, Refusal};
use myriad_protocol::{PlayerId, TeamId, Tick, Ticks};
use myriad_replay::ReplayError;
use myriad_store::replay::{Earlier, PastMoment};
use tracing::{info, warn};

use crate::host::saving::catch_panic::catch_panic;
use crate::{Host, HostError, PlayOn};

const TAKEN_BACK: Ticks = Ticks(60 * Ticks::SECOND.0);

impl Host {
    /// It changes nothing, so a replay that is no good costs no saved match its place.
    pub(crate) fn moment_to_play_on(&self) -> Result<Option<PastMoment>, ReplayError> {
        let load = |PlayOn { replay, at, .. }: &PlayOn| self.past_moment(replay, *at);
        self.options.play_on.as_ref().map(load).transpose()
    }

    /// Makes the lobby one for that match.
    pub(crate) fn stage_past(&mut self, past: PastMoment) -> Result<(), HostError> {
        info!(at = %past.simulation.tick().clock(), "playing on from a replay");
        self.settings.adopt(&past.simulation)?;
        (self.past, self.preview_is_news) = (Some(past.into()), true);
        Ok(())
    }

    /// The team that the first player has asked for ahead.
    pub(crate) fn team_to_play_on(&self) -> Option<TeamId> {
        let team = self.past.as_ref().and(self.options.play_on.as_ref()?.team);
        team.filter(|&team| !self.roster.has_crew(team))
    }

    /// Nothing is lost: the replay of what is undone is kept whole, and can be played on from.
    pub(crate) fn take_back(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let refuse = |why| Refusal::new(Reason::NoReplay, why);
        let recorded = self.stage.war().zip(self.replay_path());
        let (war, path) = recorded.ok_or_else(|| refuse("This match is not recorded."))?;
        let end = war.simulation.outcome().map_or(war.simulation.tick(), |outcome| outcome.at);
        let (to, name) = (Tick(end.0.saturating_sub(TAKEN_BACK.0)), war.replay.clone());
        self.flush_recording();
        self.wait_for_recording();
        let past = self.past_moment(&path, to).map_err(|why| {
            // The cause names a path, which is not for guests.
            warn!("cannot take a minute back: {why}");
            refuse("The server's replay does not have that minute.")
        })?;
        let (tick, speed) = (past.simulation.tick(), (self.options.speed, self.usual_speed));
        self.abandon_match();
        (self.options.speed, self.usual_speed) = speed;
        self.begin_war(self.war_from(past), &Earlier { name, holds_until: tick });
        self.notice(format!("The match has gone back to {}.", tick.clock()));
        self.pause(id)
    }

    fn past_moment(&self, path: &Path, at: Tick) -> Result<PastMoment, ReplayError> {
        let does_not_run = |why| ReplayError::NoSequel {
            path: path.into(),
            at,
            why: format!("it does not run ({why})"),
        };
        catch_panic(|| PastMoment::of(path, at, self.options.thread_count()))
            .map_err(does_not_run)?
    }
}
