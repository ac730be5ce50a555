//! What the next match will be: always something that the simulation has accepted.

use std::mem::replace;
use std::sync::Arc;

use myriad_protocol::control::{Name, Seat, Terms};
use myriad_protocol::{AllianceId, Chart, LESSONS, TeamId, Ticks, codec, lesson_number};
use myriad_sim::{MatchSetup, Personality, Rules, SetupError, Simulation};
use myriad_store::save::records::{self, Flags};
use ring::digest::{SHA256, digest};

use crate::error::check_speed;
use crate::{HostError, HostOptions, MatchFlags, Round};

/// Random seeds stay short enough to read out to a friend.
const RANDOM_SEEDS: u64 = 1_000_000;
const SEEDS_TRIED: u64 = 16;

pub(crate) enum MatchChange {
    Preset(Name),
    Seed(u64),
    Teams(u8),
    Ai(TeamId, Name),
    Alliance(TeamId, AllianceId),
    /// In minutes. `None` is the preset's own.
    TimeLimit(Option<u16>),
    Handicap(TeamId, u8),
}

pub(crate) struct Settings {
    /// Every seat has an AI here, to fall back on when its players leave.
    setup: MatchSetup,
    preview: Arc<Chart>,
    /// The rules file is read once, so that nothing a client asks for touches the disk.
    presets: Vec<Rules>,
    max_teams: usize,
    /// The host's choice for new seats, in place of the preset's.
    chosen_ai: Option<Personality>,
    /// The rounds of the rotation, each with a seed that is known to give a map.
    rotation: Vec<(MatchSetup, Arc<Chart>)>,
    /// Which of them comes next.
    pub(crate) next_round: usize,
    /// What `setup` started from.
    flags: Flags,
    /// What the server's flags ask for, while a saved match from other flags goes on.
    next: Option<(MatchSetup, Arc<Chart>, Flags, usize)>,
}

impl Settings {
    pub(crate) fn new(options: &HostOptions, entropy: u64) -> Result<Self, HostError> {
        check_speed(options.speed)?;
        let chosen_ai = options.ai.as_deref().map(Personality::load).transpose()?;
        let prepare = |game: &MatchFlags| {
            let mut setup = game.setup()?;
            if let Some(most) = options.lobby_max_teams.filter(|_| game.teams.is_none())
                && setup.seats.len() > most.into()
            {
                setup = MatchFlags { teams: Some(most), ..game.clone() }.setup()?;
            }
            if chosen_ai.is_some() && lesson_number(setup.rules.name()).is_none() {
                setup.seats.iter_mut().for_each(|seat| seat.ai.clone_from(&chosen_ai));
            }
            setup.chart().map(|chart| (setup, Arc::new(chart)))
        };
        let (first, next_round) = Round::opening(&options.game, &options.rotation);
        let (setup, preview) = prepare(&first)?;
        let rotation = options.rotation.iter().map(|round| prepare(&round.apply(&options.game)));
        let rotation = rotation.collect::<Result<_, _>>()?;
        let allowed = &options.lobby_presets;
        let presets = Rules::PRESETS
            .iter()
            .filter(|&name| allowed.is_empty() || allowed.iter().any(|allowed| allowed == name));
        let presets = presets.filter_map(|name| options.game.rules(name).ok());
        let flags = flags(options, &setup, chosen_ai.as_ref());
        let mut settings = Self {
            setup,
            preview,
            presets: presets.collect(),
            max_teams: options.lobby_max_teams.unwrap_or(u8::MAX).into(),
            chosen_ai,
            rotation,
            next_round,
            flags,
            next: None,
        };
        if options.game.seed.is_none() {
            settings.reseed(entropy % RANDOM_SEEDS);
        }
        Ok(settings)
    }

    pub(crate) fn record(&self) -> records::Settings {
        records::Settings {
            setup: self.setup.clone(),
            flags: self.flags.clone(),
            next_round: self.next_round,
        }
    }

