//! Carries out what the server's admin asks of the host.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Name, Phase, Presence, Reason, Refusal, Text};
use myriad_store::save::SaveError;
use myriad_store::save::access::{Access, KeyId, KeyList};
use tracing::info;

use super::people::moderation::{MAX_BANS, MAX_KNOWN, require_room};
use super::saving::journaling::Hold;
use crate::Host;
use crate::admin::{Answer, Directive, FigureList, Listed, PlayerEntry, PlayerList};
use crate::permissions::ranks::Rank;
use crate::roster::Person;
use crate::stage::MatchChange;

const ADMIN: &str = "The admin";

/// One of the lists in [`Access`].
type List = fn(&mut Access) -> &mut KeyList;
const BANNED: List = |access| &mut access.bans.banned;
const MUTED: List = |access| &mut access.bans.muted;
const HOSTS: List = |access| &mut access.staff.hosts;
const MODERATORS: List = |access| &mut access.staff.moderators;

impl Host {
    /// On a server that saves, ask its `Saver` instead.
    pub fn administer(&mut self, directive: Directive) -> Result<Answer, Refusal> {
        self.now = (self.clock)();
        let lasts = !matches!(directive, Directive::Say { .. } | Directive::Speed { .. });
        let done = match directive {
            Directive::Status => return Ok(Answer::Status(self.vitals())),
            Directive::Players => return Ok(Answer::Players(self.list_people())),
            Directive::Kick { who } => self.kick(&who),
            Directive::Ban { who } => self.ban(&who),
            Directive::Unban { who } => self.unban(&who),
            Directive::Mute { who } => {
                self.enlist(MUTED, MAX_KNOWN, &who).map(|it| format!("Muted {it}."))
            }
            Directive::Unmute { who } => {
                self.strike_off(&[MUTED], &who).map(|it| format!("Unmuted {it}."))
            }
            Directive::Host { who } => {
                self.appoint(HOSTS, &who).map(|it| format!("Made {it} a host."))
            }
            Directive::Moderator { who } => {
                self.appoint(MODERATORS, &who).map(|it| format!("Made {it} a moderator."))
            }
            Directive::Demote { who } => self.demote(&who),
            Directive::Say { words } => self.say_for_admin(&words),
            Directive::Pause => {
                self.pause_for_admin().map(|()| "Paused until `admin resume`.".into())
            }
            Directive::Resume => Ok(self.resume_for_admin()),
            Directive::Speed { factor } => self.set_speed(factor, ADMIN),
            Directive::Tune { key: Some(key), value: Some(value) } => self.tune(&key, value, ADMIN),
            Directive::Tune { key, .. } => {
                let figures = self.figures(&key.unwrap_or_default())?;
                return Ok(Answer::Figures(FigureList { figures }));
            }
            Directive::Lobby { preset, teams, seed, time_limit } => self.set_up_lobby([
                preset.map(MatchChange::Preset),
                teams.map(MatchChange::Teams),
                seed.map(MatchChange::Seed),
                time_limit.map(|minutes| MatchChange::TimeLimit(Some(minutes))),
            ]),
            Directive::Reserve { team, who } => {
                self.key_of(&who).and_then(|key| self.reserve(&team, key))
            }
            Directive::Unreserve { who } => {
                who.map(|who| self.key_of(&who)).transpose().and_then(|key| self.unreserve(key))
            }
            Directive::Start { anyway } => self.start_for_admin(anyway),
            Directive::Next => Ok(self.skip_match()),
            Directive::NewInvite => Ok(self.forget_sessions()),
            Directive::Save { .. } | Directive::Saves | Directive::Load { .. } => {
                Err(Refusal::coded("not_saved", SaveError::NotSaving))
            }
            Directive::Shutdown => Err(invalid("That is not the host's to do.")),
        }?;
        info!("admin: {done}");
        if lasts {
            self.journaling.hold(Hold::Answers);
        }
        self.settle();
        Ok(Answer::Done(done))
    }

    fn set_up_lobby(&mut self, changes: [Option<MatchChange>; 4]) -> Result<String, Refusal> {
        if self.stage.war().is_some() {
            return Err(Refusal::new(Reason::WrongPhase, "The match has already begun."));
        }
        changes.into_iter().flatten().try_for_each(|change| self.change(change))?;
        let (preset, teams) = (self.settings.preset(), self.settings.preview().seat_ids().len());
        Ok(format!("The lobby is for {preset}, with {teams} teams."))
    }

