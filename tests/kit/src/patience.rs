//! Waiting for a real process or network.

use std::thread;
use std::time::{Duration, Instant};

/// Only a broken test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(answer) = check() {
            return answer;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    wait_for("it to hold", || holds().then_some(()));
}
