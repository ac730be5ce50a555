//! Checks who may ask for what, and when.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Phase, Reason, Refusal, Request};

use super::Host;
use super::settings::Change;

impl Host {
    pub(super) fn request(&mut self, id: PlayerId, request: Request) -> Result<(), Refusal> {
        let person = &mut self.people[id];
        if !person.requests.spend(self.now)
            || is_costly(&request) && !person.changes.spend(self.now)
        {
            return Err(Refusal::new(
                Reason::TooFast,
                "That was too many requests; wait a moment.",
            ));
        }
        match request {
            Request::Sit(team) => self.sit(id, team),
            Request::Spectate => self.spectate(id),
            Request::Ready(ready) => self.set_ready(id, ready),
            Request::Rename(name) => self.rename(id, &name),
            Request::SetPreset(preset) => self.change(id, Change::Preset(preset)),
            Request::SetSeed(seed) => self.change(id, Change::Seed(seed)),
            Request::SetTeams(teams) => self.change(id, Change::Teams(teams)),
            Request::SetAi(team, ai) => self.change(id, Change::Ai(team, ai)),
            Request::SetAlliance(team, with) => self.change(id, Change::Alliance(team, with)),
            Request::Start => {
                self.require_lobby()?;
                self.require_leader(id, "start the match; say that you are ready instead")?;
                self.count_down();
                Ok(())
            }
            Request::Rematch => self.ask_for_rematch(id),
            Request::Kick(player) => self.expel(id, player, false),
            Request::Ban(player) => self.expel(id, player, true),
            Request::Say(channel, text) => self.say(id, channel, text),
            Request::PingMap(at) => self.ping_map(id, at),
            Request::Pause => self.pause(id),
            Request::Resume => self.resume(id),
            Request::SetSpeed(speed) => self.ask_for_speed(id, speed),
            Request::Tune(key, value) => self.ask_to_tune(id, &key, value),
            _ => Err(Refusal::new(Reason::Invalid, "This server does not know that request.")),
        }
    }

    fn set_ready(&mut self, id: PlayerId, ready: bool) -> Result<(), Refusal> {
        if self.phase != Phase::Ended {
            self.require_lobby()?;
        }
        self.require_seat(id, "be ready")?;
        let was_ready = std::mem::replace(&mut self.people[id].ready, ready);
        if was_ready && !ready {
            self.stop_countdown();
        }
        Ok(())
    }

    fn ask_for_rematch(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if self.phase != Phase::Ended {
            return Err(Refusal::new(Reason::WrongPhase, "A rematch can only follow a match."));
        }
        if self.people.players().next().is_none() {
            self.require_leader(id, "start the next match")?;
            self.return_to_lobby();
            return Ok(());
        }
        self.require_seat(id, "ask for a rematch")?;
        self.set_ready(id, true)
    }

    fn change(&mut self, id: PlayerId, change: Change) -> Result<(), Refusal> {
        self.require_lobby()?;
        if let Change::Ai(team, _) | Change::Alliance(team, _) = change {
            self.team_name(team)?;
        }
        if !matches!(change, Change::Alliance(team, _) if self.people[id].team == Some(team)) {
            self.require_leader(id, "change that")?;
        }
        if self.settings.change(change).map_err(|why| Refusal::new(Reason::Invalid, why))? {
            // Nobody is held to a match that they have not seen.
            self.people.iter_mut().for_each(|person| person.ready = false);
            self.stop_countdown();
            self.reseat_strays();
            self.preview_is_news = true;
        }
        Ok(())
    }

    fn require_lobby(&self) -> Result<(), Refusal> {
        match self.phase.has_war() {
            true => Err(Refusal::new(Reason::WrongPhase, "The match has already begun.")),
            false => Ok(()),
        }
    }

    fn require_leader(&self, id: PlayerId, to: &str) -> Result<(), Refusal> {
        match self.people.leader(self.options.owner, self.now) {
            Some(leader) if leader != id => {
                let message =
                    format!("Only {}, who leads the lobby, can {to}.", self.people[leader].name);
                Err(Refusal::new(Reason::NotLeader, message))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn require_seat(&self, id: PlayerId, to: &str) -> Result<(), Refusal> {
        match self.people[id].team {
            Some(_) => Ok(()),
            None => Err(Refusal::new(
                Reason::Spectator,
                format!("A spectator cannot {to}; take a seat first."),
            )),
        }
    }
}

/// These make a map, a save or an entry in the log, and send everybody the news.
fn is_costly(request: &Request) -> bool {
    use Request::{Ban, Kick, SetAi, SetAlliance, SetPreset, SetSeed, SetTeams, Sit, Spectate};
    matches!(request, Sit(_) | Spectate | Kick(_) | Ban(_))
        || matches!(request, SetPreset(_) | SetSeed(_) | SetTeams(_) | SetAi(..) | SetAlliance(..))
}
