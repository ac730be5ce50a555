//! Asks a player before somebody joins their side.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_protocol::control::{Applicant, Reason, Refusal, ServerMessage, ServerTime, Wish};
use myriad_protocol::{PlayerId, TeamId};

use crate::Host;
use crate::roster::Person;
use crate::stage::Stage;

/// How long a wish waits for its answer, and how long a refusal stands.
const PATIENCE: Duration = Duration::from_secs(60);
/// The most that one player is shown at a time.
const MAX_SHOWN: usize = 64;

/// One for each applicant at most, oldest first.
#[derive(Default)]
pub(crate) struct Applications(Vec<Application>);

struct Application {
    applicant: Applicant,
    until: ServerTime,
    /// Who is to answer, if any of them is connected.
    captain: Option<PlayerId>,
    is_declined: bool,
}

/// Whether a wish takes somebody's consent.
pub(crate) enum Approval {
    NotNeeded,
    /// From the player who has been longest on that side, of those who are connected.
    From(Option<PlayerId>),
}

impl Applications {
    pub(crate) fn by_captain(&self) -> BTreeMap<PlayerId, Vec<Applicant>> {
        let mut shown = BTreeMap::<_, Vec<_>>::new();
        for open in self.0.iter().filter(|application| !application.is_declined) {
            let list = open.captain.map(|captain| shown.entry(captain).or_default());
            list.filter(|list| list.len() < MAX_SHOWN)
                .into_iter()
                .for_each(|it| it.push(open.applicant));
        }
        shown
    }

    /// A refusal is not withdrawn with it.
    pub(crate) fn withdraw(&mut self, id: PlayerId) {
        self.0.retain(|it| it.applicant.player != id || it.is_declined);
    }
}

impl Host {
    /// To share a team always takes consent. Under fog so does an alliance, since allies share
    /// their sight, unless that is the game or the lobby can still see it coming.
    pub(crate) fn approval(&self, applicant: Option<&Person>, wish: Wish) -> Approval {
        let (Wish::Sit(team) | Wish::Ally(team)) = wish;
        let (chart, rules) = (self.settings.preview(), self.settings.rules());
        let guards_allies = rules.has_fog()
            && !rules.is_cooperative()
            && (wish == Wish::Ally(team) || !matches!(self.stage, Stage::Lobby { .. }));
        let shares = wish == Wish::Sit(team) && self.roster.has_crew(team);
        let own = applicant.and_then(|person| person.team);
        let is_on_that_side = |other: TeamId| match shares {
            true => other == team,
            false => guards_allies && Some(other) != own && chart.allied(other, team),
        };
        let mut side =
            self.roster.iter().filter(|it| it.team.is_some_and(is_on_that_side)).peekable();
        if side.peek().is_none() {
            return Approval::NotNeeded;
        }
        let here = side.filter(|person| person.connection.is_some());
        let captain = here.min_by_key(|person| (person.is_idle(self.now), person.standing.in_team));
        Approval::From(captain.map(|person| person.id))
    }

    /// Notes the wish, and says that it waits.
    pub(crate) fn apply_for(
        &mut self,
        player: PlayerId,
        wish: Wish,
        captain: Option<PlayerId>,
    ) -> Refusal {
        let (applicant, until) = (Applicant { player, wish }, self.now + PATIENCE);
        let open = &mut self.applications.0;
        match open.iter_mut().find(|it| it.applicant.player == player) {
            Some(earlier) if earlier.is_declined => {
                return Refusal::new(
                    Reason::SeatTaken,
                    "You were just turned down; wait a minute.",
                );
            }
            Some(earlier) => (earlier.applicant, earlier.until) = (applicant, until),
            None => open.push(Application { applicant, until, captain, is_declined: false }),
        }
        self.settle();
        let (Wish::Sit(team) | Wish::Ally(team)) = wish;
        let team = &self.settings.preview().team(team).name;
        let message = match captain.map(|id| &self.roster[id].name) {
            Some(name) => {
                format!("To join {team} takes the consent of {name}, who has been asked.")
            }
            None => format!("To join {team} takes the consent of a player who is away."),
        };
        Refusal::new(Reason::ConsentNeeded, message)
    }

    pub(crate) fn answer_applicant(
        &mut self,
        captain: PlayerId,
        player: PlayerId,
        agrees: bool,
    ) -> Result<(), Refusal> {
        let open = &mut self.applications.0;
        let is_it = |it: &Application| {
            (it.applicant.player, it.captain, it.is_declined) == (player, Some(captain), false)
        };
        let not_asked =
            || Refusal::new(Reason::Invalid, "That player is not waiting for your answer.");
        let index = open.iter().position(is_it).ok_or_else(not_asked)?;
        if agrees {
            let applicant = open.remove(index).applicant;
            return self.grant(applicant);
        }
        (open[index].is_declined, open[index].until) = (true, self.now + PATIENCE);
        self.notify(player, format!("{} has turned you down.", self.roster[captain].name));
        Ok(())
    }

    /// Finds each wish its captain anew, and ends those that are too old or need no answer now.
    pub(crate) fn review_applications(&mut self) {
        for mut application in std::mem::take(&mut self.applications.0) {
            let Application { applicant, until, is_declined, .. } = application;
            let (Wish::Sit(team) | Wish::Ally(team)) = applicant.wish;
            let Some(person) = self.roster.get(applicant.player) else { continue };
            if is_declined {
                self.applications.0.extend((self.now < until).then_some(application));
                continue;
            }
            if !person.is_listed() || person.team == Some(team) || self.team_name(team).is_err() {
                continue;
            }
            match self.approval(Some(person), applicant.wish) {
                Approval::From(_) if self.now >= until => {
                    self.notify(applicant.player, "Nobody has answered your wish to join them.");
                }
                Approval::From(captain) => {
                    application.captain = captain;
                    self.applications.0.push(application);
                }
                Approval::NotNeeded => {
                    if let Err(why) = self.grant(applicant) {
                        self.tell(applicant.player, &ServerMessage::Notice(why.message));
                    }
                }
            }
        }
    }

    /// All else is judged again, since the match may have moved on meanwhile.
    fn grant(&mut self, Applicant { player, wish }: Applicant) -> Result<(), Refusal> {
        match wish {
            Wish::Sit(team) => self.sit_with_consent(player, team),
            Wish::Ally(team) => self.ally_with_consent(player, team),
        }
    }
}
