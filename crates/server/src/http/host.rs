//! The route of the host's commands, which show the key that is in the data folder.

use axum::{Json, http::HeaderMap};

use super::{call::Call, client::bearer, extract::JsonBody};
use crate::{
    error::{ApiError, ApiResult},
    order::Order,
    secret::TokenHash,
};

pub async fn obey(
    call: Call,
    headers: HeaderMap,
    JsonBody(order): JsonBody<Order>,
) -> ApiResult<Json<Vec<String>>> {
    if bearer(&headers).map(TokenHash::of) != Some(call.shared.host_key) {
        return Err(ApiError::forbidden("this is for the host alone"));
    }
    if let Order::ResetPassword { name } = &order {
        call.quotas().forgive_guesses(name);
    }
    order.carry_out(call.hub(), &call.shared.passwords).await.map(Json)
}