    /// Once the invite is revoked, only those who are here or have a seat may reconnect without it.
    fn forget_sessions(&mut self) -> String {
        for person in self.roster.iter_mut().filter(|person| !person.is_listed()) {
            person.session = None;
        }
        "Those who have left need the new invite.".into()
    }

    fn list_people(&self) -> PlayerList {
        let ranks = self.scene().ranks;
        let players =
            self.roster.iter().filter(|person| person.is_listed()).map(|person| PlayerEntry {
                id: person.id.0,
                name: person.name.clone(),
                key: person.key.to_string(),
                team: person.team.map(|team| self.settings.preview().team(team).name.clone()),
                presence: match person.presence(self.now) {
                    Presence::Here => "here".into(),
                    Presence::Idle => "idle".into(),
                    Presence::Away => "away".into(),
                },
                rank: match ranks.of(person) {
                    Rank::Guest => "guest".into(),
                    Rank::Moderator => "moderator".into(),
                    Rank::Host | Rank::NamedHost | Rank::Owner => "host".into(),
                },
                round_trip_ms: person.connection.as_ref().map(|link| link.round_trip.millis()),
            });
        let list = |keys: &KeyList| {
            let listed = |(key, name): (&KeyId, &String)| Listed {
                key: key.to_string(),
                name: Name::new(name).ok(),
            };
            keys.iter().map(listed).collect()
        };
        let Access { bans, staff } = &self.access;
        PlayerList {
            players: players.collect(),
            banned: list(&bans.banned),
            muted: list(&bans.muted),
            hosts: list(&staff.hosts),
            moderators: list(&staff.moderators),
            reserved: staff
                .seats
                .iter()
                .map(|(key, team)| (key.to_string(), team.clone()))
                .collect(),
        }
    }

    /// The one of `among` whom `who` means. A key goes first, since anybody can take it as a name.
    fn identify(&self, who: &str, among: impl Fn(&Person) -> bool) -> Result<PlayerId, Refusal> {
        let (key, who) = (who.trim().parse::<KeyId>().ok(), who.trim().to_lowercase());
        let is_meant = |person: &&Person| match key {
            Some(key) => key == person.key.into(),
            None => person.name.to_lowercase() == who || who.parse() == Ok(person.id.0),
        };
        let mut found: Vec<_> =
            self.roster.iter().filter(|it| among(it)).filter(is_meant).collect();
        // Somebody who is here outranks a namesake who has left.
        if found.iter().any(|person| person.is_listed()) {
            found.retain(|person| person.is_listed());
        }
        the_only(&who, found.into_iter().map(|person| (person.key.into(), person.id)).collect())
    }

    fn key_of(&self, who: &str) -> Result<KeyId, Refusal> {
        who.trim()
            .parse()
            .or_else(|_| self.identify(who, |_| true).map(|id| self.roster[id].key.into()))
    }

    /// Somebody who has left, or has never been here, can be put on a list by their key.
    fn enlist(&mut self, list: List, most: usize, who: &str) -> Result<String, Refusal> {
        let (key, name) = match (self.identify(who, |_| true), who.trim().parse()) {
            (Ok(id), _) => (self.roster[id].key.into(), self.roster[id].name.to_string()),
            (Err(_), Ok(key)) => (key, String::new()),
            (Err(why), Err(_)) => return Err(why),
        };
        require_room(list(&mut self.access), most)?;
        let description = describe(key, &name);
        list(self.change_access()).insert(key, name);
        Ok(description)
    }

    /// By the key, by the name in the list, or by what they are called now.
    fn strike_off(&mut self, lists: &[List], who: &str) -> Result<String, Refusal> {
        let entries: KeyList =
            lists.iter().flat_map(|list| list(&mut self.access).clone()).collect();
        let is_on_it = |person: &Person| entries.contains_key(&person.key.into());
        let known = self.identify(who, is_on_it).ok().map(|id| self.roster[id].key.into());
        let is_meant = |(key, name): &(&KeyId, &String)| match who.trim().parse::<KeyId>() {
            Ok(wanted) => wanted == **key,
            Err(_) => known == Some(**key) || name.to_lowercase() == who.trim().to_lowercase(),
        };
        let meant = entries.iter().filter(is_meant).map(|(&key, _)| (key, key));
        let key = the_only(who.trim(), meant.collect())?;
        lists.iter().for_each(|list| drop(list(self.change_access()).remove(&key)));
        Ok(describe(key, &entries[&key]))
    }

