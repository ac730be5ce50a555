//! The HTTP side that a server and a hub share: the page's files, bounded connections, visitors'
//! addresses, and packets in WebSockets. It knows no game rules, and cannot read a packet.

pub mod bind;
mod listener;
mod page;
mod places;
mod token_bucket;
pub mod tunnel;
mod visitor;

pub use listener::{ConnectionLimits, HttpListener};
pub use page::{HOW_TO_GET_THE_PAGE, Page};
pub use places::{Place, Places, network_of};
pub use token_bucket::{Rate, TokenBucket};
pub use visitor::{Proxies, Proxy, Visitor};
