//! Decides what to say, unasked, about each of the session's events.

use myriad_protocol::Epoch;
use myriad_protocol::control::{Applicant, Channel, MapPing, Phase};
use myriad_session::{Event, SessionCore};
use myriad_view::news::{Happening, News, NewsTracker};

use crate::answers;
use crate::answers::{LobbyOverview, Message, Rights};
use crate::game::Game;

#[derive(Default)]
pub(crate) struct EventPrinter {
    /// Minor news is told too.
    everything: bool,
    has_rematch: bool,
    greeted: bool,
    tracker: Option<(Epoch, NewsTracker)>,
    /// The lobby as it was last seen.
    lobby: Option<LobbyOverview>,
    /// Those who have been told of, and still wait for an answer.
    applicants: Vec<Applicant>,
    starts_anew: bool,
}

/// Whether the lobby, and the war if there is one, have arrived.
pub(crate) fn is_informed(session: &SessionCore) -> bool {
    session.phase().is_some_and(|phase| !phase.has_war() || session.strategic().is_some())
}

impl EventPrinter {
    pub(crate) fn new(everything: bool, has_rematch: bool) -> Self {
        Self { everything, has_rematch, ..Self::default() }
    }

    /// While `busy` with an order or a request, its own answer tells of what it has changed.
    pub(crate) fn announce(
        &mut self,
        game: &Game,
        event: &Event,
        has_stepped: bool,
        busy: bool,
    ) -> Vec<Message> {
        let (session, mut messages) = (&**game, Vec::new());
        // In a running match, the teams' names come only with the war.
        if !self.greeted && is_informed(session) {
            // The status that follows says whether the match can be shelved.
            (self.greeted, self.starts_anew) = (true, session.rights().starts_anew);
            messages.extend(greeting(session, false));
        }
        messages.extend(relay(session, event).filter(|_| self.greeted));
        if has_stepped {
            messages.extend(self.follow_war(game, busy));
        }
        if matches!(event, Event::Phase(_) | Event::Lobby | Event::Member(_)) {
            messages.extend(self.follow_lobby(session, busy));
        }
        if self.greeted {
            messages.extend(self.follow_rights(session));
        }
        messages
    }

    /// Tells of each new applicant, and of the moment from which a waiting match can be shelved.
    fn follow_rights(&mut self, session: &SessionCore) -> Vec<Message> {
        let (rights, mut messages) = (session.rights(), Vec::new());
        self.applicants.retain(|applicant| rights.applicants.contains(applicant));
        for &applicant in &rights.applicants {
            if !self.applicants.contains(&applicant)
                && let Some(news) = answers::Applicant::of(session, applicant)
            {
                self.applicants.push(applicant);
                messages.push(Message::Applicant(news));
            }
        }
        if !std::mem::replace(&mut self.starts_anew, rights.starts_anew) && rights.starts_anew {
            let news = format!("The match's players have not come back. {}", Rights::STARTS_ANEW);
            messages.push(Message::notice(news));
        }
        messages
    }

    /// The news, or the status of a match or a view of it that is new to us.
    fn follow_war(&mut self, game: &Game, commanding: bool) -> Vec<Message> {
        let Ok(war) = game.war() else { return Vec::new() };
        let goes_on = |epoch| epoch == war.epoch && (war.follows_on() || war.is_over());
        let Some((_, tracker)) = self.tracker.as_mut().filter(|it| goes_on(it.0)) else {
            self.tracker = Some((war.epoch, NewsTracker::default()));
            return vec![Message::overview(game)];
        };
        let is_wanted = |news: &News| match news.what {
            // The player has merged or released it, and needs no telling.
            Happening::FleetJoined { .. } => !commanding,
            Happening::FleetLost { .. } => !commanding || war.has_reports(),
            _ => self.everything || !news.is_minor,
        };
        let with_hint = |news: News| {
            let hint = match news.what {
                Happening::Unattended { on: true } => " Type anything to take your team back.",
                Happening::Ended(_) if self.has_rematch => " Type rematch or quit.",
                _ => "",
            };
            Message::News { news, hint }
        };
        tracker.review(war).into_iter().filter(is_wanted).map(with_hint).collect()
    }

    /// Shows the lobby on entering it and when somebody else changes it, and says who gets ready.
    fn follow_lobby(&mut self, session: &SessionCore, asked: bool) -> Vec<Message> {
        let lobby = session
            .phase()
            .filter(|phase| !phase.takes_orders())
            .map(|_| LobbyOverview::of(session));
        let before = std::mem::replace(&mut self.lobby, lobby.clone());
        let Some(lobby) = lobby else { return Vec::new() };
        let ready = before.iter().flat_map(|before| lobby.newly_ready(before));
        let mut messages: Vec<_> =
            ready.map(|person| Message::notice(format!("{} is ready.", person.name))).collect();
        let entered = before.as_ref().is_none_or(|before| before.phase != lobby.phase);
        let changed = before.is_some_and(|before| !lobby.has_settings_of(&before));
        if session.phase() == Some(Phase::Lobby) && (entered || (changed && !asked)) {
            messages.push(Message::Lobby(lobby));
        }
        messages
    }
}

fn greeting(session: &SessionCore, again: bool) -> Option<Message> {
    let me = answers::people(session).into_iter().find(|person| person.you)?;
    Some(Message::Joined { name: me.name, team: me.team, again })
}

/// What to say of an event by itself.
fn relay(session: &SessionCore, event: &Event) -> Option<Message> {
    Some(match event {
        Event::Joined { again: true } => greeting(session, true)?,
        Event::Dropped(why) => {
            Message::Dropped { code: why.code().into(), message: why.to_string() }
        }
        &Event::Phase(phase) => {
            let seconds = match phase {
                Phase::Countdown { until } | Phase::Paused { until, .. } => {
                    answers::seconds_until(session, until)
                }
                _ => None,
            };
            Message::Phase { phase: phase.name(), seconds }
        }
        Event::Chat(chat) => Message::Chat {
            from: chat.name.clone(),
            allies_only: chat.channel == Channel::Allies,
            text: chat.text.clone(),
        },
        &Event::MapPing(MapPing { from, at }) => {
            let planets = session.chart()?.planets.iter();
            let nearest = planets.min_by_key(|p| p.position.distance(at.into()) as u32)?;
            let from = session.member(from).map(|member| member.name.clone());
            Message::Ping { from, planet: nearest.name.clone() }
        }
        Event::Notice(text) => Message::notice(text.as_str()),
        // The session follows a referral by itself, and text has no camera and keeps no replay.
        Event::Referred(_) | Event::Casters | Event::ReplayPart(_) | Event::ReplayKept(_) => {
            return None;
        }
        // A command's answer, the lobby or the news tells of these.
        Event::Joined { again: false } | Event::Closed(_) | Event::Synced => return None,
        Event::Lobby | Event::Member(_) | Event::Rights | Event::Status => return None,
        Event::Refused(_) | Event::Reply(_) | Event::Snapshot { .. } | Event::Shots(_) => {
            return None;
        }
    })
}
