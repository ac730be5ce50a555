//! Lowers the automatic quality when frames stay slow.

use std::time::Duration;

use bevy::prelude::*;

use crate::settings::{Quality, Settings};

/// It lets 30 frames a second pass, which is all that a laptop may give when it is saving power.
const SLOW_FRAME: Duration = Duration::from_millis(36);
/// Frames are judged together over this long, and no fewer than these.
const SPELL: (Duration, u32) = (Duration::from_secs(3), 5);

#[derive(Resource, Default)]
pub(super) struct Governor {
    /// It never steps back up, since a screen's refresh rate hides how much time is to spare.
    pub(super) steps_down: usize,
    spell: Spell,
}

#[derive(Default)]
struct Spell {
    frames: u32,
    total: Duration,
    longest: Duration,
}

impl Governor {
    fn note(&mut self, frame: Duration) {
        let Spell { frames, total, longest } = &mut self.spell;
        (*frames, *total, *longest) = (*frames + 1, *total + frame, frame.max(*longest));
        // One long frame is a shader being compiled, or a match being loaded.
        let (time, count) = (*total - *longest, *frames - 1);
        if time >= SPELL.0 && count >= SPELL.1 {
            self.steps_down += usize::from(time / count > SLOW_FRAME);
            self.spell = Spell::default();
        }
    }
}

pub(super) fn time_frame(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    windows: Query<&Window>,
    mut governor: ResMut<Governor>,
) {
    if settings.quality != Quality::Auto {
        *governor = Governor::default();
    } else if windows.iter().all(|window| window.focused) {
        // A window that is behind others may be given few frames on purpose.
        governor.note(time.delta());
    }
}

#[cfg(test)]
mod tests {
    use bevy::time::{TimePlugin, TimeUpdateStrategy};

    use super::*;

    /// The steps down after runs of so many frames, of so many milliseconds.
    fn steps(quality: Quality, focused: bool, runs: &[(u32, u64)]) -> usize {
        let mut app = App::new();
        app.add_plugins(TimePlugin)
            .init_resource::<Settings>()
            .init_resource::<Governor>()
            .add_systems(Update, time_frame);
        app.world_mut().resource_mut::<Settings>().quality = quality;
        app.world_mut().spawn(Window { focused, ..default() });
        for &(frames, millis) in runs {
            app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)));
            (0..frames).for_each(|_| app.update());
        }
        app.world().resource::<Governor>().steps_down
    }

    #[test]
    fn each_slow_spell_costs_a_step() {
        assert_eq!(steps(Quality::Auto, true, &[(70, 50), (600, 17)]), 1);
        assert_eq!(steps(Quality::Auto, true, &[(140, 50)]), 2);
    }

    #[test]
    fn a_stall_and_thirty_frames_a_second_cost_none() {
        assert_eq!(steps(Quality::Auto, true, &[(9, 17), (1, 20_000), (600, 34)]), 0);
    }

    #[test]
    fn a_chosen_quality_and_a_window_in_the_background_are_left_alone() {
        assert_eq!(steps(Quality::High, true, &[(140, 50)]), 0);
        assert_eq!(steps(Quality::Auto, false, &[(140, 50)]), 0);
    }
}
