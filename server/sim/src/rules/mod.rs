//! The rules of a match: the core's figures, and each module's.

mod check;
mod figures;
mod mods;
pub(crate) mod personality;
mod treasury;
mod tuning;
mod units;

pub use self::personality::Personality;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

pub(crate) use figures::*;
use myriad_protocol::Ticks;
use myriad_protocol::control::Terms;
use myriad_sandbox::Mod;
use serde::{Serialize, Serializer};
use toml::Table;
pub(crate) use treasury::TreasuryRules;
pub use tuning::TuneError;
pub(crate) use units::{BuildingRules, Research, ShipRules, Units, Weapon};

use crate::SetupError;
use crate::module::{Listing, Modules};
use crate::toml_file::{Source, deserialize, merge, refuse_strangers};

/// A preset and any changes made to it, known to be valid.
#[derive(Clone, Debug)]
pub struct Rules {
    name: &'static str,
    table: Arc<Table>,
    /// The tables of stored rules that no listed module reads.
    unclaimed: Table,
    pub(crate) figures: Arc<Figures>,
    pub(crate) modules: Modules,
    pub(crate) mods: Vec<Arc<Mod>>,
}

impl Rules {
    /// In seconds.
    pub const MAX_SPECTATOR_DELAY: u16 = 600;

    /// These rules, changed by the keys in a TOML file.
    pub fn with_file(&self, path: &Path) -> Result<Self, SetupError> {
        self.changed(&Source::read(path)?)
    }

    /// These rules, changed by the keys in some TOML.
    pub fn with_overrides(&self, toml: &str) -> Result<Self, SetupError> {
        self.changed(&Source::text("the rules", toml))
    }

    /// These rules with one more module, whose table files and overrides may then change.
    pub fn with_module(&self, listing: Listing) -> Result<Self, SetupError> {
        if self.table.contains_key(listing.name) {
            return Err(SetupError::ListedTwice(listing.name));
        }
        let defaults = format!("[{}]\n{}", toml::Value::from(listing.name), listing.defaults);
        let source = Source::text(&format!("the defaults of {}", listing.name), &defaults);
        let (mut table, mut unclaimed) = ((*self.table).clone(), self.unclaimed.clone());
        merge(&mut table, source.parse()?);
        merge(&mut table, unclaimed.remove_entry(listing.name).into_iter().collect());
        let listings = [self.modules.listings(), vec![listing]].concat();
        Ok(Self { unclaimed, ..Self::build(self.name, table, &listings, &self.mods, &source)? })
    }

    /// The preset that these rules started from.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Every figure, as a rules file would give it.
    pub fn to_toml(&self) -> String {
        self.table.to_string()
    }

    pub fn default_teams(&self) -> usize {
        self.figures.teams.default.into()
    }

    pub fn team_range(&self) -> RangeInclusive<usize> {
        // An outsider needs a team's number, and is enemy enough for one seat.
        let most = usize::from(self.figures.teams.most);
        match self.modules.outsiders().count() {
            0 => 2..=most,
            outsiders => 1..=most.min(255_usize.saturating_sub(outsiders)),
        }
    }

    /// Whether the seats are all allied, against an outsider.
    pub fn is_cooperative(&self) -> bool {
        self.modules.outsiders().next().is_some()
    }

    pub fn default_seed(&self) -> u64 {
        self.figures.galaxy.seed
    }

    /// The delay of rules that turn fog on and name none. Without one, a second profile sees all.
    pub const DELAY_UNDER_FOG: Ticks = Ticks(60 * Ticks::SECOND.0);

    /// How far a server holds spectators behind while people play, unless it is told otherwise.
    pub fn spectator_delay(&self) -> Ticks {
        Ticks::from_seconds(self.figures.spectators.delay_seconds)
    }

    /// The time limit and the handicaps.
    pub fn terms(&self) -> Terms {
        let seconds = self.figures.victory.deadline_seconds;
        let has_clock = seconds > 0.0 && !self.is_cooperative();
        let handicaps = self.figures.teams.handicaps.clone();
        Terms { time_limit: has_clock.then(|| Ticks::from_seconds(seconds)), handicaps }
    }

    pub fn with_terms(&self, Terms { time_limit, handicaps }: &Terms) -> Result<Self, SetupError> {
        let seconds = time_limit.map_or(0.0, Ticks::seconds);
        self.with_overrides(&format!(
            "victory.deadline_seconds = {seconds}\nteams.handicaps = {handicaps:?}"
        ))
    }

    /// Who plays a seat that nobody has been given.
    pub fn default_ai(&self) -> Personality {
        Personality::named(&self.figures.teams.ai).expect("the name was checked on loading")
    }

