//! Why a request is refused.

use std::{fmt::Display, time::Duration};

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};

use crate::{api::Refusal, store::StoreError, table::Denial};

pub type ApiResult<T> = Result<T, ApiError>;

/// A status, and the cause that goes with it as `{"error": …}`.
#[derive(Clone, Debug)]
pub struct ApiError {
    status: StatusCode,
    pub cause: String,
    retry_after: Option<Duration>,
}

impl ApiError {
    pub fn new(status: StatusCode, cause: impl Display) -> ApiError {
        ApiError { status, cause: cause.to_string(), retry_after: None }
    }

    pub fn bad_request(cause: impl Display) -> ApiError {
        ApiError::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn forbidden(cause: impl Display) -> ApiError {
        ApiError::new(StatusCode::FORBIDDEN, cause)
    }

    pub fn not_found(cause: impl Display) -> ApiError {
        ApiError::new(StatusCode::NOT_FOUND, cause)
    }

    pub fn conflict(cause: impl Display) -> ApiError {
        ApiError::new(StatusCode::CONFLICT, cause)
    }

    pub fn too_large(cause: impl Display) -> ApiError {
        ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
    }

    pub fn too_many(cause: impl Display, retry_after: Duration) -> ApiError {
        ApiError { retry_after: Some(retry_after), ..ApiError::new(StatusCode::TOO_MANY_REQUESTS, cause) }
    }

    pub fn no_such_game() -> ApiError {
        ApiError::not_found("there is no such game")
    }

    /// For work that ended without an answer: it panicked, or the server is stopping.
    pub fn interrupted() -> ApiError {
        ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "the request was interrupted: try again")
    }
}

impl From<Denial> for ApiError {
    fn from(denial: Denial) -> ApiError {
        let status = match denial {
            Denial::Illegal(_) => StatusCode::BAD_REQUEST,
            Denial::TooManyDevices => StatusCode::TOO_MANY_REQUESTS,
            _ => StatusCode::CONFLICT,
        };
        ApiError::new(status, denial)
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> ApiError {
        ApiError::new(StatusCode::SERVICE_UNAVAILABLE, error)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(Refusal { error: self.cause })).into_response();
        let headers = response.headers_mut();
        if let Some(wait) = self.retry_after {
            headers.insert(header::RETRY_AFTER, (wait.as_secs() + 1).into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
