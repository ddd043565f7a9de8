//! What is shown of a bot that is not in Rhai, and the choice of which kinds may take part.

use kob_protocol::{
    AllowedBots, ApiError, BotId, BotKind, ErrorCode, MODULE_BYTES, ModuleRef, UploadedModule,
};
use web_sys::{File, HtmlInputElement};

use super::{DownloadLink, Requests, Submitted};
use crate::{
    api::{Reply, bots::create_bot},
    ui::{browser::upload, prelude::*},
    wording,
};

const ALLOWED_BOTS: [(AllowedBots, &str); 3] =
    [(AllowedBots::Rhai, "rhai"), (AllowedBots::Budgeted, "budgeted"), (AllowedBots::Any, "any")];

/// Rhai is the usual kind, and has no label. `online` is given where it is known.
#[component]
pub fn KindBadge(kind: BotKind, #[prop(optional)] online: Option<bool>) -> impl IntoView {
    let i18n = use_i18n();
    let online = online.filter(|_| kind == BotKind::Remote);
    let label = move || match (kind, online) {
        (BotKind::Wasm, _) => "wasm".to_owned(),
        (_, None) => t_string!(i18n, bots.remote).to_owned(),
        (_, Some(true)) => {
            format!("{} · {}", t_string!(i18n, bots.remote), t_string!(i18n, bots.online))
        }
        (_, Some(false)) => {
            format!("{} · {}", t_string!(i18n, bots.remote), t_string!(i18n, bots.offline))
        }
    };
    let class = if online == Some(true) {
        "badge kind text-bg-success"
    } else {
        "badge kind text-bg-light"
    };
    (kind != BotKind::Rhai).then(|| view! { <span class=class>{label}</span> })
}

/// For an option of a select, which can hold no badge.
pub fn title_with_kind(i18n: I18n, title: &str, kind: BotKind) -> String {
    match kind {
        BotKind::Rhai => title.to_owned(),
        BotKind::Wasm => format!("{title} (wasm)"),
        BotKind::Remote => format!("{title} ({})", untrack(|| t_string!(i18n, bots.remote))),
    }
}

/// It stands where Rhai code would be.
#[component]
pub fn ModuleFacts(module: ModuleRef) -> impl IntoView {
    let i18n = use_i18n();
    let path = format!("/api/bots/module?code={module}");
    let facts = move || {
        t_string!(
            i18n,
            bots.module_facts,
            size = wording::size(module.bytes as u64),
            hash = module.short_hash()
        )
    };
    view! {
        <div class="module-facts">
            <p>{facts}</p>
            <DownloadLink path label=t!(i18n, workshop.download) class="btn btn-light btn-sm" />
        </div>
    }
}

/// With `own_title`, it also says how to put the bot online.
#[component]
pub fn RemoteFacts(own_title: Option<String>) -> impl IntoView {
    let i18n = use_i18n();
    let command = own_title.map(|title| {
        let quoted = title.replace('\'', r"'\''");
        view! {
            <p class="mb-1">{t!(i18n, bots.remote_command)}</p>
            <pre class="code" tabindex="0">{format!("kob connect 'exec:COMMAND' --title '{quoted}'")}</pre>
        }
    });
    view! {
        <div class="remote-facts">
            <p>{t!(i18n, bots.remote_about)}" "<a href="/docs/languages">{t!(i18n, bots.other_languages)}</a></p>
            {command}
        </div>
    }
}

/// A button that asks for a `.wasm` file. Its caller sends that through `requests`.
#[component]
pub fn ModulePicker(
    #[prop(into)] label: Signal<&'static str>,
    class: &'static str,
    requests: Requests,
    on_file: impl Fn(File) + Send + 'static,
) -> impl IntoView {
    let pick = move |event| {
        if let Some(file) = take_chosen_file(&event) {
            on_file(file);
        }
    };
    let can_send = requests.can_send();
    view! {
        <label class=format!("{class} upload") aria-busy=move || requests.is_pending.get().then_some("true")>
            {label}
            <input type="file" class="visually-hidden" accept=".wasm" disabled=move || !can_send() on:change=pick />
        </label>
    }
}

pub fn take_chosen_file(event: &web_sys::Event) -> Option<File> {
    let input = event_target::<HtmlInputElement>(event);
    let file = input.files()?.get(0)?;
    // Or choosing the same file again, once it has changed, would do nothing.
    input.set_value("");
    Some(file)
}

/// Gives the code with which a bot can be saved.
pub async fn upload_module(file: File) -> Reply<String> {
    if file.size() > MODULE_BYTES as f64 {
        return Err(ErrorCode::ModuleTooLarge.into());
    }
    let reply = upload("/api/bots/module", &file).await.ok().and_then(|json| json.as_string());
    let json = reply.unwrap_or_default();
    if let Ok(refusal) = serde_json::from_str::<ApiError>(&json) {
        return Err(refusal);
    }
    Ok(serde_json::from_str::<UploadedModule>(&json).map_err(|_| ErrorCode::Offline)?.code)
}

/// The bot is named after the file. Sending the same module again, as after a lost reply, gives the same bot.
pub async fn create_module_bot(file: File) -> Reply<BotId> {
    let name = file.name();
    let stem = name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty());
    let title: String =
        stem.unwrap_or(&name).chars().take(*kob_protocol::TITLE_LENGTH.end()).collect();
    let code = upload_module(file).await?;
    let key = code.parse::<ModuleRef>().ok().map(|module| module.sha256);
    let bot = create_bot(title.clone(), String::new(), code.clone(), key).await?;
    if bot.code == code {
        return Ok(bot.id);
    }
    // The bot that this module once began has another by now.
    Ok(create_bot(title, String::new(), code, None).await?.id)
}

pub fn allowed_bots_name(i18n: I18n, allowed: AllowedBots) -> &'static str {
    match allowed {
        AllowedBots::Rhai => t_string!(i18n, bots.allows_rhai),
        AllowedBots::Budgeted => t_string!(i18n, bots.allows_budgeted),
        AllowedBots::Any => t_string!(i18n, bots.allows_any),
    }
}

#[component]
pub fn AllowedBotsField(#[prop(optional)] chosen: AllowedBots) -> impl IntoView {
    let i18n = use_i18n();
    let options = ALLOWED_BOTS.map(|(allowed, value)| view! {
        <option value=value selected={allowed == chosen}>{move || allowed_bots_name(i18n, allowed)}</option>
    });
    view! { <label>{t!(i18n, bots.allowed)}<select class="form-select" name="allows">{options}</select></label> }
}

impl Submitted {
    /// What is chosen in [`AllowedBotsField`].
    pub fn allowed_bots(&self) -> AllowedBots {
        let chosen = self.text("allows");
        ALLOWED_BOTS
            .into_iter()
            .find(|(_, value)| *value == chosen)
            .map(|(allowed, _)| allowed)
            .unwrap_or_default()
    }
}
