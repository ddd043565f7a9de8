use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use kob_protocol::ApiError;

pub type HttpResult<T> = Result<T, HttpError>;

/// An error as a response: JSON, with the status that its code calls for.
pub struct HttpError(ApiError);

impl<E: Into<ApiError>> From<E> for HttpError {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let error = self.0;
        let status = StatusCode::from_u16(error.code.status()).unwrap_or(StatusCode::BAD_REQUEST);
        let retry_after = error.retry_after.map(|seconds| [(header::RETRY_AFTER, seconds)]);
        (status, retry_after, Json(error)).into_response()
    }
}
