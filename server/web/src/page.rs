//! The browser client's files, as `scripts/build-web` leaves them.

use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE,
    REFERRER_POLICY, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use bytes::Bytes;
use include_dir::{Dir, include_dir};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../client/web/dist");

pub const HOW_TO_GET_THE_PAGE: &str = "This Myriad was built without its browser page. Take a \
    release archive or image, which has it, or run scripts/build-web and then build again. The game \
    and the text client can join with the same link.";

/// The page loads nothing from elsewhere, no text in it can become code, and it connects only to its
/// own origin and to `also`.
pub fn policy(also: &str) -> String {
    format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; \
         img-src 'self'; font-src 'self'; frame-src 'self'; frame-ancestors 'self'; base-uri 'none'; \
         form-action 'none'; connect-src 'self' {also}"
    )
}

/// Where the files come from.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// Read at each request, in place of those that were built in.
    folder: Option<Arc<PathBuf>>,
}

#[derive(Debug, thiserror::Error)]
#[error("There is no play.html in {}; give --page-dir what scripts/build-web makes.", .0.display())]
pub struct NoPage(PathBuf);

impl Page {
    /// The one in `folder`, or else the one that was built in, if any was.
    pub fn new(folder: Option<PathBuf>) -> Result<Self, NoPage> {
        let page = Self { folder: folder.clone().map(Arc::new) };
        folder.filter(|_| !page.exists()).map_or(Ok(page), |folder| Err(NoPage(folder)))
    }

    pub fn exists(&self) -> bool {
        self.read("play.html").is_some()
    }

    /// Answers with one of its HTML files.
    pub fn document<S: Clone + Send + Sync + 'static>(
        &self,
        name: &'static str,
    ) -> MethodRouter<S> {
        let page = self.clone();
        get(async move |headers: HeaderMap| {
            let missing = (StatusCode::NOT_IMPLEMENTED, HOW_TO_GET_THE_PAGE);
            page.respond(name, "no-cache", &headers).ok_or(missing)
        })
    }

    /// Adds what the documents load to `routes`, and guards every answer.
    pub fn around(&self, routes: Router) -> Router {
        let page = self.clone();
        let asset = async move |Path(name): Path<String>, headers: HeaderMap| {
            let in_name = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
            // An asset's name holds a hash of its contents.
            let caching = "public, max-age=31536000, immutable";
            let name = Some(name).filter(|name| name.chars().all(in_name));
            let found =
                name.and_then(|it| page.respond(&format!("assets/{it}"), caching, &headers));
            found.ok_or(StatusCode::NOT_FOUND)
        };
        let nothing =
            (StatusCode::NOT_FOUND, "There is nothing here; check that the link is whole.");
        routes.route("/assets/{name}", get(asset)).fallback(nothing).layer(map_response(guard))
    }

    fn respond(&self, name: &str, caching: &'static str, request: &HeaderMap) -> Option<Response> {
        let accepted = request.get(ACCEPT_ENCODING).and_then(|it| it.to_str().ok()).unwrap_or("");
        let accepts = |coding| accepted.split(',').any(|it| it.trim() == coding);
        let packed = [("br", "br"), ("gzip", "gz")].into_iter().find_map(|(coding, suffix)| {
            let body = accepts(coding).then(|| self.read(&format!("{name}.{suffix}")))??;
            Some((Some([(CONTENT_ENCODING, coding)]), body))
        });
        let (coding, body) = packed.or_else(|| Some((None, self.read(name)?)))?;
        let headers =
            [(CONTENT_TYPE, media_type(name)), (CACHE_CONTROL, caching), (VARY, "accept-encoding")];
        Some((headers, coding, body).into_response())
    }

    fn read(&self, name: &str) -> Option<Bytes> {
        match &self.folder {
            Some(folder) => std::fs::read(folder.join(name)).ok().map(Bytes::from),
            None => BUILT_IN.get_file(name).map(|file| Bytes::from_static(file.contents())),
        }
    }
}

async fn guard(response: Response) -> impl IntoResponse {
    let policy = [(CONTENT_SECURITY_POLICY, policy(""))];
    (policy, [(REFERRER_POLICY, "no-referrer"), (X_CONTENT_TYPE_OPTIONS, "nosniff")], response)
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}
