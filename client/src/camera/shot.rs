//! Films what the director has chosen: a slow move to it, then a slow turn around it.

use bevy::prelude::*;
use myriad_view::camera::director::{self, Subject, Viewing};

use super::Rig;
use super::pose::Pose;
use crate::stage::BattleSpots;
use crate::state::ShownWar;

/// Seconds from one subject to the next.
const TRAVEL: f32 = 4.5;
/// Radians a second.
const DRIFT: f32 = 0.03;
/// The seconds in which the frame covers most of the way to where the fighting has moved.
const EASE: f32 = 2.5;
/// Successive shots take these heights in turn, in radians, and turn opposite ways.
const TILTS: [f32; 3] = [0.42, 0.62, 0.3];
/// Behind the menu, the subject stands this share of the distance right of the middle.
const BESIDE_THE_MENU: f32 = 0.16;

pub(crate) struct DirectorShot {
    viewing: Viewing,
    /// How many came before it.
    number: usize,
    /// Where the camera came from, and where it is once it has arrived.
    from: Pose,
    frame: Pose,
}

impl DirectorShot {
    /// Starts on the whole map, where the rig is.
    pub(super) fn establishing(rig: &Rig) -> Self {
        let viewing = Viewing { subject: Subject::Galaxy, held: 0.0, since_overview: 0.0 };
        Self { viewing, number: 0, from: rig.pose(), frame: rig.pose() }
    }

    /// Sets off for the most important thing at once.
    pub(super) fn of_the_action(war: &ShownWar, spots: &BattleSpots, rig: &Rig) -> Self {
        let mut shot = Self::establishing(rig);
        shot.cut_to(director::most_important(war), war, spots, rig);
        shot
    }

    pub(super) fn skip_travel(&mut self) {
        self.viewing.held = 0.0;
    }

    pub(crate) fn subject(&self) -> Subject {
        self.viewing.subject
    }

    /// From 0 as the camera sets off to 1 once it is most of the way there.
    pub(crate) fn presence(&self) -> f32 {
        (self.viewing.held / TRAVEL * 4.0 + 2.0).clamp(0.0, 1.0)
    }

    pub(super) fn film(
        &mut self,
        seconds: f32,
        war: &ShownWar,
        spots: &BattleSpots,
        rig: &mut Rig,
    ) {
        self.viewing.held += seconds;
        self.viewing.since_overview += seconds;
        if self.subject() == Subject::Galaxy || war.is_behind_menu {
            self.viewing.since_overview = 0.0;
        }
        let chosen = director::choose(war, self.viewing);
        if chosen != self.subject() {
            self.cut_to(chosen, war, spots, rig);
        }

        if let Some(wanted) = self.framing(war, spots, rig) {
            // A fleet moves steadily, and would leave a lagging frame behind.
            let ease = if matches!(self.subject(), Subject::Fleet(_)) { 0.4 } else { EASE };
            self.frame = self.frame.lerp(wanted, 1.0 - (-seconds / ease).exp());
        }
        if self.subject() != Subject::Galaxy {
            self.frame.yaw += seconds * if self.number.is_multiple_of(2) { DRIFT } else { -DRIFT };
        }
        let mut frame = self.frame;
        if war.is_behind_menu {
            frame.focus -=
                Quat::from_rotation_y(frame.yaw) * Vec3::X * frame.distance * BESIDE_THE_MENU;
        }
        rig.place(self.from.crane(frame, 1.0 + self.viewing.held / TRAVEL), frame);
    }

    fn cut_to(&mut self, subject: Subject, war: &ShownWar, spots: &BattleSpots, rig: &Rig) {
        self.viewing = Viewing { subject, held: -TRAVEL, ..self.viewing };
        (self.number, self.from, self.frame) = (self.number + 1, rig.pose(), rig.pose());
        self.frame = self.framing(war, spots, rig).unwrap_or(self.from);
    }

    /// `None` for a fleet that is no more.
    fn framing(&self, war: &ShownWar, spots: &BattleSpots, rig: &Rig) -> Option<Pose> {
        if self.subject() == Subject::Galaxy {
            return Some(rig.whole_map());
        }
        let myriad_protocol::Camera { focus, distance } =
            spots.framing(war, war.now, self.subject())?;
        let closing_in = 1.0 - 0.2 * (self.viewing.held / 25.0).clamp(0.0, 1.0);
        let tilt = TILTS[self.number % TILTS.len()];
        Some(Pose::tilted(focus, distance * closing_in, self.frame.yaw, tilt))
    }
}
