//! Who may do what. [`Scene::judge`] is the table in `docs/hosting.md`, and nothing else decides.

pub(crate) mod ranks;

use std::time::Duration;

use myriad_feed::Visibility;
use myriad_protocol::PlayerId;
use myriad_protocol::control::{Phase, Reason, Refusal, ServerTime};
use myriad_store::save::access::Access;

use self::ranks::{Rank, Ranks};
use crate::roster::{Person, Roster};
use crate::stage::Stage;

/// How long a match waits for its players before a stranger may shelve it.
pub(crate) const WAIT_FOR_PLAYERS: Duration = Duration::from_secs(5 * 60);

/// What somebody wants to do.
#[derive(Clone, Copy)]
pub(crate) enum Act {
    /// A team that has a player takes their consent as well.
    Sit,
    SetReady,
    /// Change the match's settings, or force its start.
    Lead,
    ChooseOwnAlliance,
    AskForRematch,
    /// Leave an end screen that nobody plays at, or shelve a match that everybody has left.
    StartAnew,
    Kick(PlayerId),
    Ban(PlayerId),
    /// Chat, ping the map, or change one's name.
    Talk,
    Consent,
    Pause,
    /// Without being counted or timed.
    PauseFreely,
    Resume,
    Order,
    /// Surrender, or make a gift to another team.
    GiveAway,
    /// Be shown the replay, which hides nothing, as far as spectators have seen the match.
    Rewind,
    /// Let others follow one's camera.
    Cast,
    TakeBack,
    /// Set the game's speed, or tune it.
    Control,
}

/// Why not. It has no words yet, since most judgements are made only to tell a client what to offer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Denial {
    HasBegun,
    HasEnded,
    NoMatch,
    NotEnded,
    Unfinished,
    Waiting,
    Held,
    Spectator,
    NotLeader,
    Public,
    Tournament,
    Playing,
    NotHost,
    NotOwner,
    NotAlone,
    Kicked,
    Muted,
    Latecomer,
    Nobody,
    Oneself,
    Protected,
}

/// All that a judgement depends on.
pub(crate) struct Scene<'a> {
    pub(crate) stage: &'a Stage,
    pub(crate) roster: &'a Roster,
    pub(crate) access: &'a Access,
    pub(crate) ranks: Ranks<'a>,
    pub(crate) leader: Option<PlayerId>,
    /// The only person with a seat, in a match that is not put on for an audience.
    pub(crate) solo: Option<PlayerId>,
    /// A lobby of strangers, which starts on a timer.
    pub(crate) is_public: bool,
    pub(crate) now: ServerTime,
}

