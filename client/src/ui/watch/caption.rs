//! The caption at the foot of the picture, which says what the camera is showing.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Label, Rect, Sense, Shape, Stroke, Ui, vec2};
use myriad_protocol::history::Word;
use myriad_protocol::{Fleet, PlanetId, Side, TeamId};

use crate::camera::{ActiveMode, FollowTarget, Subject};
use crate::link::MatchSource;
use crate::settings::{Action, Settings};
use crate::stage::Fate;
use crate::state::{ShownWar, Viewport};
use crate::ui::kit::{BAR_HEIGHT, Canvas, EDGE, caption, corner, paint_emblem, pos, theme, write};
use crate::ui::open::Panels;
use crate::ui::parts::events::coloured;
use crate::words::{counted, grouped, title};

const WIDTH: f32 = 400.0;

#[derive(Debug, Default)]
struct Caption {
    headline: String,
    story: Vec<Word>,
    /// Drawn as a tug of war.
    sides: Option<[Side; 2]>,
}

fn text(text: impl ToString) -> Word {
    Word::Text(text.to_string())
}

impl Caption {
    fn new(headline: impl ToString, story: impl Into<Vec<Word>>) -> Self {
        Self { headline: headline.to_string(), story: story.into(), sides: None }
    }

    /// Who is winning, and whether their fleet bears that out.
    fn of_galaxy(war: &ShownWar) -> Self {
        if war.state.fog.is_some() {
            let headline = format!("{} in sight", counted(war.ships(), "ship"));
            return Self::new(headline, [text("The fog hides who leads")]);
        }
        let strength = |team: &TeamId| war.state.scores[team.index()].fighters.strength;
        let strongest = war.chart.team_ids().max_by_key(strength).unwrap_or_default();
        let leader = war.state.leader(&war.chart);
        let mut story = match leader {
            Some((team, held)) => {
                let planets = war.chart.planets.len();
                vec![Word::Team(team), text(format!(" leads with {held} of {planets} planets"))]
            }
            None => vec![text("Nobody leads in planets")],
        };
        if leader.is_some_and(|(team, _)| team == strongest) {
            story.push(text(" and the strongest fleet"));
        } else {
            story.extend([text("; "), Word::Team(strongest), text(" has the strongest fleet")]);
        }
        Self::new(format!("A war of {}", counted(war.ships(), "ship")), story)
    }

    fn of_planet(war: &ShownWar, planet: PlanetId) -> Self {
        let (name, state) = (war.name(planet), war.state.planets[planet.index()]);
        let sides = war.state.battle(&war.chart, planet);
        let attacker = sides.into_iter().flatten().map(|side| side.team);
        let mut attacker =
            attacker.filter(|&team| !war.state.is_friendly(&war.chart, planet, team));
        let story = match (state.capture.filter(|it| !it.stalled), state.owner, attacker.next()) {
            (Some(capture), Some(owner), _) => vec![
                Word::Team(capture.by),
                text(" is taking it from "),
                Word::Team(owner),
                text(format!(": {}%", capture.percent)),
            ],
            (Some(capture), None, _) => {
                vec![Word::Team(capture.by), text(format!(" is settling it: {}%", capture.percent))]
            }
            (None, Some(owner), Some(attacker)) => {
                let what = match (war.is_last_stand(planet), war.is_owners_home(planet)) {
                    (true, _) => "'s last planet",
                    (false, true) => "'s home",
                    (false, false) => "",
                };
                vec![Word::Team(attacker), text(" attacks "), Word::Team(owner), text(what)]
            }
            (None, Some(owner), None) if !war.state.sees(planet) => {
                vec![Word::Team(owner), text(" held it when it was last seen")]
            }
            (None, Some(owner), None) => vec![Word::Team(owner), text(" holds it")],
            (None, None, _) if !war.state.sees(planet) => vec![text("It is out of sight")],
            (None, None, _) => vec![text("Nobody holds it yet")],
        };
        let headline = if sides.is_some() { format!("Battle of {name}") } else { name.into() };
        Self { sides, ..Self::new(headline, story) }
    }

    fn of_fleet(war: &ShownWar, fleet: &Fleet) -> Self {
        if let Some(planet) = fleet.stopped_at() {
            return Self::of_planet(war, planet);
        }
        let (ships, next) = (counted(fleet.might.ships, "ship"), war.name(fleet.next));
        let story =
            format!("'s {ships} will reach {next} in {} s", war.seconds_until(fleet.arrives));
        Self::new(format!("Fleet {}", fleet.name()), [Word::Team(fleet.team), text(story)])
    }

    fn of_ship(war: &ShownWar, target: &FollowTarget) -> Self {
        let near = war.name(war.nearest_planet(target.position));
        let story = match target.fate {
            Fate::Died => format!(" has lost it near {near}"),
            Fate::Flying | Fate::Left => format!(" is flying it near {near}"),
        };
        let kind = title(&war.chart.ship_type(target.ship.kind).name);
        Self::new(kind, [Word::Team(target.ship.team), text(story)])
    }

    fn of_flight(settings: &Settings) -> Self {
        let keys = [Action::PanUp, Action::PanLeft, Action::PanDown, Action::PanRight];
        let keys = keys.map(|action| settings.keys.label(action)).join(" ");
        Self::new("Free flight", [text(format!("{keys} or the wheel to fly, right drag to look"))])
    }
}

