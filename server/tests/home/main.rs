//! LAN discovery and port mapping, in network namespaces that each test makes.
#![cfg(target_os = "linux")]

mod discovery;
mod forwarding;
mod network;
