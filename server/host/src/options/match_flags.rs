//! The flags that describe a match, for every command that starts one.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::value_parser;
use myriad_protocol::limits::MAX_SHIPS;
use myriad_sim::{MatchSetup, Rules, Scenario, SetupError, Simulation};

const DEFAULT_PRESET: &str = "skirmish";

/// `--preset`, `--teams`, `--seed`, `--rules`, `--mod`, `--ships` and `--brawl`, for `#[command(flatten)]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Match", about = None, long_about = None)]
pub struct MatchFlags {
    /// The rules to start from: skirmish (the default), blitz, classic, epic, galaxy, frontier or onslaught; or a lesson: sending, defending, economy, counters or diplomacy
    #[arg(long, env = "MYRIAD_PRESET", value_name = "NAME")]
    pub preset: Option<String>,
    /// How many teams fight; in an onslaught, how many defend [default: the preset's]
    #[arg(long, env = "MYRIAD_TEAMS", value_name = "N", value_parser = value_parser!(u8).range(1..))]
    pub teams: Option<u8>,
    /// The same seed gives the same galaxy
    #[arg(long, env = "MYRIAD_SEED", value_name = "N")]
    pub seed: Option<u64>,
    /// A TOML file of figures that replace the preset's
    #[arg(long, env = "MYRIAD_RULES", value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// A mod to load, as a .wasm file. Repeat it for more
    #[arg(long = "mod", env = "MYRIAD_MOD", value_name = "FILE")]
    pub mods: Vec<PathBuf>,
    /// Start in mid-war with N ships, which are reinforced for ever
    #[arg(long, env = "MYRIAD_SHIPS", value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(2..=i64::from(MAX_SHIPS)))]
    pub ships: Option<u32>,
    /// Put all of those ships at one planet
    #[arg(long, env = "MYRIAD_BRAWL", value_parser = BoolishValueParser::new())]
    // Plain `requires` would also object to MYRIAD_BRAWL=0.
    #[arg(ignore_case = true, requires_ifs = ["true", "t", "yes", "y", "on", "1"].map(|on| (on, "ships")))]
    pub brawl: bool,
}

impl MatchFlags {
    /// The match that these flags describe. Without `--seed` it has the rules' seed.
    pub fn setup(&self) -> Result<MatchSetup, SetupError> {
        let rules = self.rules(self.preset.as_deref().unwrap_or(DEFAULT_PRESET))?;
        let teams = self.teams.map_or(rules.default_teams(), usize::from);
        let seed = self.seed.unwrap_or(rules.default_seed());
        let mut setup = MatchSetup::new(rules, teams, seed)?;
        setup.scenario = match self.ships {
            Some(ships) if self.brawl => Scenario::Brawl { ships },
            Some(ships) => Scenario::MidWar { ships },
            None => Scenario::Fresh,
        };
        Simulation::check_mods(&setup)?;
        Ok(setup)
    }

    /// `preset`, changed by the mods and then by the rules file.
    pub(crate) fn rules(&self, preset: &str) -> Result<Rules, SetupError> {
        let rules =
            self.mods.iter().try_fold(Rules::preset(preset)?, |it, file| it.with_mod(file))?;
        match &self.rules {
            Some(file) => rules.with_file(file),
            None => Ok(rules),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command};

    use super::*;

    #[test]
    fn the_help_names_every_preset() {
        let command = MatchFlags::augment_args(Command::new("serve"));
        let preset = command.get_arguments().find(|arg| arg.get_id() == "preset").unwrap();
        let help = preset.get_help().unwrap().to_string();
        assert!(Rules::PRESETS.iter().all(|name| help.contains(*name)), "{help}");
    }
}
