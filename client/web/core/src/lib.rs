//! The browser page's session and view, as WebAssembly. A worker drives it.

mod client;
mod scene;
