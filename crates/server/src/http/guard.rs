//! What every request passes through: the checks of its host and origin, its visitor, and its log line.

use std::{mem, net::IpAddr, sync::Arc, time::Instant};

use avalanche_rules::notation::Excerpt;
use axum::{
    body::{Body, HttpBody},
    extract::{MatchedPath, Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{
    client::{Client, Peer},
    extract::read_body,
    identity::{self, VISITOR_COOKIE},
    shared::{Shared, too_many_connections},
};
use crate::{
    error::{ApiError, ApiResult},
    limits,
    rate_limit::network_of,
    secret::Cookie,
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
    font-src 'self'; media-src 'self' data:; manifest-src 'self'; worker-src 'self'; connect-src 'self'; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'none'";

pub async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let (started, method) = (Instant::now(), request.method().clone());
    // The pattern and not the path, which holds whatever a client put there.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let (has_body, is_large) = (!request.body().is_end_stream(), may_be_large(&request));
    let (is_body_unread, mut response) = match serve(&shared, request, next).await {
        Ok(response) => (is_large && !response.status().is_success(), response),
        Err(error) => (has_body, error.into_response()),
    };
    let headers = response.headers_mut();
    if is_body_unread {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));

    let (route, status) = (route.as_ref().map(MatchedPath::as_str), response.status().as_u16());
    let microseconds = started.elapsed().as_micros() as u64;
    if status >= 500 {
        tracing::warn!(%method, route, status, microseconds, "request failed");
    } else {
        tracing::debug!(%method, route, status, microseconds, "request");
    }
    response
}

async fn serve(shared: &Shared, mut request: Request, next: Next) -> ApiResult<Response> {
    let peer = request.extensions_mut().remove::<Peer>().expect("the listener names the peer");
    if !peer.is_admitted {
        return Ok(([(header::CONNECTION, "close")], too_many_connections()).into_response());
    }
    let headers = request.headers();
    let host = checked_host(shared, headers)?;
    let forwarded =
        forwarded_for(headers).filter(|_| shared.site.public_url.is_some() && peer.address.is_loopback());
    let is_secure = shared.site.is_secure(&host, forwarded.is_some());
    let known = identity::cookie(headers, VISITOR_COOKIE, Cookie::parse);
    let has_cookie = known.is_some();
    let is_first_action = !has_cookie && request.method() != Method::GET;
    let cookie = known.unwrap_or_else(Cookie::random);
    let address = network_of(forwarded.unwrap_or(peer.address));
    if may_be_large(&request) {
        request.extensions_mut().insert(Arc::new(shared.quotas.large_requests.reserve(address)?));
    } else {
        // An answer that overtook the body would end the connection under the client's next request.
        let body = mem::take(request.body_mut());
        *request.body_mut() = Body::from(read_body(body, limits::BODY_BYTES).await?);
    }
    let (mut head, body) = request.into_parts();
    let signed_in = identity::signed_in(&shared.hub.store, head.uri.path(), &head.headers).await?;
    let hang_up = peer.hang_up;
    head.extensions.insert(Client {
        cookie: cookie.clone(),
        has_cookie,
        signed_in,
        address,
        host,
        is_secure,
        hang_up,
    });

    let mut response = next.run(Request::from_parts(head, body)).await;
    let content_type = text(response.headers(), header::CONTENT_TYPE).unwrap_or_default();
    let is_page = content_type.starts_with("text/html");
    if response.status().is_client_error() && !is_page && content_type != "application/json" {
        return Ok(in_our_form(response).await);
    }
    if is_page || is_first_action && response.status().is_success() {
        let [(name, line)] = identity::set_cookie(VISITOR_COOKIE, cookie.as_str(), is_secure);
        line.parse().into_iter().for_each(|line| _ = response.headers_mut().append(&name, line));
    }
    Ok(response)
}

fn checked_host(shared: &Shared, headers: &HeaderMap) -> ApiResult<Authority> {
    let name = text(headers, header::HOST).unwrap_or_default();
    let host = name.parse().ok().filter(|host| shared.site.serves_host(host)).ok_or_else(|| {
        let name = Excerpt::new(name);
        ApiError::forbidden(format!("this server was not given the host name \"{name}\": see --public-url"))
    })?;
    let is_own =
        |origin: &HeaderValue| origin.to_str().is_ok_and(|origin| shared.site.is_own_origin(origin, &host));
    if !headers.get_all(header::ORIGIN).iter().all(is_own) {
        return Err(ApiError::forbidden("requests from another site's page are refused"));
    }
    Ok(host)
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// The address that the nearest proxy saw. Those before it are the client's own word.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    headers
        .get_all("x-forwarded-for")
        .iter()
        .next_back()?
        .to_str()
        .ok()?
        .rsplit(',')
        .next()?
        .trim()
        .parse()
        .ok()
}

/// Only the page's routes take a large body.
fn may_be_large(request: &Request) -> bool {
    request.uri().path().starts_with("/internal/")
        && request.body().size_hint().upper().is_none_or(|bytes| bytes > limits::BODY_BYTES as u64)
}

/// Puts a refusal of the framework's own into JSON.
async fn in_our_form(response: Response) -> Response {
    let (parts, body) = response.into_parts();
    let cause = axum::body::to_bytes(body, 1024).await.ok().filter(|cause| !cause.is_empty());
    let cause = match (parts.status, &cause) {
        (StatusCode::METHOD_NOT_ALLOWED, _) => "this route does not take that method".into(),
        (_, Some(cause)) => String::from_utf8_lossy(cause),
        (_, None) => "the request is malformed".into(),
    };
    let mut response = ApiError::new(parts.status, cause).into_response();
    response
        .headers_mut()
        .extend(parts.headers.get(header::ALLOW).map(|allow| (header::ALLOW, allow.clone())));
    response
}
