//! The settings of `serve` for the browser client.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use myriad_protocol::control::Site;
use myriad_server::{ServerError, WebOptions};
use myriad_web::{Page, Proxy};

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct WebFlags {
    /// Do not serve the browser page, and listen on no TCP port for it
    #[arg(long, env = "MYRIAD_NO_WEB", value_parser = BoolishValueParser::new())]
    no_web: bool,
    /// What the link names, behind a reverse proxy or a tunnel, such as https://play.example.org
    #[arg(long, env = "MYRIAD_PUBLIC_URL", value_name = "URL")]
    public_url: Option<Site>,
    /// The proxies, by address or network, whose X-Forwarded-For names a visitor's address
    #[arg(long, env = "MYRIAD_TRUSTED_PROXY", value_name = "ADDR", value_delimiter = ',')]
    trusted_proxy: Vec<Proxy>,
    /// Serve the page from this folder [default: the page that is built in]
    #[arg(long, env = "MYRIAD_PAGE_DIR", value_name = "DIR")]
    pub(super) page_dir: Option<PathBuf>,
}

impl WebFlags {
    pub(super) fn options(&self) -> Result<Option<WebOptions>, ServerError> {
        let options = WebOptions {
            page: Page::new(self.page_dir.clone())?,
            public_url: self.public_url.clone(),
            trusted_proxies: self.trusted_proxy.clone(),
        };
        Ok((!self.no_web).then_some(options))
    }
}