impl Scene<'_> {
    pub(crate) fn judge(&self, person: &Person, act: Act) -> Result<(), Denial> {
        let need = |is_so: bool, denial| if is_so { Ok(()) } else { Err(denial) };
        let (phase, war, rank) = (self.stage.phase(), self.stage.war(), self.ranks.of(person));
        let waited = self.stage.waited(self.now);
        let in_lobby = need(war.is_none(), Denial::HasBegun);
        let seated = need(person.team.is_some(), Denial::Spectator);
        let leads = need(self.leader == Some(person.id), Denial::NotLeader);
        match act {
            Act::Sit
                if self.access.is_tournament()
                    && !self.access.staff.seats.contains_key(&person.key.into()) =>
            {
                Err(Denial::Tournament)
            }
            Act::Lead | Act::ChooseOwnAlliance if self.access.is_tournament() => {
                Err(Denial::Tournament)
            }
            Act::Sit => need(phase != Phase::Ended, Denial::HasEnded)
                .and(need(!person.standing.was_kicked, Denial::Kicked))
                .and(need(waited.is_none(), Denial::Waiting)),
            Act::SetReady => need(!phase.takes_orders(), Denial::HasBegun).and(seated),
            Act::Lead | Act::ChooseOwnAlliance if self.is_public => Err(Denial::Public),
            Act::Lead => in_lobby.and(leads),
            Act::ChooseOwnAlliance => match self.stage {
                Stage::Countdown { is_forced: true, .. } => leads,
                _ => in_lobby.and(seated),
            },
            Act::AskForRematch => need(phase == Phase::Ended, Denial::NotEnded).and(seated),
            Act::StartAnew => match waited {
                Some(_) if rank >= Rank::Host => Ok(()),
                Some(waited) => need(waited >= WAIT_FOR_PLAYERS, Denial::Waiting).and(leads),
                None => {
                    need(phase == Phase::Ended, Denial::NotEnded)?;
                    let are_all_idle = self.roster.players().all(|it| it.is_idle(self.now));
                    need(are_all_idle, Denial::Spectator).and(leads)
                }
            },
            Act::Kick(target) | Act::Ban(target) => {
                need(rank >= Rank::Moderator, Denial::NotHost)?;
                need(target != person.id, Denial::Oneself)?;
                let target =
                    self.roster.get(target).filter(|it| it.is_listed()).ok_or(Denial::Nobody)?;
                let succeeded_them = matches!(act, Act::Ban(_)) && target.standing.was_host;
                let outranks = match self.ranks.of(target) {
                    Rank::Guest => rank != Rank::Host || !succeeded_them,
                    Rank::Moderator => rank >= Rank::NamedHost,
                    Rank::Host | Rank::NamedHost | Rank::Owner => false,
                };
                need(outranks, Denial::Protected)
            }
            Act::Talk => need(!self.access.is_muted(person.key), Denial::Muted),
            Act::Consent | Act::Order => seated,
            Act::Pause => seated.and(need(phase.takes_orders(), Denial::NoMatch)),
            Act::PauseFreely => need(self.solo == Some(person.id), Denial::NotAlone),
            Act::Resume => seated.and(need(phase != Phase::HELD, Denial::Held)),
            Act::GiveAway => {
                let is_latecomer = war.is_some_and(|it| person.is_latecomer(it.simulation.tick()));
                seated.and(need(!is_latecomer || rank == Rank::Owner, Denial::Latecomer))
            }
            Act::Rewind => match war {
                Some(war) => {
                    need(war.visibility(person) == Visibility::Spectator, Denial::Unfinished)
                }
                None => Err(Denial::NoMatch),
            },
            Act::Cast => need(person.allegiance().is_none(), Denial::Playing)
                .and(self.judge(person, Act::Talk)),
            Act::TakeBack => need(war.is_some(), Denial::NoMatch)
                .and(need(phase != Phase::HELD, Denial::Held))
                .and(need(self.solo == Some(person.id), Denial::NotAlone))
                .and(need(
                    self.roster.iter().all(|it| it.id == person.id || it.played_for.is_none()),
                    Denial::NotAlone,
                )),
            Act::Control => need(rank == Rank::Owner, Denial::NotOwner),
        }
    }

    pub(crate) fn allows(&self, person: &Person, act: Act) -> bool {
        self.judge(person, act).is_ok()
    }

    /// The same in words. `to` names the act.
    pub(crate) fn require(&self, person: &Person, act: Act, to: &str) -> Result<(), Refusal> {
        self.judge(person, act).map_err(|denial| self.explain(denial, to))
    }

    fn explain(&self, denial: Denial, to: &str) -> Refusal {
        let (reason, message): (_, &str) = match denial {
            Denial::HasBegun => (Reason::WrongPhase, "The match has already begun."),
            Denial::HasEnded => (Reason::WrongPhase, "The match is over; wait for the next."),
            Denial::NoMatch => (Reason::WrongPhase, &format!("There is no match to {to}.")),
            Denial::NotEnded => (Reason::WrongPhase, "A rematch can only follow a match."),
            Denial::Unfinished => (
                Reason::WrongPhase,
                &format!("A player must wait for the end of the match to {to}."),
            ),
            Denial::Waiting => (Reason::WrongPhase, &self.waiting_notice()),
            Denial::Held => (
                Reason::NotHost,
                "The server's admin has paused the game, and only they can resume it.",
            ),
            Denial::Spectator => {
                (Reason::Spectator, &format!("A spectator cannot {to}; take a seat first."))
            }
            Denial::NotLeader => match self.leader {
                Some(leader) => {
                    let leader = &self.roster[leader].name;
                    (Reason::NotLeader, &format!("Only {leader}, who leads the lobby, can {to}."))
                }
                None => (Reason::NotLeader, &format!("Somebody who was kicked cannot {to}.")),
            },
            Denial::Public => (
                Reason::NotLeader,
                &format!("This is a public lobby, which starts by itself; nobody can {to}."),
            ),
            Denial::Tournament => (
                Reason::Reserved,
                &format!(
                    "The admin has set this match up and reserved its seats, so you cannot {to}."
                ),
            ),
            Denial::Playing => {
                (Reason::Invalid, &format!("Somebody who plays in this match cannot {to}."))
            }
            Denial::NotHost => (Reason::NotHost, "Only a host or a moderator can kick and ban."),
            Denial::NotOwner => {
                (Reason::NotOwner, &format!("Only whoever runs this server can {to}; ask them."))
            }
            Denial::NotAlone => (Reason::Invalid, &format!("Only a solo player can {to}.")),
            Denial::Kicked => (
                Reason::Kicked,
                "You were kicked from this match; you may watch it, and play in the next.",
            ),
            Denial::Muted => {
                (Reason::Muted, &format!("The admin has muted you, so you cannot {to}."))
            }
            Denial::Latecomer => (
                Reason::Latecomer,
                &format!(
                    "You have only just taken this team, and cannot {to}; to hand it back to \
                 its AI, go back to watching."
                ),
            ),
            Denial::Nobody => (Reason::Invalid, "There is no such player here."),
            Denial::Oneself => (Reason::Invalid, "You cannot remove yourself; just leave."),
            Denial::Protected => (
                Reason::NotHost,
                &format!(
                    "They are or were a host or a moderator here; only the admin can {to} them."
                ),
            ),
        };
        Refusal::new(reason, message)
    }

    /// Says why the match stands still, and what can be done about it.
    pub(crate) fn waiting_notice(&self) -> String {
        let waited = self.stage.waited(self.now);
        let left = WAIT_FOR_PLAYERS.saturating_sub(waited.unwrap_or_default());
        let when = match left.as_millis().div_ceil(60_000) {
            0 => "Now".to_owned(),
            minutes => format!("In {minutes} min"),
        };
        format!(
            "This match waits for its players. {when}, a rematch shelves it and opens the lobby."
        )
    }
}
