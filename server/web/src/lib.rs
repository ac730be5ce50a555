//! The HTTP side that a server and a hub share: the page's files, bounded connections, visitors'
//! addresses, and packets in WebSockets. It knows no game rules, and cannot read a packet.

mod addresses;
pub mod bind;
mod listener;
mod page;
mod places;
pub mod tunnel;
mod visitor;

pub use addresses::{local_address, public_address};
pub use listener::{ConnectionLimits, HttpListener};
pub use page::{HOW_TO_GET_THE_PAGE, NoPage, Page, policy};
pub use places::{Place, Places, network_of};
pub use visitor::{Proxies, Proxy, Visitor};