pub(super) fn show(
    canvas: Res<Canvas>,
    (war, active, viewport): (Res<ShownWar>, Res<ActiveMode>, Res<Viewport>),
    (settings, panels): (Res<Settings>, Res<Panels>),
    source: MatchSource,
) {
    let (shown, presence) = match &*active {
        _ if panels.report.is_some() || war.state.standing.outcome.is_some() => return,
        _ if war.state.is_withheld() => return,
        ActiveMode::Map | ActiveMode::Follow(None) => return,
        ActiveMode::Director(shot) => match shot.subject() {
            Subject::Galaxy => (Caption::of_galaxy(&war), shot.presence()),
            Subject::Planet(planet) => (Caption::of_planet(&war, planet), shot.presence()),
            Subject::Fleet(id) => match war.state.fleets.get(&id) {
                Some(fleet) => (Caption::of_fleet(&war, fleet), shot.presence()),
                None => return,
            },
        },
        ActiveMode::Orbit(planet) => (Caption::of_planet(&war, *planet), 1.0),
        ActiveMode::Follow(Some(target)) => {
            bracket(&canvas, &war, &viewport, target);
            (Caption::of_ship(&war, target), 1.0)
        }
        ActiveMode::Free => (Caption::of_flight(&settings), 1.0),
    };
    let has_bar = war.command().is_some() || source.playback.is_some();
    let lift = EDGE + if has_bar { BAR_HEIGHT + EDGE } else { 0.0 };
    let area = corner("caption", Align2::CENTER_BOTTOM, vec2(0.0, lift)).interactable(false);
    area.show(&canvas, |ui| {
        ui.set_opacity(presence);
        theme::glass().inner_margin(vec2(16.0, 9.0)).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.vertical_centered(|ui| {
                ui.label(
                    caption(&shown.headline)
                        .size(16.0)
                        .extra_letter_spacing(3.0)
                        .color(Color32::WHITE),
                );
                ui.add(Label::new(coloured(&war, &shown.story, 14.0, theme::TEXT)).truncate());
                shown.sides.into_iter().for_each(|sides| tug_of_war(ui, &war, sides));
            });
        });
    });
}

/// Picks the followed ship out of the crowd.
fn bracket(canvas: &Canvas, war: &ShownWar, viewport: &Viewport, target: &FollowTarget) {
    let Some(seen) = viewport.project(target.position).filter(|_| target.fate != Fate::Died) else {
        return;
    };
    let reach = war.chart.ship_type(target.ship.kind).length * seen.scale * 0.55 + 14.0;
    for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        let corner = pos(seen.at) + way * reach;
        let arms = vec![corner - vec2(way.x, 0.0) * 14.0, corner, corner - vec2(0.0, way.y) * 14.0];
        canvas.map_painter().add(Shape::line(arms, Stroke::new(1.5, Color32::WHITE)));
    }
}

/// The two sides' fighters, either end of a bar that their strengths share.
fn tug_of_war(ui: &mut Ui, war: &ShownWar, mut sides: [Side; 2]) {
    // By team rather than by strength, so that the sides do not change places in an even fight.
    sides.sort_by_key(|side| side.team);
    let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, 18.0), Sense::hover());
    let track = Rect::from_center_size(rect.center(), vec2(WIDTH - 136.0, 5.0));
    let [left, right] = sides.map(|side| side.might.strength.max(1) as f32);
    let front = track.left() + track.width() * left / (left + right);
    let halves = [track.with_max_x(front - 1.0), track.with_min_x(front + 1.0)];
    let ends =
        [(rect.left_center(), Align2::LEFT_CENTER), (rect.right_center(), Align2::RIGHT_CENTER)];
    for ((side, half), (end, align)) in sides.into_iter().zip(halves).zip(ends) {
        let inward = -align.to_sign();
        ui.painter().rect_filled(half, 1, theme::team(&war.chart, side.team));
        paint_emblem(ui.painter(), end + inward * 5.0, 5.0, &war.chart, side.team);
        write(
            ui.painter(),
            end + inward * 16.0,
            align,
            grouped(side.might.ships),
            14.0,
            Color32::WHITE,
        );
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Capture, Force, Might};

    use super::*;
    use crate::state::war::fixture::*;

    fn reads(war: &ShownWar) -> String {
        let caption = Caption::of_planet(war, MIRA);
        format!("{}: {}", caption.headline, coloured(war, &caption.story, 1.0, theme::TEXT).text)
    }

    #[test]
    fn the_caption_follows_a_planet_from_peace_to_its_capture() {
        let mut war = war();
        assert_eq!(reads(&war), "Mira: Team 0 holds it");

        let fighters = Might { ships: 40, strength: 40 };
        war.state.forces[MIRA.index()].push(Force { team: THEM, fighters, ..default() });
        assert_eq!(reads(&war), "Battle of Mira: Team 1 attacks Team 0's home");

        war.state.planets[MIRA.index()].capture =
            Some(Capture { by: THEM, percent: 40, stalled: false });
        assert_eq!(reads(&war), "Battle of Mira: Team 1 is taking it from Team 0: 40%");
    }

    #[test]
    fn a_memory_is_not_told_as_the_present() {
        assert_eq!(reads(&fogged_war()), "Mira: Team 0 held it when it was last seen");
    }
}
