//! Servers and sessions together, one behaviour to a file.

mod capacity;
mod chat;
mod controls;
mod exactly_once;
mod fog;
mod harness;
mod idle_leader;
mod insight;
mod join_refusals;
mod late_join;
mod lobby;
mod moderation;
mod onslaught;
mod order_refusals;
mod overload;
mod pause;
mod rejoin;
mod restart;
mod saves;
mod stalled_viewer;
mod whole_match;
