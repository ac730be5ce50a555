//! The browser page's session and view, as WebAssembly.
