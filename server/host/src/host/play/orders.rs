//! Applies each order exactly once, however often it arrives.

use std::time::Duration;

use myriad_protocol::control::{Reason, Refusal, Reply, ServerMessage, Submission, Text};
use myriad_protocol::{FleetId, Order, OrderRefusal, PlayerId, TeamId, Tick};
use myriad_sim::Command;

use crate::permissions::Act;
use crate::roster::Person;
use crate::stage::Play;
use crate::{Host, Measurement, Refused};

/// How long a vote to surrender stands.
const VOTE: Duration = Duration::from_secs(60);
/// Somebody who has been away for this long is not counted for a majority.
const VOTER_AWAITED: Duration = Duration::from_secs(5 * 60);

impl Host {
    pub(crate) fn submit(&mut self, id: PlayerId, submission: &Submission) {
        let number = submission.number;
        let reply = self.roster[id].reply_cache.recall(number).unwrap_or_else(|| {
            self.note_input(id);
            let reply = match self.apply(id, submission) {
                Ok((tick, fleets)) => Reply { number, result: Ok(tick), fleets },
                Err(why) => Reply { number, result: Err(why), fleets: Vec::new() },
            };
            match &reply.result {
                Ok(_) => self.options.telemetry.record(Measurement::OrderApplied),
                Err(why) => self.options.telemetry.refused(Refused::Order, why),
            }
            let person = &mut self.roster[id];
            person.reply_cache.record(reply.clone());
            // A flood must not reach the disk. After a crash, these would be refused all the same.
            let is_flood = reply.result.as_ref().is_err_and(|why| why.is(Reason::TooFast));
            if person.allegiance().is_some() && !is_flood {
                self.journaling.note_reply(id, &reply);
            }
            reply
        });
        self.tell(id, &ServerMessage::Reply(reply));
    }

    fn apply(
        &mut self,
        id: PlayerId,
        submission: &Submission,
    ) -> Result<(Tick, Vec<FleetId>), Refusal> {
        let refuse = |reason, message: &str| Err(Refusal::new(reason, message));
        let (team, chart) = (submission.team, self.settings.preview().clone());
        let explain = |why: OrderRefusal| Refusal::coded(why.code(), why.explain(&chart));
        self.scene().require(&self.roster[id], Act::Order, "give orders")?;
        if !self.continues(submission.epoch) {
            let message = "That order was for a match that is over, or that has since gone back.";
            return refuse(Reason::OtherMatch, message);
        }
        let person = &mut self.roster[id];
        if let Some(own) = person.team.filter(|&own| own != team) {
            let message = format!("You command {}, and no other team.", chart.team(own).name);
            return refuse(Reason::OtherTeam, &message);
        }
        let Some(war) = self.stage.war() else {
            return refuse(Reason::WrongPhase, "The match has not begun; say that you are ready.");
        };
        if !person.limits.orders.spend(self.now) {
            return refuse(Reason::TooFast, "That was too many orders at once; wait a moment.");
        }
        if let Play::Ended { .. } = war.play {
            return Err(explain(OrderRefusal::MatchOver));
        }
        let order = submission.order().ok_or_else(|| explain(OrderRefusal::Unsupported))?;
        let tick = war.simulation.tick();
        if order == Order::Surrender && !war.is_defeated(team) {
            self.vote_to_surrender(id, team)?;
        }
        if matches!(order, Order::Treat(_, overture) if overture.is_gift()) {
            self.scene().require(&self.roster[id], Act::GiveAway, "give away what it has")?;
        }
        let war = self.stage.war_mut().expect("a vote does not end the match");
        let fleets = war.command(Command::Order { team, author: Some(id), order });
        Ok((tick, fleets.map_err(explain)?))
    }

    /// Succeeds once more than half of the team want to.
    fn vote_to_surrender(&mut self, id: PlayerId, team: TeamId) -> Result<(), Refusal> {
        self.scene().require(&self.roster[id], Act::GiveAway, "surrender it")?;
        let now = self.now;
        let is_for = |person: &Person| person.voted_at.is_some_and(|at| now.since(at) < VOTE);
        let is_news = !is_for(&self.roster[id]);
        self.roster[id].voted_at = Some(now);
        let voters = self.roster.crew(team).filter(|person| person.away_for(now) < VOTER_AWAITED);
        let (votes, needed) =
            (voters.clone().filter(|it| is_for(it)).count(), voters.count() / 2 + 1);
        if votes >= needed {
            return Ok(());
        }
        if is_news {
            let name = &self.roster[id].name;
            let news = format!(
                "{name} wants to surrender ({votes} of {needed} votes); surrender too, to agree."
            );
            let notice = ServerMessage::Notice(Text::lossy(&news));
            self.tell_where(&notice, |person| person.team == Some(team) && person.id != id);
        }
        let message = format!(
            "Your vote to surrender stands for a minute; it has {votes} of the {needed} that it needs."
        );
        Err(Refusal::new(Reason::VotesNeeded, message))
    }
}
