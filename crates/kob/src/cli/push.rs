//! `kob push`: saves a bot to a site, through its API.

use std::{path::PathBuf, process::ExitCode};

use anyhow::bail;
use kob_protocol::{Bot, BotId, Listing};
use url::Url;

use super::{
    api_client::ApiClient,
    files::{CODE_KIB, read_text},
    output::{LanguageFlag, Reporter},
};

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
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(
    Arguments { file, server, token, title, bot, ladder, language }: Arguments,
) -> anyhow::Result<ExitCode> {
    let code = read_text(&file, CODE_KIB)?;
    // As the editor would save it, so that the same code from Windows is no new version.
    let code = code.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let file_stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let title = title.as_deref().unwrap_or(&file_stem).trim();

    let api = ApiClient::new(&server, &token);
    let old = match bot {
        Some(id) => Some(api.get(&format!("bots/get?id={id}"))?),
        None => find_by_title(&api, title)?,
    };
    let saved: Bot = match &old {
        Some(old) => update_code(&api, old, &code)?,
        None => api.post("bots/create", &[("title", title), ("code", &code)])?,
    };
    let change = match old {
        None => "Created",
        Some(old) if old.version == saved.version => "Unchanged",
        Some(_) => "Saved",
    };
    println!("{change}: version {} at {}/bots/{}", saved.version, api.address, saved.id);
    if let Some(failure) = &saved.compile_error {
        eprintln!("{}", Reporter { file: file.display(), code: &code, language }.failure(failure));
        return Ok(ExitCode::FAILURE);
    }
    if ladder {
        let id = saved.id.to_string();
        let version = saved.version.to_string();
        api.post::<Bot>("ladder/enter", &[("bot", &id), ("version", &version)])?;
        println!("It is on the ladder");
    }
    Ok(ExitCode::SUCCESS)
}

/// The user's one bot with this title, in any letter case.
fn find_by_title(api: &ApiClient, title: &str) -> anyhow::Result<Option<Bot>> {
    let wanted = title.to_lowercase();
    let mut found = Vec::new();
    for page in 1.. {
        let bots: Listing<Bot> = api.get(&format!("bots/list?page={page}"))?;
        if bots.items.is_empty() {
            break;
        }
        found.extend(bots.items.into_iter().filter(|bot| bot.title.to_lowercase() == wanted));
    }
    if found.len() > 1 {
        let ids: Vec<_> = found.iter().map(|bot| bot.id.to_string()).collect();
        let ids = ids.join(", ");
        bail!("several of your bots are titled {title} ({ids}); choose one with --bot");
    }
    Ok(found.pop())
}

fn update_code(api: &ApiClient, bot: &Bot, code: &str) -> anyhow::Result<Bot> {
    let id = bot.id.to_string();
    let version = bot.version.to_string();
    let form = [
        ("id", id.as_str()),
        ("title", &bot.title),
        ("description", &bot.description),
        ("code", code),
        ("base_version", &version),
    ];
    api.post("bots/update", &form)
}
