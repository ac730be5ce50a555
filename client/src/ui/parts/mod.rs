//! The lists, tables and graphs that more than one panel shows.

pub(crate) mod chat;
pub(crate) mod commanders;
pub(crate) mod consent;
pub(crate) mod events;
pub(crate) mod graphs;
pub(crate) mod invite;
pub(crate) mod people;
mod plot;
pub(crate) mod scores;
