//! The panels that open under the sidebar: Send, Rally, Role, Autopilot, Buy and Truces.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Color32, ComboBox, Ui, vec2};
use myriad_protocol::{Forecast, Order, OrderRefusal, PlanetId};
use myriad_view::WarView;
use myriad_view::orders::choices::{SWITCHES, buildings, fighters, mixes, moon_label, roles};
use myriad_view::orders::{
    Counterpart, Shop, counterparts, outlook, rally_targets, send_targets, truce_terms,
};
use myriad_view::words::{described, grouped};

use crate::orders::{Commander, Tool};
use crate::ui::kit::{
    COLUMN, Canvas, Cell, EDGE, Floor, PAD_HEIGHT, TOP_BAR_HEIGHT, beside_command_bar, caption,
    choice, drop_down, from_the_right, label, paint_emblem, panel, row, scrolling, side_floor,
    theme,
};
use crate::ui::open::Panels;

pub(super) fn show(
    canvas: Res<Canvas>,
    mut commander: Commander,
    panels: Res<Panels>,
    mut floor: ResMut<Floor>,
) {
    let pad = if panels.shows_all { PAD_HEIGHT + EDGE } else { 0.0 };
    floor.0 = canvas.content_rect().bottom() - side_floor(&canvas) - pad;
    let (name, contents): (_, fn(&mut Ui, &mut Commander)) = match *commander.tool {
        Tool::Send => ("Send to", send),
        Tool::Rally => ("Rally", rally),
        Tool::Role => ("Role", role),
        Tool::Autopilot => ("Autopilot", autopilot),
        Tool::Buy => ("Buy", buy),
        Tool::Truces => ("Truces", truces),
        Tool::None | Tool::Ping => return,
    };
    let room = floor.0 - TOP_BAR_HEIGHT - 120.0;
    let area = beside_command_bar(&canvas, name, Align2::RIGHT_BOTTOM, pad);
    let taken = panel(&canvas, area, |ui| {
        ui.set_width(COLUMN);
        ui.horizontal(|ui| {
            ui.label(caption(name).color(theme::ACCENT));
            from_the_right(ui, |ui| {
                if ui.small_button("Close").clicked() {
                    *commander.tool = Tool::None;
                }
            });
        });
        scrolling(room).show(ui, |ui| contents(ui, &mut commander));
    });
    floor.0 = taken.top();
}

fn target_row(
    ui: &mut Ui,
    war: &WarView,
    planet: PlanetId,
    plan: Result<Forecast, OrderRefusal>,
) -> bool {
    let (rect, response) = row(ui, 22.0, false);
    if let Some(owner) = war.state.owner(planet) {
        paint_emblem(ui.painter(), rect.left_center() + vec2(5.0, 0.0), 4.0, &war.chart, owner);
    }
    let cell = Cell(ui.painter(), rect);
    cell.write(Align2::LEFT_CENTER, [16.0, 0.0], war.name(planet), 13.5, Color32::WHITE);
    if let Ok(foreseen) = &plan {
        let (note, tone) = outlook(foreseen);
        cell.write(Align2::RIGHT_CENTER, [0.0; 2], note, 12.0, theme::tone(&war.chart, tone));
    }
    let sentence = plan.map_or_else(
        |refusal| refusal.explain(&war.chart),
        |foreseen| foreseen.describe(&war.chart),
    );
    response.on_hover_text(sentence).clicked()
}

fn send(ui: &mut Ui, commander: &mut Commander) {
    let timing = commander.selection.timing;
    ui.spacing_mut().item_spacing.y = 1.0;
    let targets = send_targets(&commander.war, &commander.selection);
    if targets.is_empty() {
        ui.label("Select a planet or a fleet first.");
    }
    for planet in targets {
        let plan = commander.selection.plan(&commander.war, planet, timing);
        if target_row(ui, &commander.war, planet, plan.map(|(_, foreseen)| foreseen)) {
            commander.send(planet, timing);
        }
    }
}

