//! Opens the socket to a site, through any proxy.

use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use kob_protocol::{ApiError, BotId};
use rustls::{ClientConfig, RootCertStore, pki_types::ServerName};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader},
    net::TcpStream,
};
use tokio_rustls::TlsConnector;
use tokio_tungstenite::{
    WebSocketStream, client_async,
    tungstenite::{Error, client::IntoClientRequest},
};
use ureq::{Proxy, ProxyProtocol};
use url::Url;

use crate::cli::api_client::{SiteFlags, cryptography, proxy_for};

const PROXY_REPLY_BYTES: u64 = 16 * 1024;

pub trait Stream: AsyncRead + AsyncWrite + Unpin {}
impl<T: AsyncRead + AsyncWrite + Unpin> Stream for T {}

pub type Socket = WebSocketStream<Box<dyn Stream>>;

/// The site's own refusal is an [`ApiError`].
pub async fn dial(site: &SiteFlags, title: &str, known: Option<BotId>) -> anyhow::Result<Socket> {
    let address = site.address();
    let stream =
        open_stream(&site.server).await.with_context(|| format!("cannot reach {address}"))?;
    let mut url = Url::parse_with_params(
        &format!("{}/ws/bot", address.replacen("http", "ws", 1)),
        [("title", title)],
    )?;
    url.query_pairs_mut().extend_pairs(known.map(|bot| ("bot", bot.to_string())));
    let mut request = url.as_str().into_client_request()?;
    request
        .headers_mut()
        .insert("authorization", site.bearer().parse().context("the token is not one")?);
    match client_async(request, stream).await {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Http(reply)) => {
            if let Some(location) = reply.headers().get("location") {
                return Err(anyhow!(
                    "{address} redirects to {location:?}; give that site as --server"
                ));
            }
            let refusal =
                serde_json::from_slice::<ApiError>(reply.body().as_deref().unwrap_or_default());
            let status = reply.status();
            Err(refusal.map_or_else(
                |_| anyhow!("{address} did not take a remote bot ({status})"),
                Into::into,
            ))
        }
        Err(other) => Err(anyhow!("cannot reach {address}: {other}")),
    }
}

async fn open_stream(server: &Url) -> anyhow::Result<Box<dyn Stream>> {
    let host = server.host_str().context("it has no host")?;
    let target = format!("{host}:{}", server.port_or_known_default().context("it has no port")?);
    let tcp = match proxy_for(server) {
        Some(proxy) => tunnel(&proxy, &target).await.context("at the proxy")?,
        None => TcpStream::connect(&target).await?,
    };
    tcp.set_nodelay(true)?;
    if server.scheme() != "https" {
        return Ok(Box::new(tcp));
    }
    let mut authorities = RootCertStore::empty();
    authorities.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    // As for `kob push`.
    if authorities.is_empty() {
        authorities.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
    }
    let config = ClientConfig::builder_with_provider(Arc::new(cryptography()))
        .with_safe_default_protocol_versions()?
        .with_root_certificates(authorities)
        .with_no_client_auth();
    let name = ServerName::try_from(host.trim_matches(['[', ']']).to_owned())?;
    Ok(Box::new(TlsConnector::from(Arc::new(config)).connect(name, tcp).await?))
}

async fn tunnel(proxy: &Proxy, target: &str) -> anyhow::Result<TcpStream> {
    ensure!(proxy.protocol() == ProxyProtocol::Http, "its address must begin with http://");
    let mut tcp = TcpStream::connect(format!("{}:{}", proxy.host(), proxy.port())).await?;
    let mut request = format!("CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n");
    if let Some(user) = proxy.username() {
        let both =
            BASE64_STANDARD.encode(format!("{user}:{}", proxy.password().unwrap_or_default()));
        request += &format!("Proxy-Authorization: Basic {both}\r\n");
    }
    tcp.write_all((request + "\r\n").as_bytes()).await?;

    // Nothing follows the reply until we speak again, so the buffer can take none of the site's bytes.
    let mut reply = BufReader::new((&mut tcp).take(PROXY_REPLY_BYTES)).lines();
    let status = reply.next_line().await?.unwrap_or_default();
    ensure!(status.split(' ').nth(1) == Some("200"), "it answered {status:?}");
    while reply.next_line().await?.is_some_and(|header| !header.is_empty()) {}
    Ok(tcp)
}
