//! Ties a module to its table in the rules.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use myriad_protocol::{PlanetId, Strategic, Tick};
use serde::de::DeserializeOwned;
use toml::Table;

use super::{Advice, Module, Outsider};
use crate::toml_file::{Fault, deserialize_part};

type Read = fn(&Table, &str) -> Result<Box<dyn Module>, Fault>;

/// A module that rules can switch on. See [`Rules::with_module`](crate::Rules::with_module).
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    pub(crate) name: &'static str,
    pub(crate) defaults: &'static str,
    read: Read,
}

/// Every module that some rules list, on or off, in the order of their installation.
#[derive(Clone)]
pub(crate) struct Modules(Arc<[(Listing, Box<dyn Module>)]>);

impl Listing {
    /// `M` is read from the table `name`, which saves hold and which must therefore never change.
    /// `defaults` is that table's keys as TOML, without its heading.
    pub const fn of<M: Module + DeserializeOwned>(
        name: &'static str,
        defaults: &'static str,
    ) -> Self {
        let read: Read = |all, name| Ok(Box::new(deserialize_part::<M>(all, name)?));
        Self { name, defaults, read }
    }
}

impl Modules {
    pub(crate) fn read(listings: &[Listing], all: &Table) -> Result<Self, Fault> {
        let read = |&listing: &Listing| Ok((listing, (listing.read)(all, listing.name)?));
        listings.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn listings(&self) -> Vec<Listing> {
        self.0.iter().map(|&(listing, _)| listing).collect()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &dyn Module> {
        self.0.iter().map(|(_, module)| &**module)
    }

    pub(crate) fn on(&self) -> impl Iterator<Item = &dyn Module> {
        self.all().filter(|module| module.is_on())
    }

    pub(crate) fn is_on<M: Module>(&self) -> bool {
        self.on().any(|module| (module as &dyn Any).is::<M>())
    }

    pub(crate) fn outsiders(&self) -> impl Iterator<Item = Outsider> {
        self.on().filter_map(Module::outsider)
    }

    pub(crate) fn advice(&self, view: &Strategic, planet: PlanetId, now: Tick) -> Advice {
        self.on().fold(Advice::default(), |sum, module| sum.and(module.advise(view, planet, now)))
    }
}

impl fmt::Debug for Modules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(listing, _)| listing.name)).finish()
    }
}
