//! What is open. One panel opens another by changing these, so neither imports the other.

mod overlays;
mod panels;

pub(crate) use self::overlays::{DEBUG_VIEWS, Overlay, Overlays};
pub(crate) use self::panels::{Dialog, Panels, ReportTab};
