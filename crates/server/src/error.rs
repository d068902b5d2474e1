//! Why a request is refused.

use std::{fmt::Display, time::Duration};

use avalanche_app::{Cause, Error, hosting::Refusal, live::Denial};
use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};

pub type ApiResult<T> = Result<T, ApiError>;

/// A status, and the message that goes with it as `{"error": …}`.
#[derive(Clone, Debug)]
pub struct ApiError {
    status: StatusCode,
    pub message: String,
    retry_after: Option<Duration>,
}

impl ApiError {
    pub fn new(status: StatusCode, message: impl Display) -> ApiError {
        ApiError { status, message: message.to_string(), retry_after: None }
    }

    pub fn bad_request(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn unauthorized(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::UNAUTHORIZED, message)
    }

    pub fn forbidden(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::FORBIDDEN, message)
    }

    pub fn not_found(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::NOT_FOUND, message)
    }

    pub fn conflict(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::CONFLICT, message)
    }

    pub fn too_large(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    }

    pub fn too_many(message: impl Display, retry_after: Duration) -> ApiError {
        ApiError { retry_after: Some(retry_after), ..ApiError::new(StatusCode::TOO_MANY_REQUESTS, message) }
    }

    /// Past a limit that waiting does not lift.
    pub fn too_many_held(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::TOO_MANY_REQUESTS, message)
    }

    pub fn is_not_found(&self) -> bool {
        self.status == StatusCode::NOT_FOUND
    }

    pub fn no_such_game() -> ApiError {
        ApiError::not_found("there is no such game")
    }

    pub fn no_such_tournament() -> ApiError {
        ApiError::not_found("there is no such tournament")
    }

    /// For work that ended without an answer: it panicked, or the server is stopping.
    pub fn interrupted() -> ApiError {
        Error::stopped().into()
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> ApiError {
        let status = match error.cause {
            Cause::Invalid => StatusCode::BAD_REQUEST,
            Cause::NotFound => StatusCode::NOT_FOUND,
            Cause::Forbidden => StatusCode::FORBIDDEN,
            Cause::Conflict => StatusCode::CONFLICT,
            Cause::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Cause::Stopped => StatusCode::SERVICE_UNAVAILABLE,
        };
        ApiError::new(status, error)
    }
}

impl From<Denial> for ApiError {
    fn from(denial: Denial) -> ApiError {
        Error::from(denial).into()
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(Refusal { error: self.message })).into_response();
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
