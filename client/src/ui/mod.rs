//! The interface, in egui.

mod colouring;
mod dialogs;
mod escape;
mod hud;
mod insight;
mod kit;
mod map;
mod menu;
mod open;
mod parts;
mod toast;
mod watch;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowMode};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext,
};

use self::kit::{Canvas, Fonts, UiLayer, theme};
use self::open::{Dialog, Panels};
use self::parts::chat;
use crate::keyboard::Keyboard;
use crate::link::Link;
use crate::settings::Settings;
use crate::state::{FrameStep, ShownWar, in_match};

pub(crate) use self::insight::plugin as insight_plugin;
pub(crate) use self::open::Overlay;
pub(crate) use self::watch::Panel;

pub(crate) fn plugin(app: &mut App) {
    // Bindless textures would cost the software renderer dear, and there is only one texture.
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    let shown = |panels: Res<Panels>| !panels.hidden;
    let layers = (
        UiLayer::Menu.run_if(not(in_match)),
        UiLayer::Pointer.run_if(in_match),
        UiLayer::Map.run_if(in_match.and_then(shown)),
        UiLayer::Hud.run_if(in_match.and_then(shown)),
        UiLayer::Dialogs,
    );
    app.configure_sets(EguiPrimaryContextPass, layers.chain())
        // Otherwise a glyph's first use is drawn before the font atlas has it, and numbers flicker.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(PostStartup, attach)
        .add_systems(Update, escape::follow_keys.in_set(FrameStep::Act))
        .add_systems(Update, (apply_settings, load_fonts_for_names.run_if(resource_exists::<Link>)))
        .add_systems(EguiPrimaryContextPass, share_keyboard.after(UiLayer::Dialogs))
        .add_plugins((
            colouring::plugin,
            menu::plugin,
            map::plugin,
            hud::plugin,
            watch::plugin,
            chat::plugin,
            toast::plugin,
            dialogs::plugin,
        ));
}

fn attach(camera: Single<Entity, With<Camera>>, mut commands: Commands) {
    let mut context = EguiContext::default();
    let canvas = context.get_mut().clone();
    theme::install(&canvas);
    commands.entity(*camera).insert((context, PrimaryEguiContext));
    commands.insert_resource(Fonts::new(canvas.clone()));
    commands.insert_resource(Canvas(canvas));
}

fn apply_settings(
    canvas: Res<Canvas>,
    settings: Res<Settings>,
    mut fonts: ResMut<Fonts>,
    window: Single<&mut Window, With<PrimaryWindow>>,
) {
    canvas.set_zoom_factor(settings.ui_scale_in(window.size()));
    fonts.need(&settings.name);
    let mode = if settings.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    window.into_inner().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}

fn load_fonts_for_names(link: Res<Link>, mut fonts: ResMut<Fonts>) {
    link.members().for_each(|member| fonts.need(member.name.as_str()));
}

/// In a match, Tab and Space are the game's, so only a text field or a dialog may hold the focus.
fn share_keyboard(
    canvas: Res<Canvas>,
    war: Option<Res<ShownWar>>,
    dialog: Res<Dialog>,
    mut keyboard: ResMut<Keyboard>,
) {
    keyboard.typing = canvas.text_edit_focused();
    keyboard.in_dialog = *dialog != Dialog::None;
    if in_match(war) && !keyboard.typing && !keyboard.in_dialog {
        canvas.memory_mut(|memory| memory.stop_text_input());
    }
}
