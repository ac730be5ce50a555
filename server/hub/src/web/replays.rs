//! Sends a page whose match has been deleted on to the archive.

use std::sync::Arc;

use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};

use super::Hub;

pub(super) async fn redirect(State(hub): State<Arc<Hub>>, RawQuery(query): RawQuery) -> Response {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-=&:%".contains(&byte);
    let Some(query) = query.filter(|it| it.contains("replay=") && it.bytes().all(is_plain)) else {
        return (StatusCode::BAD_REQUEST, "This is not the link of a replay.\n").into_response();
    };
    let link = hub.matches.archive_link().await.map(|link| link.to_string());
    match link.as_ref().and_then(|link| link.rsplit_once('/')?.1.split_once('#')) {
        Some((room, token)) => {
            Redirect::temporary(&format!("./{room}?{query}#{token}")).into_response()
        }
        None => (StatusCode::NOT_FOUND, "This hub keeps no replays.\n").into_response(),
    }
}
