//! `kob push`: saves a bot to a site, through its API.

use std::{path::PathBuf, process::ExitCode};

use anyhow::bail;
use kob_protocol::{Bot, BotId, BotKind, Listing, UploadedModule};

use super::{
    api_client::{ApiClient, SiteFlags},
    files::read_code,
    output::{LanguageFlag, Reporter},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rhai or .wasm file
    file: PathBuf,
    #[command(flatten)]
    site: SiteFlags,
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
    Arguments { file, site, title, bot, ladder, language }: Arguments,
) -> anyhow::Result<ExitCode> {
    let program = read_code(&file)?;
    // As the editor would save it, so that the same code from Windows is no new version.
    let code = program.text().trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let file_stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let title = title.as_deref().unwrap_or(&file_stem).trim();

    let api = ApiClient::new(&site);
    let old = match bot {
        Some(id) => Some(api.get(&format!("bots/get?id={id}"))?),
        None => find_by_title(&api, title, program.kind())?,
    };
    let is_unchanged = old.as_ref().is_some_and(|old: &Bot| old.code == code);
    if let Some(module) =
        program.program().filter(|_| program.kind() == BotKind::Wasm && !is_unchanged)
    {
        api.upload::<UploadedModule>("bots/module", module)?;
    }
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

/// The user's one bot of this kind with this title, in any letter case.
fn find_by_title(api: &ApiClient, title: &str, kind: BotKind) -> anyhow::Result<Option<Bot>> {
    let wanted = title.to_lowercase();
    let mut found = Vec::new();
    for page in 1.. {
        let bots: Listing<Bot> = api.get(&format!("bots/list?page={page}"))?;
        if bots.items.is_empty() {
            break;
        }
        found.extend(
            bots.items
                .into_iter()
                .filter(|bot| bot.kind == kind && bot.title.to_lowercase() == wanted),
        );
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
