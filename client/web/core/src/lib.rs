//! The browser page's session and view, as WebAssembly. A worker drives it through [`client`].
//!
//! The page sends [`command`]s, and is sent [`panels`] to show and a [`scene`] to draw. It decides
//! nothing itself. This crate knows no DOM and no sockets, and its types become the page's own.

// Elsewhere it is built only for its tests, and exports nothing.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]

mod client;
mod command;
mod failure;
mod join;
mod panels;
mod parts;
mod refresh;
mod scene;
mod viewer;
