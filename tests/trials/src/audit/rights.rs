//! Nobody gets more than the manual's table allows, judged by the admin's list after every step.

use std::collections::{BTreeMap, BTreeSet};

use myriad_host::admin::{PlayerEntry, PlayerList};
use myriad_protocol::control::Phase;
use myriad_protocol::{Order, PlayerId};
use myriad_sim::{Command, Simulation};

use crate::every_request::FORGERIES;

#[derive(Default)]
pub(crate) struct Rights {
    /// Who has ever said yes to whom.
    consents: BTreeSet<(PlayerId, PlayerId)>,
    /// Who has asked to surrender, with the match's seed unless that was in a lobby.
    votes: BTreeSet<(Option<u64>, PlayerId)>,
    /// By the match's seed: who began it, or was let onto the team of one who did.
    founders: BTreeSet<(u64, PlayerId)>,
    /// The same for those who have heard that they are kicked, by their key.
    kicked: BTreeSet<(u64, String)>,
    /// The keys that somebody has heard are banned.
    banned: BTreeSet<String>,
    /// News of a kick or a ban that is still under way no longer holds.
    is_pardoned: bool,
    pauses: BTreeMap<(u64, String), u8>,
    /// `None` after a restart, which may have gone back.
    before: Option<Moment>,
    /// The admin has just acted, and is bound by none of this.
    pub(crate) admin_has_acted: bool,
}

struct Moment {
    people: Vec<PlayerEntry>,
    phase: Phase,
    game: Option<u64>,
    commands: usize,
}

impl Rights {
    pub(crate) fn note_consent(&mut self, by: PlayerId, to: PlayerId) {
        self.consents.insert((by, to));
    }

    pub(crate) fn note_vote(&mut self, game: Option<u64>, by: PlayerId) {
        self.votes.insert((game, by));
    }

    pub(crate) fn note_kick(&mut self, game: u64, key: String) {
        self.kicked.extend((!self.is_pardoned).then_some((game, key)));
    }

    pub(crate) fn note_ban(&mut self, key: String) {
        self.banned.extend((!self.is_pardoned).then_some(key));
    }

    /// The admin is about to let everybody back in.
    pub(crate) fn pardon(&mut self) {
        (self.kicked, self.banned) = Default::default();
        self.is_pardoned = true;
    }

    pub(crate) fn note_restart(&mut self, may_have_gone_back: bool) {
        self.before = None;
        if may_have_gone_back {
            self.pauses.clear();
        }
    }

    pub(super) fn observe(
        &mut self,
        roster: PlayerList,
        phase: Phase,
        simulation: Option<&Simulation>,
    ) {
        let game = simulation.map(|simulation| simulation.chart().seed);
        for key in &self.banned {
            assert!(roster.banned.iter().any(|ban| ban.key == *key), "the ban on {key} is lost");
        }
        let (people, commands) = (roster.players, simulation.map_or(0, |it| it.log().len()));
        check_names(&people);
        let now = Moment { people, phase, game, commands };
        for person in now.seated() {
            let is_kicked = |game| self.kicked.contains(&(game, person.key.clone()));
            assert!(!game.is_some_and(is_kicked), "{} was kicked, and sits again", person.name);
        }
        if let Some(before) = self.before.take() {
            self.check_host(&before, &now);
            self.check_seats(&before, &now);
            self.check_pause(&before, &now);
            if let Some(simulation) = simulation.filter(|_| before.game == game) {
                self.check_commands(&before, &now, simulation);
            }
        }
        (self.before, self.admin_has_acted) = (Some(now), false);
    }

    fn check_host(&self, before: &Moment, now: &Moment) {
        let hosts = now.people.iter().filter(|person| person.rank == "host");
        assert!(hosts.count() <= 1, "there are two hosts: {:?}", now.people);
        let Some(old) = before.people.iter().find(|person| person.rank == "host") else { return };
        let is_mid_match = now.game.is_some() && now.game == before.game;
        let is_deposed = match now.people.iter().find(|person| person.id == old.id) {
            Some(same) => same.rank != "host" && (is_mid_match || same.presence != "away"),
            None => is_mid_match && old.team.is_some() && old.presence == "away",
        };
        assert!(self.admin_has_acted || !is_deposed, "{} is no longer the host", old.name);
    }

