//! The page's files: inside a release build, and read from the source folder by a debug build.

use axum::{
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub async fn file(uri: Uri) -> Response {
    let path = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    match Page::get(path) {
        Some(file) => ([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
