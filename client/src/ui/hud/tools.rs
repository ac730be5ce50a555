//! The panels that open above the command bar: Send, Rally, Role and Autopilot.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, ComboBox, Grid, RichText, ScrollArea, Ui, vec2};
use myriad_protocol::{BuildingTypeId, Mix, MoonUse, Order, PlanetId, PlanetRole, Source};

use super::command_bar;
use crate::{
    command::{Commander, Tool},
    ui::{
        Canvas, theme,
        widgets::{EDGE, caption, choice, corner, from_the_right, paint_emblem, panel, row, write},
        words::{grouped, title},
    },
    war::War,
};

const TARGETS_LISTED: usize = 7;

pub(super) fn show(canvas: Res<Canvas>, mut commander: Commander) {
    let (name, width, contents): (_, _, fn(&mut Ui, &mut Commander)) = match *commander.tool {
        Tool::Send => ("Send to", 520.0, send),
        Tool::Rally => ("Rally", 400.0, rally),
        Tool::Role => ("Role", 400.0, role),
        Tool::Autopilot => ("Autopilot", 400.0, autopilot),
        Tool::None | Tool::Ping => return,
    };
    // Clear of the line in which orders are confirmed.
    let area = corner(name, Align2::CENTER_BOTTOM, vec2(0.0, command_bar::HEIGHT + EDGE + 48.0));
    panel(&canvas, area, |ui| {
        ui.set_width(width);
        ui.horizontal(|ui| {
            ui.label(caption(name).color(theme::ACCENT));
            from_the_right(ui, |ui| {
                if ui.small_button("Close").clicked() {
                    *commander.tool = Tool::None;
                }
            });
        });
        contents(ui, &mut commander);
    });
}

/// The planets nearest to the selection that pass `suitable`.
fn nearest(commander: &Commander, suitable: impl Fn(PlanetId) -> bool) -> Vec<PlanetId> {
    let Commander { war, selection, .. } = commander;
    let Some(from) = selection.sources(war).first().and_then(|source| match source {
        Source::Planet(planet) => Some(*planet),
        Source::Fleet(id) => war.state.fleets.get(id).map(|fleet| fleet.next),
    }) else {
        return Vec::new();
    };
    let mut planets: Vec<_> = war
        .chart
        .planet_ids()
        .filter(|&planet| !selection.has(Source::Planet(planet)) && suitable(planet))
        .collect();
    planets.sort_by(|&a, &b| war.chart.distance(from, a).total_cmp(&war.chart.distance(from, b)));
    planets.truncate(TARGETS_LISTED);
    planets
}

fn target_row(ui: &mut Ui, war: &War, planet: PlanetId, note: &str, colour: Color32) -> bool {
    let (rect, response) = row(ui, 22.0, false);
    if let Some(owner) = war.state.owner(planet) {
        paint_emblem(ui.painter(), rect.left_center() + vec2(5.0, 0.0), 4.0, &war.chart, owner);
    }
    write(
        ui.painter(),
        rect.left_center() + vec2(16.0, 0.0),
        Align2::LEFT_CENTER,
        war.name(planet),
        13.5,
        Color32::WHITE,
    );
    write(
        ui.painter(),
        rect.left_center() + vec2(90.0, 0.0),
        Align2::LEFT_CENTER,
        note,
        12.0,
        colour,
    );
    response.clicked()
}