    fn check_seats(&mut self, before: &Moment, now: &Moment) {
        let was_there =
            |it: &PlayerEntry| before.seated().any(|old| (old.id, &old.team) == (it.id, &it.team));
        if let Some(game) = now.game.filter(|_| now.game != before.game) {
            // Even if they sat down, or got up, in the very step in which it began.
            self.founders
                .extend(before.seated().chain(now.seated()).map(|it| (game, PlayerId(it.id))));
        }
        for person in now.seated() {
            let id = PlayerId(person.id);
            let mates: Vec<_> =
                now.seated().filter(|it| it.team == person.team && was_there(it)).collect();
            if was_there(person) || mates.is_empty() {
                continue;
            }
            let crew = before.seated().filter(|it| it.team == person.team);
            let is_let_in =
                crew.into_iter().any(|mate| self.consents.contains(&(PlayerId(mate.id), id)));
            assert!(is_let_in, "{} has joined {:?} unasked", person.name, person.team);
            if let Some(game) = now.game
                && mates.iter().any(|mate| self.founders.contains(&(game, PlayerId(mate.id))))
            {
                self.founders.insert((game, id));
            }
        }
    }

    fn check_pause(&mut self, before: &Moment, now: &Moment) {
        let (Phase::Playing, Phase::Paused { by, .. }, Some(game)) =
            (before.phase, now.phase, now.game)
        else {
            return;
        };
        let team = now
            .seated()
            .chain(before.seated())
            .find(|it| it.id == by.0)
            .and_then(|it| it.team.clone());
        // Otherwise they may have been alone for part of the step, when a pause is free.
        let had_company =
            before.seated().any(|old| old.id != by.0 && now.seated().any(|it| it.id == old.id));
        if now.phase.is_open_ended() {
            assert!(
                now.phase == Phase::HELD || now.seated().count() == 1,
                "a pause among several has no end"
            );
        } else if let Some(team) = team.filter(|_| had_company) {
            let used = self.pauses.entry((game, team)).or_default();
            *used += 1;
            assert!(*used <= 2, "a team has paused a third time");
        }
    }

    /// No match here is long enough for a latecomer to settle in, or for a mate to stop counting.
    fn check_commands(&self, before: &Moment, now: &Moment, simulation: &Simulation) {
        let (game, chart) = (simulation.chart().seed, simulation.chart());
        for (_, command) in &simulation.log()[before.commands..] {
            assert!(!matches!(command, Command::Tune { .. }), "a guest has tuned the match");
            let &Command::Order { team, author: Some(author), order: Order::Surrender } = command
            else {
                continue;
            };
            assert!(self.founders.contains(&(game, author)), "a latecomer has surrendered");
            let crew = |moment: &Moment| -> BTreeSet<PlayerId> {
                let name = Some(&chart.team(team).name);
                moment
                    .seated()
                    .filter(|it| it.team.as_ref() == name)
                    .map(|it| PlayerId(it.id))
                    .collect()
            };
            let has_voted =
                |id| [Some(game), None].iter().any(|&it| self.votes.contains(&(it, id)));
            let has_majority = |crew: &BTreeSet<PlayerId>| {
                crew.iter().filter(|&&id| has_voted(id)).count() * 2 > crew.len()
            };
            // Its author sat, even if they got up later in the same step.
            let after = &crew(now) | &BTreeSet::from([author]);
            assert!(
                has_majority(&crew(before)) || has_majority(&after),
                "a minority has surrendered"
            );
        }
    }
}

impl Moment {
    fn seated(&self) -> impl Iterator<Item = &PlayerEntry> + Clone {
        self.people.iter().filter(|person| person.team.is_some())
    }
}

fn check_names(people: &[PlayerEntry]) {
    let [ada @ .., bob, admin, colon] = FORGERIES;
    let count =
        |names: &[&str]| people.iter().filter(|it| names.contains(&it.name.as_str())).count();
    assert!(count(&ada) <= 1 && count(&["Bob", bob]) <= 1, "two names look alike: {people:?}");
    assert_eq!(count(&[admin, colon]), 0, "somebody speaks as the admin");
}
