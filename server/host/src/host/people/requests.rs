//! Has each request judged, and passes it to whatever carries it out.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Reason, Refusal, Request, ServerMessage};
use myriad_sim::Simulation;

use crate::permissions::ranks::{Rank, Ranks};
use crate::permissions::{Act, Scene};
use crate::stage::MatchChange;
use crate::{Host, Start};

impl Host {
    pub(crate) fn scene(&self) -> Scene<'_> {
        let Self { stage, roster, access, options, now, .. } = self;
        let ranks = Ranks::new(options.owner, &access.staff, roster);
        let mut seated = roster.seated();
        let is_public = matches!(options.start, Start::Timer(_));
        let is_private = !is_public && !access.is_tournament();
        let solo = seated.next().filter(|_| seated.next().is_none() && is_private);
        let solo = solo.filter(|it| !options.start.is_unbidden() || ranks.of(it) == Rank::Owner);
        let (leader, solo) = (ranks.leader(roster, *now), solo.map(|person| person.id));
        let leader = leader.filter(|_| is_private || stage.war().is_some());
        Scene { stage, roster, access, ranks, leader, solo, is_public, now: *now }
    }

    pub(crate) fn request(&mut self, id: PlayerId, request: Request) -> Result<(), Refusal> {
        let limits = &mut self.roster[id].limits;
        if !limits.requests.spend(self.now)
            || is_costly(&request) && !limits.changes.spend(self.now)
        {
            return Err(Refusal::too_many_requests());
        }
        if self.roster[id].is_broadcast() && request != Request::Rules {
            return Err(Refusal::new(Reason::Spectator, "A broadcast can only watch."));
        }
        if let Some((act, to)) = self.act_of(id, &request) {
            self.scene().require(&self.roster[id], act, to)?;
        }
        match request {
            Request::Sit(team) => self.sit(id, team)?,
            Request::Spectate => self.spectate(id)?,
            Request::Ready(ready) => self.set_ready(id, ready),
            Request::Rename(name) => self.rename(id, &name)?,
            Request::SetPreset(preset) => self.change(MatchChange::Preset(preset))?,
            Request::SetSeed(seed) => self.change(MatchChange::Seed(seed))?,
            Request::SetTeams(teams) => self.change(MatchChange::Teams(teams))?,
            Request::SetAi(team, ai) => self.change(MatchChange::Ai(team, ai))?,
            Request::SetTimeLimit(minutes) => self.change(MatchChange::TimeLimit(minutes))?,
            Request::SetHandicap(team, percent) => {
                self.change(MatchChange::Handicap(team, percent))?
            }
            Request::SetAlliance(team, alliance) => self.set_alliance(id, team, alliance)?,
            Request::Start => self.count_down(true),
            Request::Rematch if self.roster[id].team.is_some() => self.set_ready(id, true),
            Request::Rematch => self.start_anew(&self.roster[id].name.clone()),
            Request::Kick(player) => self.expel(id, player, false)?,
            Request::Ban(player) => self.expel(id, player, true)?,
            Request::Say(channel, text) => self.say(id, channel, text)?,
            Request::PingMap(at) => self.ping_map(id, at)?,
            Request::Pause => self.pause(id)?,
            Request::Resume => self.resume(&self.roster[id].name.clone()),
            Request::SetSpeed(speed) => self.ask_for_speed(id, speed)?,
            Request::Tune(key, value) => {
                drop(self.tune(&key, value, &self.roster[id].name.clone())?)
            }
            Request::Consent(player, agrees) => self.answer_applicant(id, player, agrees)?,
            Request::Rules => self.show_rules(id),
            Request::Rewind(to) => self.rewind(id, to)?,
            Request::RewindSpeed(speed) => self.set_rewind_speed(id, speed)?,
            Request::Cast(on) => self.cast(id, on)?,
            Request::TakeBack => self.take_back(id)?,
        }
        Ok(())
    }

    fn show_rules(&mut self, id: PlayerId) {
        let tuned = self.simulation().map(Simulation::rules);
        let toml = tuned.as_ref().unwrap_or(self.settings.rules()).to_toml();
        self.tell(id, &ServerMessage::Rules(toml));
    }

    /// With its name, for a refusal. Anybody may get up, and a seat is judged only if it is a change.
    fn act_of(&self, id: PlayerId, request: &Request) -> Option<(Act, &'static str)> {
        let own = self.roster[id].team;
        Some(match *request {
            Request::Ready(_) => (Act::SetReady, "be ready"),
            Request::Rename(_) => (Act::Talk, "change your name"),
            Request::Say(..) => (Act::Talk, "chat"),
            Request::PingMap(_) => (Act::Talk, "ping the map"),
            Request::SetAlliance(team, _) if own == Some(team) => {
                (Act::ChooseOwnAlliance, "change that now")
            }
            Request::SetPreset(_)
            | Request::SetSeed(_)
            | Request::SetTeams(_)
            | Request::SetAi(..)
            | Request::SetTimeLimit(_)
            | Request::SetHandicap(..)
            | Request::SetAlliance(..) => (Act::Lead, "change that"),
            Request::Start => (Act::Lead, "start the match; say that you are ready instead"),
            Request::Rematch if own.is_some() => (Act::AskForRematch, "ask for a rematch"),
            Request::Rematch => (Act::StartAnew, "start the next match"),
            Request::Kick(player) => (Act::Kick(player), "kick"),
            Request::Ban(player) => (Act::Ban(player), "ban"),
            Request::Pause => (Act::Pause, "pause"),
            Request::Resume => (Act::Resume, "end a pause"),
            Request::SetSpeed(_) => (Act::Control, "change the game's speed"),
            Request::Tune(..) => (Act::Control, "tune the match"),
            Request::Consent(..) => (Act::Consent, "let somebody in"),
            Request::Rewind(Some(_)) => (Act::Rewind, "watch it again"),
            Request::Cast(true) => (Act::Cast, "cast"),
            Request::TakeBack => (Act::TakeBack, "take a minute back"),
            Request::Sit(_) | Request::Spectate | Request::Rules => return None,
            Request::Rewind(None) | Request::RewindSpeed(_) | Request::Cast(false) => return None,
        })
    }
}

/// These make a map, a write to the disk, an entry in the log or a long answer.
fn is_costly(request: &Request) -> bool {
    use Request::*;
    match request {
        Sit(_) | Spectate | Kick(_) | Ban(_) | Rules => true,
        SetPreset(_) | SetSeed(_) | SetTeams(_) | SetAi(..) | SetAlliance(..) => true,
        SetTimeLimit(_) | SetHandicap(..) => true,
        TakeBack | Cast(_) => true,
        Rewind(_) | RewindSpeed(_) => false,
        Ready(_) | Start | Rematch | Pause | Resume | SetSpeed(_) | Tune(..) | Consent(..) => false,
        Rename(_) | Say(..) | PingMap(_) => false,
    }
}
