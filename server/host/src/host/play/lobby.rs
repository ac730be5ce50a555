//! What people do to a match before it begins: change it, get ready, and count down.

use std::time::Duration;

use myriad_protocol::control::{Reason, Refusal, Wish};
use myriad_protocol::{AllianceId, PlayerId, TeamId};

use crate::Host;
use crate::host::people::consent::Approval;
use crate::permissions::Act;
use crate::stage::{MatchChange, Stage};

const COUNTDOWN: Duration = Duration::from_secs(3);

impl Host {
    pub(crate) fn set_ready(&mut self, id: PlayerId, ready: bool) {
        let was_ready = std::mem::replace(&mut self.roster[id].ready, ready);
        if was_ready
            && !ready
            && let Stage::Countdown { is_forced, .. } = self.stage
            && (!is_forced || self.scene().allows(&self.roster[id], Act::Lead))
        {
            self.stage = Stage::LOBBY;
        }
    }

    pub(crate) fn count_down(&mut self, by_force: bool) {
        match &mut self.stage {
            Stage::Lobby { .. } => {
                self.stage = Stage::Countdown { until: self.now + COUNTDOWN, is_forced: by_force };
            }
            Stage::Countdown { is_forced, .. } => *is_forced |= by_force,
            Stage::Match(_) => {}
        }
    }

    /// The leader draws the sides. Anybody else may have to ask those whom they would join.
    pub(crate) fn set_alliance(
        &mut self,
        id: PlayerId,
        team: TeamId,
        alliance: AllianceId,
    ) -> Result<(), Refusal> {
        let (person, chart) = (&self.roster[id], self.settings.preview());
        let mut members = chart.seat_ids().filter(|&other| chart.team(other).alliance == alliance);
        if !self.scene().allows(person, Act::Lead)
            && !members.clone().any(|member| member == team)
            && let Some(ally) = members.find(|&member| self.roster.has_crew(member))
            && let Approval::From(captain) = self.approval(Some(person), Wish::Ally(ally))
        {
            return Err(self.apply_for(id, Wish::Ally(ally), captain));
        }
        self.change(MatchChange::Alliance(team, alliance))
    }

    pub(crate) fn ally_with_consent(&mut self, id: PlayerId, ally: TeamId) -> Result<(), Refusal> {
        let person = &self.roster[id];
        self.scene().require(person, Act::ChooseOwnAlliance, "change alliances now")?;
        let alliance = self.settings.preview().team(ally).alliance;
        person.team.map_or(Ok(()), |own| self.change(MatchChange::Alliance(own, alliance)))
    }

    pub(crate) fn change(&mut self, change: MatchChange) -> Result<(), Refusal> {
        if self.past.is_some() {
            let why = "This match goes on from a replay, so its settings are fixed.";
            return Err(Refusal::new(Reason::Invalid, why));
        }
        if let MatchChange::Ai(team, _)
        | MatchChange::Alliance(team, _)
        | MatchChange::Handicap(team, _) = change
        {
            self.team_name(team)?;
        }
        if self.settings.change(change).map_err(|why| Refusal::new(Reason::Invalid, why))? {
            // Nobody is held to a match that they have not seen.
            self.roster.iter_mut().for_each(|person| person.ready = false);
            self.stage = Stage::LOBBY;
            self.reseat_strays();
            self.preview_is_news = true;
            self.journaling.note_settings();
        }
        Ok(())
    }
}
