//! Serves the page's files.

use avalanche_web::Asset;
use axum::{
    http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

use super::call::Call;
use crate::error::{ApiError, ApiResult};

/// How the page's own addresses begin. Any other gets the page too, which says that it is not found.
const SCREENS: [&str; 12] = [
    "",
    "game",
    "games",
    "puzzles",
    "learn",
    "settings",
    "analysis",
    "club",
    "player",
    "tournament",
    "account",
    "stop-mail",
];

pub async fn serve(call: Call, method: Method, uri: Uri, headers: HeaderMap) -> ApiResult<Response> {
    let first = uri.path().split('/').nth(1).unwrap_or_default();
    if !matches!(method, Method::GET | Method::HEAD) || ["api", "internal"].contains(&first) {
        return Err(ApiError::not_found("there is no such route"));
    }
    if let Some(asset) = avalanche_web::asset(uri.path()) {
        return Ok(respond(asset, &headers));
    }
    if first == "assets" || first.contains('.') {
        return Err(ApiError::not_found("there is no such file"));
    }
    index(&call, if SCREENS.contains(&first) { StatusCode::OK } else { StatusCode::NOT_FOUND })
}

/// Messengers show a link's picture only if its address is whole.
pub fn index(call: &Call, status: StatusCode) -> ApiResult<Response> {
    let no_page = || ApiError::not_found(avalanche_web::why_no_page().unwrap_or_default());
    let index = avalanche_web::asset("/index.html").ok_or_else(no_page)?;
    let base = call.shared.site.link_base(&call.client.host).replace('&', "&amp;").replace('"', "&quot;");
    let html =
        String::from_utf8_lossy(index.bytes).replace("\"/preview.png", &format!("\"{base}/preview.png"));
    let headers = [(header::CONTENT_TYPE, index.content_type), (header::CACHE_CONTROL, "private, no-cache")];
    Ok((status, headers, html).into_response())
}

fn respond(asset: Asset, request: &HeaderMap) -> Response {
    let items = |name| request.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default().split(',');
    let takes_gzip = items(header::ACCEPT_ENCODING).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        name.trim() == "gzip" && weight.trim().strip_prefix("q=").and_then(|q| q.parse().ok()) != Some(0.0)
    });
    let is_fresh = items(header::IF_NONE_MATCH).any(|tag| tag.trim().trim_start_matches("W/") == asset.etag);
    let caching = if asset.immutable { "public, max-age=31536000, immutable" } else { "private, no-cache" };
    let headers = [
        (header::CONTENT_TYPE, asset.content_type),
        (header::CACHE_CONTROL, caching),
        (header::ETAG, asset.etag),
        (header::VARY, "Accept-Encoding"),
    ];
    match asset.gzip.filter(|_| takes_gzip) {
        _ if is_fresh => (StatusCode::NOT_MODIFIED, headers).into_response(),
        Some(gzip) => {
            (headers, [(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))], gzip).into_response()
        }
        None => (headers, asset.bytes).into_response(),
    }
}