fn send(ui: &mut Ui, commander: &mut Commander) {
    let (war, timing) = (&commander.war, commander.selection.timing);
    let bordering = |planet: PlanetId| {
        war.owns(planet) || war.state.lanes[planet.index()].iter().any(|&next| war.owns(next))
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    let targets = nearest(commander, bordering);
    if targets.is_empty() {
        ui.label("Select a planet or a fleet first.");
    }
    for planet in targets {
        let war = &commander.war;
        let (note, colour) = match commander.selection.plan(war, planet, timing) {
            Ok((_, foreseen)) => (foreseen.describe(&war.chart), theme::odds(foreseen.odds)),
            Err(refusal) => (refusal.explain(&war.chart), theme::MUTED),
        };
        if target_row(ui, war, planet, &note, colour) {
            commander.send(planet, timing);
        }
    }
}

fn rally(ui: &mut Ui, commander: &mut Commander) {
    let planets = commander.selection.own_planets(&commander.war);
    ui.horizontal(|ui| {
        ui.label(if planets.is_empty() {
            "Select a planet of yours first."
        } else {
            "Right-click where new fighters should fly."
        });
        let rallying = planets
            .iter()
            .any(|planet| commander.war.state.planets[planet.index()].rally.is_some());
        if rallying && ui.button("Stop rally").clicked() {
            commander.rally(None);
        }
    });
    ui.horizontal_wrapped(|ui| {
        for planet in nearest(commander, |planet| commander.war.owns(planet)) {
            if ui.button(commander.war.name(planet)).clicked() {
                commander.rally(Some(planet));
            }
        }
    });
}

fn role(ui: &mut Ui, commander: &mut Commander) {
    let planets = commander.selection.own_planets(&commander.war);
    let role_of = |planet: &PlanetId| commander.war.state.planets[planet.index()].role;
    let Some(first) = planets.first().map(role_of) else {
        ui.label("Select a planet of yours first.");
        return;
    };
    let roles = [
        (PlanetRole::Auto, "Auto", "The autopilot chooses"),
        (PlanetRole::Forge, "Forge", "Factories: more ships"),
        (PlanetRole::Fortress, "Fortress", "Turrets: hard to take"),
        (PlanetRole::Lab, "Lab", "Labs: better ships and more income here"),
    ];
    let common = planets.iter().all(|planet| role_of(planet) == first).then_some(first);
    if let Some(role) = choice(ui, common, &roles) {
        commander.give(Order::Role { planets: planets.clone(), role });
    }
    if let [planet] = planets[..] {
        let war = &commander.war;
        let [a, b, c] = war.state.stocks[planet.index()].map(grouped);
        let [x, y, z] = war.chart.planet(planet).income;
        ui.label(
            RichText::new(format!(
                "{} has {a} / {b} / {c}, and yields {x:.0} / {y:.0} / {z:.0} a second.",
                war.name(planet)
            ))
            .size(12.5)
            .color(theme::MUTED),
        );
        let order =
            ScrollArea::vertical().max_height(190.0).show(ui, |ui| moons(ui, war, planet)).inner;
        order.into_iter().for_each(|order| commander.give(order));
    }
}

fn moons(ui: &mut Ui, war: &War, planet: PlanetId) -> Option<Order> {
    let name = |kind: BuildingTypeId| title(&war.chart.building_type(kind).name);
    let mut order = None;
    Grid::new("moons").spacing(vec2(8.0, 3.0)).min_col_width(190.0).show(ui, |ui| {
        for (moon, state) in (0..=u8::MAX).zip(&war.state.moons[planet.index()]) {
            let mut text = match state.holds {
                MoonUse::Empty => "Empty moon".to_owned(),
                MoonUse::Site { kind, percent_built } => {
                    format!("{}, {percent_built}% built", name(kind))
                }
                MoonUse::Building { kind, .. } => name(kind),
            };
            if let Some(planned) =
                state.planned.filter(|&planned| Some(planned) != state.holds.standing())
            {
                text = format!("{} (ordered)", name(planned));
            }
            ComboBox::from_id_salt(moon).width(190.0).selected_text(text).show_ui(ui, |ui| {
                let kinds = (0..war.chart.building_types.len() as u8)
                    .map(|kind| Some(BuildingTypeId(kind)));
                for building in [None].into_iter().chain(kinds) {
                    if ui
                        .selectable_label(
                            building == state.planned,
                            building.map_or("As the role decides".into(), name),
                        )
                        .clicked()
                    {
                        order = Some(Order::Build { planet, moon, building });
                    }
                }
            });
            if moon % 2 == 1 {
                ui.end_row();
            }
        }
    });
    order
}

fn autopilot(ui: &mut Ui, commander: &mut Commander) {
    let Some(team) = commander.war.team.map(|team| commander.war.state.teams[team.index()]) else {
        return;
    };
    let mut switches = team.autopilot;
    Grid::new("switches").spacing(vec2(14.0, 2.0)).show(ui, |ui| {
        for (on, name, meaning) in [
            (&mut switches.economy, "Economy", "Builds on moons, and trades"),
            (&mut switches.expansion, "Expansion", "Takes neutral planets"),
            (&mut switches.defence, "Defence", "Moves idle fighters to where they are needed"),
            (&mut switches.offence, "Offence", "Attacks other teams"),
        ] {
            ui.checkbox(on, name);
            ui.label(RichText::new(meaning).size(12.5).color(theme::MUTED));
            ui.end_row();
        }
    });
    if switches != team.autopilot {
        commander.give(Order::Autopilot(switches));
    }
    ui.add_space(2.0);
    ui.label(caption("Production mix"));
    let mixes = [
        (Mix::Swarm, "Swarm", "Many cheap interceptors"),
        (Mix::Balanced, "Balanced", "Some of each"),
        (Mix::Heavy, "Heavy", "Frigates and capital ships"),
    ];
    if let Some(mix) = choice(ui, Some(team.mix), &mixes) {
        commander.give(Order::Mix(mix));
    }
}
