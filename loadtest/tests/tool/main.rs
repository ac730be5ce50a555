//! Runs the real `myriad-loadtest` against real servers on loopback.

mod bots;
mod failures;
mod harness;
mod hostile;
mod load;
mod person;
mod results;
mod seats;
