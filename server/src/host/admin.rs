//! Carries out what the server's admin asks for.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Phase, Presence, Reason, Refusal, Text};
use tracing::info;

use super::Host;
use super::people::Person;
use crate::directive::{Answer, Ban, Directive, Figures, Roster, RosterEntry};

impl Host {
    pub(crate) fn administer(&mut self, directive: Directive) -> Result<Answer, Refusal> {
        self.now = (self.clock)();
        let done = match directive {
            Directive::Status => return Ok(Answer::Status(self.vitals())),
            Directive::Players => return Ok(Answer::Players(self.roster())),
            Directive::Kick { who } => self.remove_by_name(&who, false),
            Directive::Ban { who } => self.remove_by_name(&who, true),
            Directive::Unban { who } => self.unban(&who),
            Directive::Say { words } => self.proclaim(&words),
            Directive::Pause => self.hold(),
            Directive::Resume => self.release(),
            Directive::Speed { factor } => self.set_speed(factor, "The admin"),
            Directive::Tune { key: Some(key), value: Some(value) } => {
                self.tune(&key, value, "The admin")
            }
            Directive::Tune { key, .. } => {
                let figures = self.figures(&key.unwrap_or_default())?;
                return Ok(Answer::Figures(Figures { figures }));
            }
            Directive::Next => Ok(self.skip_match()),
            Directive::Save | Directive::Shutdown => Err(invalid("That is not the host's to do.")),
        }?;
        info!("admin: {done}");
        self.settle();
        Ok(Answer::Done(done))
    }

    fn roster(&self) -> Roster {
        let listed = self.people.iter().filter(|person| person.announced.is_some());
        let players = listed.map(|person| RosterEntry {
            id: person.id.0,
            name: person.name.clone(),
            key: person.key.to_string(),
            team: person.team.map(|team| self.settings.preview().team(team).name.clone()),
            presence: match person.presence(self.now) {
                Presence::Here => "here".into(),
                Presence::Idle => "idle".into(),
                Presence::Away => "away".into(),
            },
            round_trip_ms: person.connection.as_ref().map(|link| link.round_trip.millis()),
        });
        let banned = self.people.bans().iter().map(|&key| Ban {
            key: key.to_string(),
            name: self.people.with_key(key).map(|person| person.name.clone()),
        });
        Roster { players: players.collect(), banned: banned.collect() }
    }

    /// The one of `among` whom `who` means. A key goes first, since anybody can take it as a name.
    fn identify(&self, who: &str, among: impl Fn(&Person) -> bool) -> Result<PlayerId, Refusal> {
        let who = who.trim().to_lowercase();
        let people = || self.people.iter().filter(|person| among(person));
        if let Some(person) = people().find(|person| person.key.to_string() == who) {
            return Ok(person.id);
        }
        let called =
            |person: &&Person| person.name.to_lowercase() == who || who.parse() == Ok(person.id.0);
        let mut found: Vec<_> = people().filter(called).collect();
        // Somebody who is here outranks a namesake who has left.
        if found.iter().any(|person| person.announced.is_some()) {
            found.retain(|person| person.announced.is_some());
        }
        match found[..] {
            [person] => Ok(person.id),
            [] => Err(invalid(format!(
                "Found nobody called \"{who}\" for that command; see `admin players`."
            ))),
            _ => {
                let keys: Vec<_> =
                    found.iter().take(8).map(|person| person.key.to_string()).collect();
                Err(invalid(format!("\"{who}\" could be {}; name the key.", keys.join(" or "))))
            }
        }
    }

    /// Somebody who has left can still be banned.
    fn remove_by_name(&mut self, who: &str, ban: bool) -> Result<String, Refusal> {
        let id = self.identify(who, |person| ban || person.announced.is_some())?;
        self.remove(id, ban, "The admin");
        let Person { name, key, .. } = &self.people[id];
        Ok(format!("{} {name} ({key}).", if ban { "Banned" } else { "Kicked" }))
    }

    fn unban(&mut self, who: &str) -> Result<String, Refusal> {
        let bans = self.people.bans();
        let key = match bans.iter().find(|key| key.to_string().eq_ignore_ascii_case(who.trim())) {
            Some(&key) => key,
            None => self.people[self.identify(who, |person| bans.contains(&person.key))?].key,
        };
        self.people.unban(key);
        Ok(format!("Lifted the ban on {key}."))
    }

    fn proclaim(&mut self, words: &[Text]) -> Result<String, Refusal> {
        let words: Vec<_> = words.iter().map(Text::as_str).collect();
        let text = Text::new(&format!("Admin: {}", words.join(" ")));
        self.notice(&*text.map_err(|why| invalid(format!("That cannot be said: {why}.")))?);
        Ok(format!("Said it to {} connected.", self.people.connected().count()))
    }

    fn hold(&mut self) -> Result<String, Refusal> {
        if !self.phase.takes_orders() {
            return Err(Refusal::new(Reason::WrongPhase, "There is no running match to pause."));
        }
        if self.phase != Phase::HELD {
            (self.phase, self.idle_clocks_held_to) = (Phase::HELD, self.now);
            self.notice("The admin paused the game.");
        }
        Ok("Paused until `admin resume`.".into())
    }

    fn release(&mut self) -> Result<String, Refusal> {
        let Phase::Paused { .. } = self.phase else { return Ok("There was no pause.".into()) };
        self.notice("The admin resumed the game.");
        self.unpause();
        Ok("Resumed.".into())
    }

    fn skip_match(&mut self) -> String {
        self.notice("The admin has moved on to the next match.");
        self.people.iter_mut().for_each(|person| person.ready = false);
        self.return_to_lobby();
        let (preset, chart) = (self.settings.preset(), self.settings.preview());
        format!("Moved on to {preset}, {} teams, seed {}.", chart.seat_ids().len(), chart.seed)
    }
}

fn invalid(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(Reason::Invalid, why)
}
