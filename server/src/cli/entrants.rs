//! `--ai`, for the commands that play at full speed.

use std::time::Duration;

use clap::value_parser;
use myriad_host::MatchFlags;
use myriad_lockstep::{Entrant, Program};
use myriad_server::ServerError;
use myriad_sim::MatchSetup;

#[derive(Debug, clap::Args)]
pub(super) struct EntrantFlags {
    /// A personality (easy, normal, hard, expert, magnate, raider, warden, autopilot, idle), a TOML
    /// file, or exec:COMMAND for a bot. Repeat it for more; they fill the seats in turn
    #[arg(long = "ai", value_name = "NAME_OR_FILE")]
    ais: Vec<String>,
    /// The real seconds that a bot may take over one turn, before it forfeits
    #[arg(long, value_name = "SECONDS", default_value_t = Program::DEFAULT_PATIENCE_SECONDS)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    bot_timeout: u16,
}

/// Who plays, in the order of the flags. One that is named twice is there twice.
pub(super) struct Entrants {
    pub all: Vec<Entrant>,
    /// Equal only for equal entrants.
    pub names: Vec<String>,
}

impl EntrantFlags {
    /// Without `--teams`, the match grows to have a seat for each.
    pub(super) fn load(&self, flags: &MatchFlags) -> Result<(MatchSetup, Entrants), ServerError> {
        let patience = Duration::from_secs(self.bot_timeout.into());
        let all = self.ais.iter().map(|typed| Entrant::load(typed, patience));
        let (mut all, mut setup) = (all.collect::<Result<Vec<_>, _>>()?, flags.setup()?);
        if flags.teams.is_none() && all.len() > setup.seats.len() {
            let teams = Some(all.len().try_into().unwrap_or(u8::MAX));
            setup = MatchFlags { teams, ..flags.clone() }.setup()?;
        }
        if all.is_empty() {
            all.push(Entrant::Ai(setup.rules.default_ai()));
        }
        // `old/hard.toml` and `hard` would both be called hard.
        let name = |entrant: &Entrant| {
            let has_namesake = all.iter().any(|it| it.name() == entrant.name() && it != entrant);
            let first = all.iter().position(|it| it == entrant).filter(|_| has_namesake);
            first.map_or_else(|| entrant.name(), |first| self.ais[first].clone())
        };
        let names = all.iter().map(name).collect();
        Ok((setup, Entrants { all, names }))
    }
}

impl Entrants {
    /// The entrants at these places, and their names.
    pub(super) fn seated(&self, places: &[usize]) -> (Vec<&Entrant>, Vec<String>) {
        places.iter().map(|&place| (&self.all[place], self.names[place].clone())).unzip()
    }
}
