use std::{path::PathBuf, time::Duration};

use anyhow::{Context, anyhow, bail};
use kob_protocol::{ApiError, Bot, BotId, CODE_BYTES, ErrorCode, Listing};
use serde::de::DeserializeOwned;
use ureq::{Agent, Body, http::Response};
use url::Url;

use super::{AllGood, contender::describe, files::read_text};

#[derive(clap::Args)]
pub struct Arguments {
    /// The bot's code
    file: PathBuf,
    /// The site's address
    #[arg(long, env = "KOB_SERVER", value_name = "URL", default_value = "http://127.0.0.1:3000", value_parser = super::web_address)]
    server: Url,
    /// A personal token, from the site's Settings page
    #[arg(long, env = "KOB_TOKEN", hide_env_values = true)]
    token: String,
    /// The bot to save to, which is made if there is none [default: the file's name]
    #[arg(long, conflicts_with = "bot")]
    title: Option<String>,
    /// The bot to save to, by its id
    #[arg(long, value_name = "ID")]
    bot: Option<BotId>,
    /// Put the new version on the ladder
    #[arg(long)]
    ladder: bool,
}

pub fn run(
    Arguments { file, server, token, title, bot, ladder }: Arguments,
) -> anyhow::Result<AllGood> {
    // As the editor would save it, so that the same code from Windows is no new version.
    let code = read_text(&file, CODE_BYTES as u64 / 1024)?;
    let code = code.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let site = Site::new(&server, &token);
    let title = title.or_else(|| Some(file.file_stem()?.to_string_lossy().into_owned()));
    let title = title.unwrap_or_default().trim().to_owned();
    let old = match bot {
        Some(id) => Some(site.get(&format!("bots/get?id={id}"))?),
        None => site.bot_titled(&title)?,
    };
    let saved: Bot = match &old {
        Some(Bot { id, title, description, version, .. }) => {
            let (id, version) = (id.to_string(), version.to_string());
            let form = [
                ("id", &*id),
                ("title", title),
                ("description", description),
                ("code", &code),
                ("base_version", &version),
            ];
            site.post("bots/update", &form)?
        }
        None => site.post("bots/create", &[("title", &title), ("code", &code)])?,
    };
    let news = match old {
        None => "Created",
        Some(old) if old.version == saved.version => "Unchanged",
        Some(_) => "Saved",
    };
    println!("{news}: version {} at {}/bots/{}", saved.version, site.address, saved.id);
    if let Some(failure) = &saved.compile_error {
        eprintln!("{}", describe(file.display(), failure));
        return Ok(false);
    }
    if ladder {
        let (id, version) = (saved.id.to_string(), saved.version.to_string());
        site.post::<Bot>("ladder/enter", &[("bot", &id), ("version", &version)])?;
        println!("It is on the ladder");
    }
    Ok(true)
}

struct Site {
    agent: Agent,
    address: String,
    bearer: String,
}

impl Site {
    fn new(address: &Url, token: &str) -> Self {
        #[allow(deprecated, reason = "the database driver brings ring, and one provider is enough")]
        let provider = rustls::crypto::ring::default_provider();
        // It fails only if there is one already.
        _ = provider.install_default();
        // A redirect would lose the token or the form, so it is reported instead.
        let agent = Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let agent = agent.timeout_global(Some(Duration::from_secs(60))).build().into();
        Self {
            agent,
            address: address.origin().ascii_serialization(),
            bearer: format!("Bearer {}", token.trim()),
        }
    }

    fn bot_titled(&self, title: &str) -> anyhow::Result<Option<Bot>> {
        let mut found = Vec::new();
        for page in 1.. {
            let bots: Listing<Bot> = self.get(&format!("bots/list?page={page}"))?;
            if bots.items.is_empty() {
                break;
            }
            found.extend(
                bots.items
                    .into_iter()
                    .filter(|bot| bot.title.to_lowercase() == title.to_lowercase()),
            );
        }
        if found.len() > 1 {
            let ids: Vec<_> = found.iter().map(|bot| bot.id.to_string()).collect();
            bail!(
                "several of your bots are titled {title} ({}); choose one with --bot",
                ids.join(", ")
            );
        }
        Ok(found.pop())
    }

    fn get<T: DeserializeOwned>(&self, endpoint: &str) -> anyhow::Result<T> {
        let request = self.agent.get(format!("{}/api/{endpoint}", self.address));
        self.read(request.header("authorization", &self.bearer).call())
    }

    fn post<T: DeserializeOwned>(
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
        let (status, body) = (reply.status(), reply.body_mut().read_to_vec()?);
        let strange =
            |_| anyhow!("{address} did not answer as a King of Bots site does ({status})");
        if status.is_success() {
            return serde_json::from_slice(&body).map_err(strange);
        }
        match serde_json::from_slice::<ApiError>(&body).map_err(strange)? {
            ApiError { code: ErrorCode::SignInRequired, .. } => {
                bail!("the token is wrong or revoked; make one at {address}/settings")
            }
            refusal => Err(refusal.into()),
        }
    }
}
