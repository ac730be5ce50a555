//! One-line hints that lead a newcomer through a first match.

use myriad_protocol::{Autopilot, Epoch, Order, Tick};

use crate::WarView;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Send,
    Capture,
    Role,
    Defence,
    Attack,
}

/// Each lesson, and how many seconds into the player's match it comes.
const LESSONS: [(Lesson, f32); 5] = [
    (Lesson::Send, 5.0),
    (Lesson::Capture, 30.0),
    (Lesson::Role, 80.0),
    (Lesson::Defence, 120.0),
    (Lesson::Attack, 180.0),
];
/// A hint that is ignored goes away after this many seconds.
const PATIENCE: f32 = 45.0;

/// The labels of the keys that the hints name.
#[derive(Default)]
pub struct HintKeys {
    pub role: String,
    pub rally: String,
    pub select_all: String,
}

#[derive(Default)]
pub struct Tutorial {
    started: Option<(Epoch, Tick)>,
    /// Into the player's match.
    seconds: f32,
    /// Lessons that were learned by doing, or skipped.
    done: Vec<Lesson>,
    /// It has switched Expansion off.
    is_holding: bool,
}

impl Tutorial {
    /// Call it on each frame, with the orders given since the last.
    pub fn follow<'a>(&mut self, war: &WarView, orders: impl Iterator<Item = &'a Order>) {
        match self.started {
            Some((epoch, start)) if epoch == war.epoch => {
                // A lesson of the course has its own words.
                self.seconds = if war.is_lesson() { 0.0 } else { war.tick.since(start).seconds() };
                orders.for_each(|order| self.learn(war, order));
            }
            // The orders name the planets of the match before.
            _ => *self = Self { started: Some((war.epoch, war.tick)), ..Self::default() },
        }
    }

    pub fn lesson(&self) -> Option<Lesson> {
        let &(lesson, due) = LESSONS.iter().rfind(|&&(_, due)| due <= self.seconds)?;
        (self.seconds < due + PATIENCE && !self.done.contains(&lesson)).then_some(lesson)
    }

    /// The order that keeps the autopilot from making the first move before the player can, and later
    /// the one that lets it go. `may_hold` is for a solo match with hints on.
    pub fn steer_autopilot(&mut self, war: &WarView, may_hold: bool) -> Option<Order> {
        let switches = war.state.teams[war.command()?.index()].autopilot;
        let is_opening = war.tick.seconds() < LESSONS[1].1 && !war.is_lesson();
        let holds = may_hold && is_opening && !self.done.contains(&Lesson::Send);
        (holds != self.is_holding && (self.is_holding || switches.expansion)).then(|| {
            self.is_holding = holds;
            Order::Autopilot(Autopilot { expansion: !holds, ..switches })
        })
    }

    pub fn skip(&mut self, lesson: Lesson) {
        self.done.push(lesson);
    }

    pub fn is_over(&self) -> bool {
        LESSONS.iter().all(|&(_, due)| self.seconds >= due + PATIENCE)
    }

    fn learn(&mut self, war: &WarView, order: &Order) {
        match *order {
            Order::Send { to, .. } => {
                let is_attack = war.state.owner(to).is_some_and(|owner| !war.is_ally(owner));
                self.done.push(Lesson::Send);
                self.done.extend(is_attack.then_some(Lesson::Attack));
            }
            Order::Role { .. } | Order::Build { .. } => self.done.push(Lesson::Role),
            Order::Rally { .. } => self.done.push(Lesson::Defence),
            // No hint is about the others.
            _ => {}
        }
    }
}

/// For a screen with no keys and no right button.
pub fn touch_wording(lesson: Lesson, war: &WarView) -> String {
    let text = match lesson {
        Lesson::Send | Lesson::Capture => return wording(lesson, war, &HintKeys::default()),
        Lesson::Role => {
            "Tap a planet, then Role: a Forge builds ships, a Fortress holds the border."
        }
        Lesson::Defence => {
            "To guard a border planet, tap one behind it, then Rally, then the border."
        }
        Lesson::Attack if war.state.survival.is_some() => {
            "Meet each wave with all you have. Tap All, then where its arrows point."
        }
        Lesson::Attack => "You pick the wars. Tap All, then an enemy planet.",
    };
    text.into()
}

