//! How people come, sit, talk and are sent away.

pub(super) mod admission;
mod announce;
mod chat;
pub(super) mod consent;
pub(super) mod moderation;
mod requests;
pub(super) mod seating;
mod succession;
