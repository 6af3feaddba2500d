//! Keeps other sites away from the server, and the page away from other sites.

use axum::{
    extract::Request,
    http::{HeaderMap, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

/// The page may load nothing from elsewhere, and send nothing there.
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn admit(request: Request, next: Next) -> Response {
    if !is_local(request.headers()) {
        return (StatusCode::FORBIDDEN, "Taquin answers only its own page, at 127.0.0.1 or localhost.\n")
            .into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, next.run(request).await).into_response()
}

/// A foreign Host is a site whose name was pointed at this machine; a foreign Origin is a site that calls it outright.
/// The Host may name any port, so that a forwarded one works.
fn is_local(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    host.is_some_and(|host| {
        ["127.0.0.1", "localhost"].contains(&host.host())
            && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
    })
}
