//! How the war stands: the strategic view, and who has won.

pub(crate) mod victory;
pub(crate) mod view;
