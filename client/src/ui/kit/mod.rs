//! What every panel is drawn with. It knows no panel.

mod bidi;
mod canvas;
mod emblems;
mod fonts;
mod free_space;
mod layout;
mod sheet;
pub(crate) mod theme;
mod widgets;

pub(crate) use self::bidi::for_display;
pub(crate) use self::canvas::{Canvas, UiLayer};
pub(crate) use self::emblems::paint_emblem;
pub(crate) use self::fonts::Fonts;
pub(crate) use self::free_space::FreeSpace;
pub(crate) use self::layout::*;
pub(crate) use self::sheet::sheet;
pub(crate) use self::widgets::*;
