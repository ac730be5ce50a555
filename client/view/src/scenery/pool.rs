//! Keeps effects of one kind from the moment they are asked for until they have faded.

use myriad_protocol::{TICKS_PER_SECOND, Tick};

#[derive(Default)]
pub struct Pool<T> {
    /// Each with the ticks at which it starts and ends.
    effects: Vec<(f64, f64, T)>,
    now: f64,
    room: usize,
}

impl<T: Copy> Pool<T> {
    pub(super) fn advance(&mut self, now: f64, room: usize) {
        (self.now, self.room) = (now, room);
        self.effects.retain(|&(_, end, _)| now < end);
    }

    /// After a slow frame much is over before it is seen, and must not crowd out what is not.
    pub(super) fn add(&mut self, tick: Tick, delay_ticks: f32, seconds: f32, effect: T) {
        let start = f64::from(tick.0) + f64::from(delay_ticks);
        let end = start + f64::from(seconds * TICKS_PER_SECOND as f32);
        if self.now < end && self.effects.len() < self.room {
            self.effects.push((start, end, effect));
        }
    }

    /// Those that have started, each with its progress from 0 to 1.
    pub fn running(&self) -> impl Iterator<Item = (f32, T)> {
        let started = self.effects.iter().filter(|&&(start, ..)| start <= self.now);
        started.map(|&(start, end, effect)| (((self.now - start) / (end - start)) as f32, effect))
    }

    /// Hands over each with its first and last tick, to a renderer that keeps them itself.
    pub fn drain(&mut self) -> impl Iterator<Item = (f64, f64, T)> {
        self.effects.drain(..)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_already_over_takes_no_room_and_what_is_to_come_waits() {
        let mut pool = Pool::default();
        pool.advance(45.0, 2);
        pool.add(Tick(0), 0.0, 1.0, "over");
        pool.add(Tick(30), 0.0, 1.0, "half done");
        pool.add(Tick(30), 30.0, 1.0, "to come");
        pool.add(Tick(30), 0.0, 1.0, "one too many");
        assert_eq!(pool.running().collect::<Vec<_>>(), [(0.5, "half done")]);

        pool.advance(60.0, 2);
        assert_eq!(pool.running().collect::<Vec<_>>(), [(0.0, "to come")]);
    }
}
