use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use kob_protocol::{ApiError, ErrorCode};
use serde::de::DeserializeOwned;
use ureq::{Agent, Body, http::Response};
use url::Url;

/// Calls a site's API with a personal token.
pub struct ApiClient {
    agent: Agent,
    pub address: String,
    bearer: String,
}

impl ApiClient {
    pub fn new(address: &Url, token: &str) -> Self {
        #[allow(deprecated, reason = "the database driver brings ring, and one provider is enough")]
        let provider = rustls::crypto::ring::default_provider();
        // It fails only if there is one already.
        _ = provider.install_default();
        let config = Agent::config_builder()
            .http_status_as_error(false)
            // A redirect would lose the token or the form, so it is reported instead.
            .max_redirects(0)
            .timeout_global(Some(Duration::from_secs(60)))
            .build();
        Self {
            agent: config.into(),
            address: address.origin().ascii_serialization(),
            bearer: format!("Bearer {}", token.trim()),
        }
    }

    pub fn get<T: DeserializeOwned>(&self, endpoint: &str) -> anyhow::Result<T> {
        let request = self.agent.get(format!("{}/api/{endpoint}", self.address));
        self.read(request.header("authorization", &self.bearer).call())
    }

    pub fn post<T: DeserializeOwned>(
        &self,
        endpoint: &str,
        form: &[(&str, &str)],
    ) -> anyhow::Result<T> {
        let request = self.agent.post(format!("{}/api/{endpoint}", self.address));
        self.read(request.header("authorization", &self.bearer).send_form(form.iter().copied()))
    }

    fn read<T: DeserializeOwned>(
        &self,
        reply: Result<Response<Body>, ureq::Error>,
    ) -> anyhow::Result<T> {
        let address = &self.address;
        let mut reply = reply.with_context(|| format!("cannot reach {address}"))?;
        if let Some(location) = reply.headers().get("location") {
            bail!("{address} redirects to {location:?}; give that site as --server");
        }
        let status = reply.status();
        let body = reply.body_mut().read_to_vec()?;
        let not_our_api =
            |_| anyhow!("{address} did not answer as a King of Bots site does ({status})");
        if status.is_success() {
            return serde_json::from_slice(&body).map_err(not_our_api);
        }
        match serde_json::from_slice::<ApiError>(&body).map_err(not_our_api)? {
            ApiError { code: ErrorCode::SignInRequired, .. } => {
                bail!("the token is wrong or revoked; make one at {address}/settings")
            }
            refusal => Err(refusal.into()),
        }
    }
}
