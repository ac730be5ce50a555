//! Runs the real `myriad-text`, alone and against real servers on loopback.

mod frontier;
mod harness;
mod hostile;
mod json;
mod lockstep;
mod rights;
mod treasury;
mod words;
