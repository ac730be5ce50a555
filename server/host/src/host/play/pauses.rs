//! Pauses, and how many each team has left.

use std::time::Duration;

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Phase, Reason, Refusal, ServerTime};

use crate::Host;
use crate::permissions::Act;
use crate::roster::{Person, Roster};
use crate::stage::{Play, War};

const PAUSE: Duration = Duration::from_secs(60);
const PAUSES: u8 = 2;

/// Counts the pauses that a person could still make.
pub(crate) fn pauses_left<'a>(
    war: Option<&'a War>,
    roster: &Roster,
) -> impl Fn(&Person) -> u8 + use<'a> {
    // Or each new key could take another AI's team, spend its pauses and go.
    let is_abandoned = |team| {
        roster.crew(team).all(|it| it.connection.is_none() && it.standing.took_over_at.is_some())
    };
    let teams =
        war.iter().flat_map(|war| &war.pauses_used).filter(|&(&team, _)| is_abandoned(team));
    let left_unpaid = teams.fold(0, |sum: u8, (_, &used)| sum.saturating_add(used));
    move |person| {
        let Some((war, team)) = war.zip(person.team) else { return PAUSES };
        let own = war.pauses_used.get(&team).copied().unwrap_or(0);
        let owed = if person.is_latecomer(war.simulation.tick()) { left_unpaid } else { 0 };
        PAUSES.saturating_sub(own).saturating_sub(owed)
    }
}

impl Host {
    pub(crate) fn pause(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let person = &self.roster[id];
        let is_free = self.scene().allows(person, Act::PauseFreely);
        let left = pauses_left(self.stage.war(), &self.roster)(person);
        let running = self.stage.war_mut().filter(|war| matches!(war.play, Play::Running));
        let Some((war, team)) = running.zip(person.team) else { return Ok(()) };
        let length = match (is_free, left) {
            (true, _) => Duration::MAX,
            (false, 0) => {
                return Err(Refusal::new(Reason::NoPausesLeft, "Your team has no pauses left."));
            }
            (false, _) => {
                *war.pauses_used.entry(team).or_default() += 1;
                PAUSE
            }
        };
        war.play = Play::paused(id, length, self.now);
        self.notice(format!("{} paused the game.", self.roster[id].name));
        Ok(())
    }

    pub(crate) fn pause_for_admin(&mut self) -> Result<(), Refusal> {
        let phase = self.stage.phase();
        let war = self.stage.war_mut().filter(|_| phase.takes_orders());
        let no_match = || Refusal::new(Reason::WrongPhase, "There is no running match to pause.");
        war.ok_or_else(no_match)?.play = Play::paused(PlayerId(0), Duration::MAX, self.now);
        if phase != Phase::HELD {
            self.notice("The admin paused the game.");
        }
        Ok(())
    }

    pub(crate) fn resume(&mut self, by: &str) {
        if let Phase::Paused { .. } = self.stage.phase() {
            self.notice(format!("{by} resumed the game."));
            self.unpause();
        }
    }

    pub(crate) fn follow_pause(&mut self) {
        let (phase, solo) = (self.stage.phase(), self.scene().solo);
        let play = self.stage.war_mut().map(|war| &mut war.play);
        let Some(Play::Paused { by, until, idle_clocks_held_to }) = play else { return };
        // Sitting out a pause is not idling.
        let waited = self.now.since(std::mem::replace(idle_clocks_held_to, self.now));
        for person in self.roster.iter_mut() {
            person.last_input = (person.last_input + waited).min(self.now);
        }
        if phase.is_open_ended() && phase != Phase::HELD && solo != Some(*by) {
            *until = self.now + PAUSE;
        } else if self.now >= *until {
            self.notice("The pause is over.");
            self.unpause();
        }
    }

    fn unpause(&mut self) {
        self.stage.war_mut().into_iter().for_each(|war| war.play = Play::Running);
        self.meter.restart(self.now);
    }
}

impl Play {
    pub(crate) fn paused(by: PlayerId, length: Duration, now: ServerTime) -> Self {
        Self::Paused { by, until: now + length, idle_clocks_held_to: now }
    }
}
