//! The answers to questions. Each is one value that is both the JSON and the source of the words.

mod costs;
mod fleets;
mod history;
mod lobby;
mod message;
mod observation;
mod planets;
mod rights;
mod rules;
mod status;
mod table;
mod terrain;
mod treasury;
mod truces;
mod why;
mod wildlife;

pub(crate) use costs::Costs;
pub(crate) use fleets::{FleetRow, fleets, write_fleets};
pub(crate) use history::{EventRow, Graphs, events, write_events};
pub(crate) use lobby::{LobbyOverview, Person, people, seconds_until, write_people};
pub(crate) use message::Message;
pub(crate) use observation::Observation;
pub(crate) use planets::{PlanetDetail, PlanetRow, planet, planets, write_planets};
pub(crate) use rights::{Applicant, Rights};
pub(crate) use rules::Rules;
pub(crate) use status::Status;
pub(crate) use treasury::Treasury;
pub(crate) use truces::Truces;
pub(crate) use why::Why;
pub(crate) use wildlife::Wildlife;
