//! The routes of the set of endgame tables that the app makes.

use std::sync::Arc;

use avalanche_app::study::TableSet;
use axum::Json;

use super::call::Call;
use crate::error::{ApiError, ApiResult};

pub async fn set(call: Call) -> ApiResult<Json<TableSet>> {
    let (endings, may_make) = (Arc::clone(&call.hub().endings), call.shared.site.is_loopback_only());
    call.offload(0, move || Ok(Json(endings.set(may_make)))).await
}

pub async fn make(call: Call) -> ApiResult<Json<TableSet>> {
    if !call.shared.site.is_loopback_only() {
        return Err(ApiError::forbidden("on a shared server only the host makes endgame tables"));
    }
    call.hub().endings.make();
    set(call).await
}
