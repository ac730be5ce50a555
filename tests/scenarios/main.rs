//! Servers and sessions together, one behaviour to a file.

mod capacity;
mod chat;
mod consent;
mod controls;
mod exactly_once;
mod fog;
mod harness;
mod idle_leader;
mod insight;
mod join_refusals;
mod journal;
mod late_join;
mod lobby;
mod moderation;
mod onslaught;
mod order_refusals;
mod overload;
mod pause;
mod rejoin;
mod restart;
mod save_check;
mod saves;
mod shelving;
mod stalled_viewer;
mod surrender;
mod whole_match;
