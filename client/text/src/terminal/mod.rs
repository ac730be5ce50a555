//! Standard input and output.

pub(crate) mod input;
pub(crate) mod output;