    /// Takes up saved settings. Returns the flags that have changed, which the next map obeys.
    pub(crate) fn restore(
        &mut self,
        mut saved: records::Settings,
        chart: Arc<Chart>,
    ) -> Vec<String> {
        // A save from before there were mods has none.
        saved.flags.entry("--mod".into()).or_default();
        let present = (
            replace(&mut self.setup, saved.setup),
            replace(&mut self.preview, chart),
            replace(&mut self.flags, saved.flags),
            replace(&mut self.next_round, saved.next_round),
        );
        let asked_for = self.next.take().unwrap_or(present);
        let (_, _, flags, _) = &asked_for;
        let differs =
            |flag: &&String| self.flags.get(*flag).is_some_and(|old| *old != flags[*flag]);
        let changed: Vec<_> = flags.keys().filter(differs).cloned().collect();
        self.next = (!changed.is_empty()).then_some(asked_for);
        changed
    }

    /// Takes up the match of a replay. Its players' seats get AIs to fall back on.
    pub(crate) fn adopt(&mut self, simulation: &Simulation) -> Result<(), SetupError> {
        let mut setup = simulation.setup().clone();
        let usual = MatchSetup::new(setup.rules.clone(), setup.seats.len(), setup.seed)?;
        for (seat, usual) in setup.seats.iter_mut().zip(usual.seats) {
            seat.ai = seat.ai.take().or_else(|| self.chosen_ai.clone()).or(usual.ai);
        }
        (self.setup, self.preview) = (setup, simulation.chart().clone());
        Ok(())
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    /// Saved rules cannot say whether anybody chose their delay. So fog with none must also be what
    /// the server's present rules ask for.
    pub(crate) fn spectator_delay(&self) -> Ticks {
        let shows_all = |rules: &Rules| rules.has_fog() && rules.spectator_delay() == Ticks(0);
        let is_asked_for =
            self.presets.iter().any(|it| it.name() == self.rules().name() && shows_all(it));
        match shows_all(self.rules()) && !is_asked_for {
            true => Rules::DELAY_UNDER_FOG,
            false => self.rules().spectator_delay(),
        }
    }

    pub(crate) fn preset(&self) -> Name {
        Name::lossy(self.setup.rules.name())
    }

    pub(crate) fn presets(&self) -> Vec<Name> {
        self.presets.iter().map(|rules| Name::lossy(rules.name())).collect()
    }

    pub(crate) fn ais(&self) -> Vec<Name> {
        let own = self.chosen_ai.iter().map(Personality::name);
        let own = own.filter(|name| !Personality::NAMES.contains(name));
        Personality::NAMES.iter().copied().chain(own).map(Name::lossy).collect()
    }

    pub(crate) fn seats(&self) -> Vec<Seat> {
        let name = |ai: &Option<Personality>| {
            let commander = ai.as_ref().filter(|_| self.setup.has_commanders());
            Name::lossy(commander.map_or(Seat::AUTOPILOT, Personality::name))
        };
        let seats = self.setup.seats.iter();
        seats.map(|seat| Seat { ai: name(&seat.ai), alliance: seat.alliance }).collect()
    }

    pub(crate) fn terms(&self) -> Terms {
        terms_of(&self.setup)
    }

    fn time_limit(&self, minutes: Option<u16>) -> Result<Option<Ticks>, String> {
        let (shortest, longest) = Terms::TIME_LIMITS.into_inner();
        match minutes {
            _ if self.rules().is_cooperative() => Err("An onslaught has no time limit.".into()),
            Some(minutes) if Terms::TIME_LIMITS.contains(&minutes) => {
                Ok(Some(Ticks(u32::from(minutes) * 60 * Ticks::SECOND.0)))
            }
            Some(_) => Err(format!("A time limit is from {shortest} to {longest} minutes.")),
            None => {
                let preset = self.presets.iter().find(|it| it.name() == self.rules().name());
                Ok(preset.unwrap_or(self.rules()).terms().time_limit)
            }
        }
    }

    pub(crate) fn ai(&self, team: TeamId) -> Option<Personality> {
        self.setup.seats[team.index()].ai.clone()
    }

    pub(crate) fn preview(&self) -> &Arc<Chart> {
        &self.preview
    }

    /// The match to simulate, in which the teams that have a crew have no AI.
    pub(crate) fn setup(&self, has_crew: impl Fn(TeamId) -> bool) -> MatchSetup {
        let mut setup = self.setup.clone();
        for team in self.preview.seat_ids().filter(|&team| has_crew(team)) {
            setup.seats[team.index()].ai = None;
        }
        setup
    }

    /// Returns whether anything is different now. The caller has checked that the team exists.
    pub(crate) fn change(&mut self, change: MatchChange) -> Result<bool, String> {
        let mut setup = self.setup.clone();
        match change {
            MatchChange::Preset(name) if name.eq_ignore_ascii_case(setup.rules.name()) => {}
            MatchChange::Preset(name) => {
                let rules =
                    self.presets.iter().find(|rules| name.eq_ignore_ascii_case(rules.name()));
                let rules = rules.ok_or_else(|| no_such("preset", &name, self.presets()))?;
                setup = self.remade(rules, rules.default_teams().min(self.max_teams))?;
                Simulation::check_mods(&setup).map_err(sentence)?;
            }
            MatchChange::Seed(seed) => setup.seed = seed,
            MatchChange::Teams(teams) if usize::from(teams) > self.max_teams => {
                return Err(format!("This server allows up to {} teams.", self.max_teams));
            }
            MatchChange::Teams(teams) => setup = self.remade(&setup.rules, teams.into())?,
            MatchChange::Ai(team, name) => {
                let own = self.chosen_ai.clone().filter(|ai| name.eq_ignore_ascii_case(ai.name()));
                let ai = own.or_else(|| Personality::named(&name).ok());
                setup.seats[team.index()].ai =
                    Some(ai.ok_or_else(|| no_such("AI", &name, self.ais()))?);
            }
            MatchChange::Alliance(_, alliance) if alliance.index() >= setup.seats.len() => {
                return Err("There are only as many alliances as teams.".into());
            }
            MatchChange::Alliance(team, alliance) => setup.seats[team.index()].alliance = alliance,
            MatchChange::TimeLimit(minutes) => {
                let terms = Terms { time_limit: self.time_limit(minutes)?, ..self.terms() };
                setup.rules = setup.rules.with_terms(&terms).map_err(sentence)?;
            }
            MatchChange::Handicap(_, percent) if percent > Terms::MOST_HANDICAP => {
                return Err(format!("A handicap is at most {}%.", Terms::MOST_HANDICAP));
            }
            MatchChange::Handicap(team, percent) => {
                let mut terms = self.terms();
                terms.handicaps[team.index()] = percent;
                setup.rules = setup.rules.with_terms(&terms).map_err(sentence)?;
            }
        }
        let same = setup.seed == self.setup.seed
            && setup.seats == self.setup.seats
            && setup.rules.name() == self.setup.rules.name()
            && terms_of(&setup) == self.terms();
        if !same {
            self.preview = Arc::new(setup.chart().map_err(sentence)?);
            self.setup = setup;
        }
        Ok(!same)
    }

    /// The next match is fought over a new galaxy, and is the rotation's next if there is one. A lesson
    /// that `is_passed` is followed by the next, and the last by a blitz.
    pub(crate) fn next_map(&mut self, is_passed: bool) {
        if let Some(next) = self.next.take() {
            (self.setup, self.preview, self.flags, self.next_round) = next;
            return;
        }
        if let Some(number) = lesson_number(self.rules().name()).filter(|_| is_passed) {
            let preset = LESSONS.get(number + 1).map_or("blitz", |lesson| lesson.0);
            let flags = MatchFlags { preset: Some(preset.into()), ..MatchFlags::default() };
            self.setup = flags.setup().expect("it is built in");
            self.preview = Arc::new(self.setup.chart().expect("it is built in"));
        }
        let seed = self.setup.seed.wrapping_add(1);
        if let Some(index) = self.next_round.checked_rem(self.rotation.len()) {
            (self.setup, self.preview) = self.rotation[index].clone();
            self.next_round = index + 1;
        }
        self.reseed(seed);
    }

    /// Tight rules may have no room for some seeds' planets, so it tries a few in turn. If none
    /// will do, the present map stays, as a lesson's always does.
    fn reseed(&mut self, first: u64) {
        if lesson_number(self.rules().name()).is_some() {
            return;
        }
        let mut seeds = (0..SEEDS_TRIED).map(|step| first.wrapping_add(step));
        seeds.any(|seed| self.change(MatchChange::Seed(seed)).is_ok());
    }

    /// The present setup with other rules or another number of teams. Seats keep what was chosen.
    fn remade(&self, rules: &Rules, teams: usize) -> Result<MatchSetup, String> {
        let mut setup = MatchSetup::new(rules.clone(), teams, self.setup.seed).map_err(sentence)?;
        setup.scenario = self.setup.scenario;
        let (old, old_default) = (&self.setup.seats, self.setup.rules.default_ai());
        let unchosen = Some(self.chosen_ai.as_ref().unwrap_or(&old_default));
        for (index, seat) in setup.seats.iter_mut().enumerate() {
            let chosen =
                old.get(index).and_then(|old| old.ai.clone()).filter(|ai| Some(ai) != unchosen);
            seat.ai = chosen.or_else(|| self.chosen_ai.clone()).or(seat.ai.take());
            if rules.is_cooperative() || self.setup.rules.is_cooperative() {
                continue;
            }
            // An alliance takes its first team's number, which neither shrinking nor growing spoils.
            let first_ally = old
                .get(index)
                .and_then(|own| old.iter().position(|other| other.alliance == own.alliance));
            seat.alliance = AllianceId(first_ally.unwrap_or(index) as u8);
        }
        Ok(setup)
    }
}

/// With a handicap for each seat.
fn terms_of(setup: &MatchSetup) -> Terms {
    let mut terms = setup.rules.terms();
    terms.handicaps.resize(setup.seats.len(), 0);
    terms
}

/// Files count by what they say, and a default that is spelt out is no change.
fn flags(options: &HostOptions, setup: &MatchSetup, ai: Option<&Personality>) -> Flags {
    let game = &options.game;
    let rounds = options.rotation.iter().map(|round| round.apply(game));
    let rounds: Vec<_> = rounds.map(|round| (round.preset, round.teams)).collect();
    let flags = [
        ("--preset", codec::encode(&setup.rules.name())),
        ("--teams", codec::encode(&setup.seats.len())),
        ("--seed", codec::encode(&game.seed)),
        ("--rules", codec::encode(&game.rules.as_ref().map(|_| &setup.rules))),
        ("--mod", setup.rules.mod_files().flat_map(fingerprint).collect()),
        ("--ships", codec::encode(&game.ships)),
        ("--brawl", codec::encode(&game.brawl)),
        ("--rotation", codec::encode(&rounds)),
        ("--ai", codec::encode(&ai)),
    ];
    flags.into_iter().map(|(flag, effect)| (flag.to_owned(), effect)).collect()
}

fn fingerprint(file: &[u8]) -> Vec<u8> {
    digest(&SHA256, file).as_ref().to_vec()
}

fn no_such(what: &str, name: &str, choices: Vec<Name>) -> String {
    let choices: Vec<_> = choices.iter().map(Name::as_str).collect();
    format!("There is no {what} \"{name}\"; choose from {}.", choices.join(", "))
}

fn sentence(why: SetupError) -> String {
    format!("That makes no match: {why}.")
}
