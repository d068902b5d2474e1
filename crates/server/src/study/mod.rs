//! The routes of the analysis board.

use std::sync::Arc;

use axum::Router;

use crate::http::App;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
}
