//! The main loops, which tie a seat to its terminal and to a clock: the real one, or the match's.

pub(crate) mod live;
pub(crate) mod lockstep;
pub(crate) mod referee;
