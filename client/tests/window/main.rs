//! Runs the real client in a real window, each test under an X server of its own.
#![cfg(target_os = "linux")]

mod cameras;
mod draw_calls;
mod failures;
mod harness;
mod hostile;
mod mouse;
mod picture;
mod replays;
mod rights;
mod saves;
