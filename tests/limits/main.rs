//! What each side makes of a peer or a file that does not keep to the rules.

mod bad_saves;
mod bad_streams;
mod connections;
mod other_clients;
mod other_servers;
