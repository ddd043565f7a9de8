use std::{env, time::Duration};

use anyhow::{Context, anyhow, bail};
use kob_protocol::{ApiError, ErrorCode};
use serde::de::DeserializeOwned;
use ureq::{
    Agent, Body, Proxy,
    http::Response,
    tls::{Certificate, RootCerts, TlsConfig},
};
use url::{Host, Url};

#[derive(clap::Args)]
pub struct SiteFlags {
    /// The site's address
    #[arg(long, env = "KOB_SERVER", value_name = "URL", default_value = "http://127.0.0.1:3000", value_parser = super::web_address)]
    pub server: Url,
    /// A personal token, from the site's Settings page
    #[arg(long, env = "KOB_TOKEN", hide_env_values = true)]
    token: String,
}

impl SiteFlags {
    pub fn address(&self) -> String {
        self.server.origin().ascii_serialization()
    }

    /// The value of the `authorization` header.
    pub fn bearer(&self) -> String {
        format!("Bearer {}", self.token.trim())
    }
}

/// Calls a site's API with a personal token.
pub struct ApiClient {
    agent: Agent,
    pub address: String,
    bearer: String,
}

impl ApiClient {
    pub fn new(site: &SiteFlags) -> Self {
        // It fails only if there is one already.
        _ = cryptography().install_default();
        let config = Agent::config_builder()
            .http_status_as_error(false)
            // A redirect would lose the token or the form, so it is reported instead.
            .max_redirects(0)
            .timeout_global(Some(Duration::from_secs(60)))
            .proxy(proxy_for(&site.server))
            .tls_config(TlsConfig::builder().root_certs(trusted_authorities()).build())
            .build();
        Self { agent: config.into(), address: site.address(), bearer: site.bearer() }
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

    pub fn upload<T: DeserializeOwned>(&self, endpoint: &str, file: &[u8]) -> anyhow::Result<T> {
        let request = self.agent.post(format!("{}/api/{endpoint}", self.address));
        self.read(request.header("authorization", &self.bearer).send(file))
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
        Err(explain(serde_json::from_slice(&body).map_err(not_our_api)?, address))
    }
}

pub fn explain(refusal: ApiError, address: &str) -> anyhow::Error {
    match refusal.code {
        ErrorCode::SignInRequired => {
            anyhow!("the token is wrong or revoked; make one at {address}/settings")
        }
        ErrorCode::BotGone => anyhow!("the bot has been deleted at {address}"),
        _ => refusal.into(),
    }
}

#[allow(deprecated, reason = "the database driver brings ring, and one provider is enough")]
pub fn cryptography() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// The system's, which include a school's own. A system that has none gets those that are built in.
fn trusted_authorities() -> RootCerts {
    let system = rustls_native_certs::load_native_certs().certs;
    if system.is_empty() {
        return RootCerts::WebPki;
    }
    RootCerts::from(system.iter().map(|der| Certificate::from_der(der).to_owned()))
}

/// Left to itself, ureq takes whichever variable is set, whatever the address's scheme.
pub fn proxy_for(address: &Url) -> Option<Proxy> {
    let is_this_computer = match address.host()? {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    };
    if is_this_computer || Proxy::try_from_env()?.is_no_proxy(&address.as_str().parse().ok()?) {
        return None;
    }
    let names = [format!("{}_proxy", address.scheme()), "all_proxy".to_owned()];
    let mut names = names.into_iter().flat_map(|name| [name.clone(), name.to_uppercase()]);
    names.find_map(|name| Proxy::new(&env::var(name).ok()?).ok())
}