    /// `source` has every key.
    pub(crate) fn first(
        name: &'static str,
        listings: &[Listing],
        source: &Source,
    ) -> Result<Self, SetupError> {
        Self::build(name, source.parse()?, listings, &[], source)
    }

    pub(crate) fn renamed(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn changed(&self, source: &Source) -> Result<Self, SetupError> {
        let changes = source.parse()?;
        refuse_strangers(&changes, &self.table).map_err(|fault| source.blame(fault))?;
        let names_a_delay =
            changes.get("spectators").is_some_and(|it| it.get("delay_seconds").is_some());
        let rules = self.merged(changes, source)?;
        if rules.has_fog()
            && !self.has_fog()
            && !names_a_delay
            && rules.spectator_delay() == Ticks(0)
        {
            let delay = format!("spectators.delay_seconds = {}", Self::DELAY_UNDER_FOG.seconds());
            return rules.changed(&Source::text("the rules", &delay));
        }
        Ok(rules)
    }

    /// Sets unknown tables aside, since their modules are listed only after the rules are read.
    pub(crate) fn with_stored(&self, toml: &str) -> Result<Self, SetupError> {
        let source = Source::text("the rules", toml);
        let mut stored = source.parse()?;
        self.with_stored_mods(&mut stored)?.with_stored_tables(stored, &source)
    }

    fn with_stored_tables(&self, stored: Table, source: &Source) -> Result<Self, SetupError> {
        let (known, unclaimed): (Table, _) =
            stored.into_iter().partition(|(name, _)| self.table.contains_key(name));
        // A stored match has no id for a type that the preset has gained since.
        let mut table = (*self.table).clone();
        for kind in ["ships", "buildings"] {
            let names = self.table[kind].as_table().into_iter().flat_map(Table::keys);
            let is_new = |name: &&String| known.get(kind).is_some_and(|it| it.get(name).is_none());
            names.filter(is_new).for_each(|name| forget(&mut table, name));
        }
        let then = Self { table: Arc::new(table), ..self.clone() };
        Ok(Self { unclaimed, ..then.merged(known, source)? })
    }

    /// Refuses stored rules that have a module's table, but not the module.
    pub(crate) fn require_modules(&self) -> Result<(), SetupError> {
        self.unclaimed.keys().next().map_or(Ok(()), |name| Err(SetupError::NoModule(name.clone())))
    }

    fn merged(&self, changes: Table, source: &Source) -> Result<Self, SetupError> {
        let mut table = (*self.table).clone();
        merge(&mut table, changes);
        let rules = Self::build(self.name, table, &self.modules.listings(), &self.mods, source)?;
        Ok(Self { unclaimed: self.unclaimed.clone(), ..rules })
    }

    /// `table` holds the keys of `source` on top of valid ones, so any fault is that source's.
    fn build(
        name: &'static str,
        table: Table,
        listings: &[Listing],
        mods: &[Arc<Mod>],
        source: &Source,
    ) -> Result<Self, SetupError> {
        let read = |table: &Table| {
            let mut core = table.clone();
            core.retain(|key, _| listings.iter().all(|listing| listing.name != key));
            mods.iter().try_for_each(|it| mods::take_table(it, &mut core))?;
            Ok(Self {
                name,
                figures: Arc::new(deserialize(&core)?),
                modules: Modules::read(listings, table)?,
                mods: mods.to_vec(),
                table: Arc::new(table.clone()),
                unclaimed: Table::new(),
            })
        };
        check::read(&table, read).map_err(|fault| source.blame(fault))
    }
}

/// Removes a type, and every figure that is given for it elsewhere.
fn forget(table: &mut Table, name: &str) {
    table.remove(name);
    table.iter_mut().filter_map(|(_, value)| value.as_table_mut()).for_each(|it| forget(it, name));
}

/// Stored as the preset's name and the whole TOML, so that a key added later takes `classic`'s value.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut table = (*self.table).clone();
        table.extend(self.unclaimed.clone());
        self.store_mods(&mut table);
        (self.name, table.to_string()).serialize(to)
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        (self.name, &self.table, &self.unclaimed) == (other.name, &other.table, &other.unclaimed)
            && self.mods == other.mods
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_rules_do_not_gain_the_types_that_their_preset_has() {
        let stored = Rules::preset("skirmish").unwrap();
        let mut later = (*stored.table).clone();
        for (kind, model, new) in
            [("ships", "frigate", "corvette"), ("buildings", "factory", "dock")]
        {
            let types = later[kind].as_table_mut().unwrap();
            types.insert(new.into(), types[model].clone());
        }
        let later = stored.with_overrides(&later.to_string()).unwrap();
        let later = later.with_overrides("mix.heavy.corvette = 2").unwrap();
        assert!(later != stored);

        assert!(later.with_stored(&stored.table.to_string()).unwrap() == stored);
    }
}
