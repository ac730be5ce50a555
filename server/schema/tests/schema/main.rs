//! Values are written by one set of types and read by another.

mod changes;
mod damage;
mod layout;