fn rally(ui: &mut Ui, commander: &mut Commander) {
    let planets = commander.selection.own_planets(&commander.war);
    ui.vertical(|ui| {
        ui.label(if planets.is_empty() {
            "Select a planet of yours first."
        } else {
            "Right-click where new fighters should fly."
        });
        let states = &commander.war.state.planets;
        let rallying = planets.iter().any(|planet| states[planet.index()].rally.is_some());
        if rallying && ui.button("Stop rally").clicked() {
            commander.rally(None);
        }
    });
    ui.horizontal_wrapped(|ui| {
        for planet in rally_targets(&commander.war, &commander.selection) {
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
    ui.spacing_mut().button_padding.x = 8.0;
    let common = planets.iter().all(|planet| role_of(planet) == first).then_some(first);
    if let Some(role) = choice(ui, common, &roles(&commander.war)) {
        commander.give(Order::Role { planets: planets.clone(), role });
    }
    if let [planet] = planets[..] {
        let war = &commander.war;
        let [a, b, c] = war.state.stocks[planet.index()].map(grouped);
        let [x, y, z] = war.chart.planet(planet).income;
        let name = war.name(planet);
        let text =
            format!("{name} has {a} / {b} / {c}, and yields {x:.0} / {y:.0} / {z:.0} a second.");
        label(ui, text, 12.5, theme::MUTED);
        let order = moons(ui, war, planet);
        order.into_iter().for_each(|order| commander.give(order));
    }
}

fn moons(ui: &mut Ui, war: &WarView, planet: PlanetId) -> Option<Order> {
    let mut order = None;
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (moon, state) in (0..=u8::MAX).zip(&war.state.moons[planet.index()]) {
            let text = moon_label(&war.chart, *state);
            let list = ComboBox::from_id_salt(moon).width(COLUMN - 8.0).selected_text(text);
            let options = [(None, "As the role decides".into())].into_iter();
            let options = options.chain(
                buildings(war).map(|(kind, name, blurb)| (Some(kind), described(&name, blurb))),
            );
            if let Some(building) = drop_down(ui, list, state.planned, options) {
                order = Some(Order::Build { planet, moon, building });
            }
        }
    });
    order
}

fn buy(ui: &mut Ui, commander: &mut Commander) {
    let Some(shop) = Shop::of(&commander.war) else {
        ui.label("This match has no treasuries.");
        return;
    };
    let (selected, mut bought) = (commander.selection.own_planets(&commander.war), None);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        label(ui, shop.summary(), 11.5, theme::MUTED);
        for offer in shop.offers(&selected) {
            ui.add_space(4.0);
            let is_open = offer.obstacle.is_none();
            if ui
                .add_enabled(is_open, Button::new(&offer.label).min_size(vec2(COLUMN - 8.0, 0.0)))
                .clicked()
            {
                bought = offer.purchase;
            }
            label(ui, &offer.effect, 11.5, theme::MUTED);
            label(ui, offer.terms(), 11.5, if is_open { theme::ACCENT } else { theme::MUTED });
        }
    });
    bought.into_iter().for_each(|purchase| commander.give(Order::Buy(purchase)));
}

fn truces(ui: &mut Ui, commander: &mut Commander) {
    let (war, mut given) = (&commander.war, None);
    ui.vertical(|ui| {
        let terms =
            truce_terms(war, "Select").unwrap_or_else(|| "This match has no diplomacy.".into());
        label(ui, terms, 11.5, theme::MUTED);
        for Counterpart { team, standing: (standing, tone), orders } in
            counterparts(war, &commander.selection.things)
        {
            ui.horizontal_wrapped(|ui| {
                label(ui, war.team_title(team), 14.0, theme::team_text(&war.chart, team));
                label(ui, standing, 12.0, theme::tone(&war.chart, tone));
            });
            ui.horizontal_wrapped(|ui| {
                for (text, order) in orders {
                    if ui.button(text).clicked() {
                        given = Some(order);
                    }
                }
            });
        }
    });
    given.into_iter().for_each(|order| commander.give(order));
}

fn autopilot(ui: &mut Ui, commander: &mut Commander) {
    let Some(team) = commander.war.team.map(|team| commander.war.state.teams[team.index()]) else {
        return;
    };
    let mut switches = team.autopilot;
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (switch, name, meaning) in SWITCHES {
            ui.checkbox(switch(&mut switches), name);
            label(ui, meaning, 11.5, theme::MUTED);
            ui.add_space(3.0);
        }
    });
    if switches != team.autopilot {
        commander.give(Order::Autopilot(switches));
    }
    ui.add_space(2.0);
    ui.label(caption("Production mix"));
    if let Some(mix) = choice(ui, Some(team.mix), &mixes(&commander.war)) {
        commander.give(Order::Mix(mix));
    }
    for (name, blurb) in fighters(&commander.war) {
        label(ui, format!("{name}: {blurb}"), 11.0, theme::MUTED);
    }
}
