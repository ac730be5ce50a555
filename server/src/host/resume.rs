//! Carries on from a save, in a new epoch, and welcomes back those who were there.

use std::time::Duration;

use myriad_protocol::control::{Hello, Phase, ServerMessage, ServerTime, Text};
use myriad_protocol::{Epoch, PlayerId, TICKS_PER_SECOND, Tick};
use myriad_sim::Simulation;
use tracing::{info, warn};

use super::people::{People, Person};
use super::war::{self, War};
use super::{Host, probation};
use crate::chronicle::Chronicle;
use crate::save::records::{self, Records, Stage};
use crate::save::{Contents, Flaw, Loss, Saves, Saving};
use crate::{ServerError, ServerOptions, Start, game_time};

/// How long a team waits for a player who was connected, before the autopilot takes it.
const GRACE: Duration = Duration::from_secs(20);
const MISSED_CRASH: &str = "The server was cut off while you were away, and went back to a save.";

/// How the present epoch came from a save.
pub(super) struct Resumption {
    /// Otherwise the save was of a lobby.
    pub(super) has_war: bool,
    /// The epochs that led here with nothing lost, whose orders are therefore still good.
    pub(super) continues: Vec<Epoch>,
    /// For those who come back.
    news: Text,
}

impl Host {
    /// Like [`Self::new`], but from the newest sound save, if there is one.
    pub fn from_saves(
        options: ServerOptions,
        entropy: u64,
        clock: impl Fn() -> ServerTime + 'static,
        saves: &mut Saves,
    ) -> Result<Self, ServerError> {
        let mut host = Self::unsettled(options, entropy, clock)?;
        saves.load(|contents, loss| {
            if host.options.saving == Saving::Fresh {
                host.people = People::restore(contents.records.register, []);
                return Ok(());
            }
            host.restore(contents, loss)
        })?;
        host.on_probation(Self::settle);
        Ok(host)
    }

    fn restore(&mut self, contents: Contents, loss: Loss) -> Result<(), Flaw> {
        let Records { game, settings, register, people, history } = contents.records;
        let simulation = match contents.simulation {
            Some(packed) => {
                let checkpoint = packed.unpack()?;
                probation::rehearse(&checkpoint)?;
                Some(Simulation::restore(&checkpoint, war::threads(&self.options))?)
            }
            None => None,
        };
        let chart = match &simulation {
            Some(simulation) => simulation.chart().clone(),
            None => settings.setup.chart()?.into(),
        };
        let teams = settings.setup.seats.len();
        let mut seats = people.iter().flat_map(|person| [person.team, person.played_for]).flatten();
        if chart.seat_ids().len() != teams
            || simulation.is_some() != (game.stage != Stage::Lobby)
            || simulation.is_some() && game.crews.len() != teams
            || seats.any(|team| team.index() >= teams)
            || !register.lists(&people)
        {
            return Err(Flaw::damaged("its parts do not fit together"));
        }
        let chronicle =
            simulation.as_ref().map(|it| Chronicle::restore(&history, it)).transpose()?;

        // Restoring a large war takes a while.
        self.now = (self.clock)();
        let (now, seamless) = (self.now, loss == Loss::Nothing);
        self.match_id = game.id;
        self.phase = match game.stage {
            Stage::Lobby => Phase::Lobby,
            Stage::Playing => Phase::Playing,
            Stage::Paused { by, left } => Phase::Paused { by, until: now + left },
            Stage::Ended => Phase::Ended,
        };
        self.people = People::restore(register, people.into_iter().map(|saved| person(saved, now)));
        if self.options.start == Start::FirstPlayer {
            // Whoever continues a local game had left it, but is on their way.
            self.people.iter_mut().for_each(|person| person.awaited_until = Some(now + GRACE));
        }
        self.war = simulation.zip(chronicle).map(|(simulation, chronicle)| {
            let mut war =
                War::around(simulation, game.crews, self.epoch, &self.options, &self.clock);
            war.feeds.chronicle = chronicle;
            war
        });
        self.start_recording();
        self.idle_clocks_held_to = now;
        self.meter.restart(now);
        self.mark_saved();

        let news = news(game.tick, loss);
        let tick = game.tick.map(|tick| tick.0);
        info!(phase = %self.phase.name(), tick, seamless, "resumed: {news}");
        let continues = if seamless { game.epochs } else { Vec::new() };
        self.resumption =
            Some(Resumption { continues, news: Text::lossy(&news), has_war: self.war.is_some() });

        let changed = self.settings.restore(settings, chart).join(", ");
        if !changed.is_empty() && self.war.is_some() {
            warn!(
                "the saved match goes on as it began, so the change to {changed} waits for the \
                 next match; --new-match starts that now"
            );
        } else if !changed.is_empty() {
            info!("the lobby's settings start afresh, because of the change to {changed}");
            self.return_to_lobby();
        }
        Ok(())
    }

    /// Whether an order given in `epoch` still means what its sender meant.
    pub(super) fn continues(&self, epoch: Epoch) -> bool {
        epoch == self.epoch || self.resumption.iter().any(|r| r.continues.contains(&epoch))
    }

    /// A save may be older than the session of somebody who has not been seen since. It is not, if
    /// nothing has been lost since that session was last here.
    pub(super) fn knows_session(&self, person: &Person, hello: &Hello) -> bool {
        !person.from_save || hello.resuming.is_some_and(|epoch| self.continues(epoch))
    }

    /// Says what has become of the match, to somebody who was there before a restart.
    pub(super) fn welcome_back(&mut self, id: PlayerId, hello: &Hello) {
        let person = &mut self.people[id];
        let has_played = std::mem::take(&mut person.from_save) && person.played_for.is_some();
        let Some(Resumption { continues, news, .. }) = &self.resumption else { return };
        // The latest restart lost nothing, but one before it did.
        let hides_a_crash = continues.first().is_some_and(|&first| first != self.match_id);
        let news = match hello.resuming {
            None if !has_played => return,
            Some(epoch) if epoch == self.epoch => return,
            Some(epoch) if hides_a_crash && !continues.contains(&epoch) => {
                Text::lossy(MISSED_CRASH)
            }
            _ => news.clone(),
        };
        self.tell(id, &ServerMessage::Notice(news));
    }
}

fn person(saved: records::Person, now: ServerTime) -> Person {
    let records::Person { session, team, played_for, pauses_left, idle_for, .. } = saved;
    Person {
        session,
        team,
        played_for,
        pauses_left,
        ledger: saved.replies.into(),
        from_save: true,
        awaited_until: idle_for.map(|_| now + GRACE),
        idle_before_restart: idle_for.unwrap_or_default(),
        ..Person::new(saved.id, saved.key, saved.name, saved.role, now)
    }
}

fn news(tick: Option<Tick>, loss: Loss) -> String {
    let Some(at) = tick.map(game_time::clock) else {
        return "The server has restarted.".into();
    };
    match loss {
        Loss::Nothing => format!("The match goes on from {at}, and nothing was lost."),
        Loss::About(ticks) => {
            let lost = ticks.0 / TICKS_PER_SECOND + 1;
            format!("The server was cut off, and the match went back about {lost} s, to {at}.")
        }
        Loss::Unknown => format!("The server was cut off, and the match went back to {at}."),
    }
}
