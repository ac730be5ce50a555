//! The interface's colours, type and spacing: smoked glass, hairlines, and amber for what matters.

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, vec2,
};
use myriad_protocol::insight::Aim;
use myriad_protocol::{Chart, ShipRole, TeamId};
use myriad_view::words::Tone;

pub(crate) const TEXT: Color32 = Color32::from_rgb(214, 224, 238);
pub(crate) const MUTED: Color32 = Color32::from_rgb(128, 145, 172);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(255, 190, 92);
pub(crate) const GOOD: Color32 = Color32::from_rgb(116, 226, 170);
pub(crate) const BAD: Color32 = Color32::from_rgb(255, 112, 104);
pub(crate) const DARK: Color32 = Color32::from_rgb(6, 10, 19);
pub(crate) const LINE: Color32 = Color32::from_rgb(36, 50, 76);
pub(crate) const RAISED: Color32 = Color32::from_rgb(20, 30, 50);
pub(crate) const GLASS: Color32 = Color32::from_rgb(8, 13, 24);
const SOLID: Color32 = Color32::from_rgb(10, 16, 29);
/// Metal, crystal and fuel.
pub(crate) const RESOURCES: [Color32; 3] = [
    Color32::from_rgb(226, 196, 140),
    Color32::from_rgb(120, 200, 224),
    Color32::from_rgb(200, 150, 235),
];

pub(crate) fn team(chart: &Chart, team: TeamId) -> Color32 {
    let [r, g, b] = chart.team(team).colour;
    Color32::from_rgb(r, g, b)
}

/// A team's colour, lightened enough to read as small text on black.
pub(crate) fn team_text(chart: &Chart, id: TeamId) -> Color32 {
    team(chart, id).lerp_to_gamma(Color32::WHITE, 0.3)
}

pub(crate) fn tone(chart: &Chart, tone: Tone) -> Color32 {
    match tone {
        Tone::Quiet => MUTED,
        Tone::Normal => TEXT,
        Tone::Strong => Color32::WHITE,
        Tone::Good => GOOD,
        Tone::Warning => ACCENT,
        Tone::Bad => BAD,
        Tone::Team(team) => team_text(chart, team),
        Tone::Resource(index) => RESOURCES[index],
    }
}

pub(crate) fn glass() -> Frame {
    Frame::new()
        .fill(GLASS)
        .stroke(Stroke::new(1.0, LINE))
        .corner_radius(3)
        .inner_margin(Margin::symmetric(10, 8))
}

/// The frame of a dialog, or of a panel as large as one.
pub(crate) fn solid(margin: i8) -> Frame {
    glass().fill(SOLID).inner_margin(margin)
}

/// The frame of a line that wants to be noticed.
pub(crate) fn outlined(colour: Color32, margin: [f32; 2]) -> Frame {
    glass().stroke(Stroke::new(1.0, colour)).inner_margin(egui::Vec2::from(margin))
}

pub(crate) fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    // Ctrl and + would fight the interface scale in the settings.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Small, 11.0),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Heading, 22.0),
        ];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size = vec2(24.0, 24.0);
        style.spacing.scroll = egui::style::ScrollStyle::thin();

        let visuals = &mut style.visuals;
        visuals.weak_text_color = Some(MUTED);
        visuals.selection.bg_fill = Color32::from_rgb(74, 54, 24);
        visuals.selection.stroke = Stroke::new(1.0, ACCENT);
        visuals.slider_trailing_fill = true;
        visuals.extreme_bg_color = DARK;
        visuals.faint_bg_color = Color32::from_rgb(13, 20, 35);
        visuals.window_fill = SOLID;
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.popup_shadow = Shadow::NONE;
        visuals.menu_corner_radius = CornerRadius::same(3);
        let (lit, edge) = (Color32::from_rgb(32, 47, 76), Color32::from_rgb(92, 120, 168));
        let widgets = &mut visuals.widgets;
        for (state, fill, outline, text) in [
            (&mut widgets.noninteractive, RAISED, LINE, TEXT),
            (&mut widgets.inactive, RAISED, LINE, TEXT),
            (&mut widgets.hovered, lit, edge, Color32::WHITE),
            (&mut widgets.active, lit, ACCENT, Color32::WHITE),
            (&mut widgets.open, lit, edge, Color32::WHITE),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (fill, fill);
            (state.bg_stroke, state.fg_stroke) =
                (Stroke::new(1.0, outline), Stroke::new(1.2, text));
            (state.corner_radius, state.expansion) = (CornerRadius::same(2), 0.0);
        }
    });
}

pub(crate) fn aim(role: ShipRole, aim: Aim) -> Color32 {
    match (role, aim) {
        (ShipRole::Fighter, Aim::ATTACK) => BAD,
        (ShipRole::Fighter, Aim::EXPAND) => GOOD,
        (ShipRole::Fighter, Aim::GUARD) => RESOURCES[1],
        (ShipRole::Fighter, _) => TEXT,
        _ => ACCENT,
    }
}