pub fn wording(lesson: Lesson, war: &WarView, keys: &HintKeys) -> String {
    let lanes = war
        .own_planets()
        .flat_map(|from| war.state.lanes[from.index()].iter().map(move |&to| (from, to)));
    let first_move = lanes.filter(|&(_, to)| !war.owns(to)).min_by_key(|&(from, to)| {
        // Among friends the autopilot is not held back, so the hint keeps out of its way.
        let own = |planet| war.team.map_or(0, |team| war.state.force(planet, team).fighters.ships);
        (
            own(from) == 0,
            own(to) > 0,
            war.state.owner(to).is_some(),
            war.chart.distance(from, to) as u32,
        )
    });
    match (lesson, first_move) {
        (Lesson::Send, Some((from, to))) => {
            format!("Drag from {} to {} to send a fleet.", war.name(from), war.name(to))
        }
        (Lesson::Send, None) => "Drag from a planet of yours to another to send a fleet.".into(),
        (Lesson::Capture, _) => {
            "Workers follow a fleet and capture its target. Each planet lets you have more ships."
                .into()
        }
        (Lesson::Role, _) => format!(
            "Click a planet and press {}: a Forge builds ships, a Fortress holds the border.",
            keys.role
        ),
        (Lesson::Defence, _) => format!(
            "To guard a border planet, select those behind it, press {} and right-click it.",
            keys.rally
        ),
        (Lesson::Attack, _) if war.state.survival.is_some() => format!(
            "Meet each wave with all you have. Press {}, then right-click where its arrows point.",
            keys.select_all
        ),
        (Lesson::Attack, _) => format!(
            "You pick the wars. Press {}, then right-click an enemy planet.",
            keys.select_all
        ),
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Share, Timing};

    use super::*;
    use crate::fixture::*;

    #[test]
    fn hints_come_on_time_and_doing_the_thing_ends_one() {
        let (mut war, mut tutorial) = (war(), Tutorial::default());
        let mut at = |seconds: u32, order: Option<&Order>| {
            war.tick = Tick(seconds * 30);
            tutorial.follow(&war, order.into_iter());
            tutorial.lesson()
        };
        let lessons = [0, 4, 5, 30, 79, 80, 120, 180, 300].map(|seconds| at(seconds, None));
        let [send, capture, role, defence, attack] = LESSONS.map(|(lesson, _)| Some(lesson));
        assert_eq!(lessons, [None, None, send, capture, None, role, defence, attack, None]);

        let order =
            Order::Send { from: Vec::new(), share: Share::Half, to: VEGA, timing: Timing::Now };
        assert_eq!([at(6, Some(&order)), at(180, None)], [None, attack]);
        let keys = HintKeys { role: "C".into(), rally: "R".into(), select_all: "Ctrl+A".into() };
        assert_eq!(wording(Lesson::Send, &war, &keys), "Drag from Mira to Vega to send a fleet.");
    }

    #[test]
    fn the_autopilot_expands_only_once_the_player_has_sent_a_fleet_or_let_the_hint_pass() {
        let send =
            Order::Send { from: Vec::new(), share: Share::Half, to: VEGA, timing: Timing::Now };
        let switch =
            |expansion| Some(Order::Autopilot(Autopilot { expansion, ..Autopilot::CHORES }));
        for (seconds, order) in [(6, Some(&send)), (30, None)] {
            let (mut war, mut tutorial) = (war(), Tutorial::default());
            (war.tick, war.state.teams[US.index()].autopilot) = (Tick(0), Autopilot::CHORES);
            tutorial.follow(&war, None.into_iter());
            assert_eq!(tutorial.steer_autopilot(&war, false), None);
            assert_eq!(tutorial.steer_autopilot(&war, true), switch(false));
            assert_eq!(tutorial.steer_autopilot(&war, true), None);

            war.tick = Tick(seconds * 30);
            tutorial.follow(&war, order.into_iter());
            assert_eq!(tutorial.steer_autopilot(&war, true), switch(true));
        }
    }
}