    fn kick(&mut self, who: &str) -> Result<String, Refusal> {
        let id = self.identify(who, Person::is_listed)?;
        self.remove(id, false, ADMIN);
        Ok(format!("Kicked {}.", describe(self.roster[id].key.into(), &self.roster[id].name)))
    }

    fn ban(&mut self, who: &str) -> Result<String, Refusal> {
        let banned = self.enlist(BANNED, MAX_BANS, who)?;
        self.identify(who, |_| true).into_iter().for_each(|id| self.remove(id, true, ADMIN));
        Ok(format!("Banned {banned}."))
    }

    /// It forgives a kick too.
    fn unban(&mut self, who: &str) -> Result<String, Refusal> {
        let kicked = self.identify(who, |person| person.standing.was_kicked);
        let lifted = self.strike_off(&[BANNED], who).map(|it| format!("Lifted the ban on {it}."));
        let Ok(id) = kicked else { return lifted };
        if self.access.is_banned(self.roster[id].key) {
            return lifted;
        }
        self.roster[id].standing.was_kicked = false;
        Ok(lifted.unwrap_or_else(|_| format!("{} may sit again.", self.roster[id].name)))
    }

    fn appoint(&mut self, list: List, who: &str) -> Result<String, Refusal> {
        let key =
            self.identify(who, |_| true).map(|id| KeyId::from(self.roster[id].key).to_string());
        let who = key.unwrap_or_else(|_| who.to_owned());
        if who.trim().parse::<KeyId>().is_ok() {
            self.strike_off(&[HOSTS, MODERATORS], &who).ok();
        }
        self.enlist(list, MAX_KNOWN, &who)
    }

    /// The first player is nobody's appointment, and is replaced by naming a host.
    fn demote(&mut self, who: &str) -> Result<String, Refusal> {
        self.strike_off(&[HOSTS, MODERATORS], who).map(|it| format!("Made {it} a guest again."))
    }

    fn say_for_admin(&mut self, words: &[Text]) -> Result<String, Refusal> {
        let words: Vec<_> = words.iter().map(Text::as_str).collect();
        let text = Text::new(&format!("Admin: {}", words.join(" ")));
        self.notice(&*text.map_err(|why| invalid(format!("That cannot be said: {why}.")))?);
        Ok(format!("Said it to {} connected.", self.roster.connected().count()))
    }

    fn resume_for_admin(&mut self) -> String {
        let Phase::Paused { .. } = self.stage.phase() else { return "There was no pause.".into() };
        self.resume(ADMIN);
        "Resumed.".into()
    }

    fn skip_match(&mut self) -> String {
        let is_shelved = self.journaling.is_on && self.stage.phase().takes_orders();
        let shelved = if is_shelved { " The match before is shelved." } else { "" };
        self.notice("The admin has moved on to the next match.");
        self.roster.iter_mut().for_each(|person| person.ready = false);
        self.return_to_lobby();
        let (preset, chart) = (self.settings.preset(), self.settings.preview());
        let (teams, seed) = (chart.seat_ids().len(), chart.seed);
        format!("Moved on to {preset}, {teams} teams, seed {seed}.{shelved}")
    }
}

fn the_only<T>(who: &str, mut found: Vec<(KeyId, T)>) -> Result<T, Refusal> {
    if found.len() > 1 {
        let keys: Vec<_> = found.iter().take(8).map(|(key, _)| key.to_string()).collect();
        return Err(invalid(format!("\"{who}\" could be {}; name the key.", keys.join(" or "))));
    }
    let nobody =
        || invalid(format!("Found nobody called \"{who}\" for that command; see `admin players`."));
    found.pop().map(|(_, it)| it).ok_or_else(nobody)
}

fn describe(key: KeyId, name: &str) -> String {
    Name::new(name).map_or(key.to_string(), |name| format!("{name} ({key})"))
}

fn invalid(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(Reason::Invalid, why)
}
