//! The page bundle is split, so that a visitor downloads only the pages that they open. The routes
//! use the stand-ins here, which fetch a page's part and then show it.

use futures::FutureExt;
use kob_protocol::ErrorCode;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::{
    browser::Task,
    components::{Failed, Loading},
    pages,
    prelude::*,
};

type Page = fn() -> AnyView;

macro_rules! parts {
    ($($part:ident: $($page:ident),+;)+) => {
        $(
            #[wasm_split($part, fallible)]
            fn $part(name: &str) -> Result<Option<Page>, SplitLoaderError> {
                Ok(match name {
                    $(stringify!($page) => Some(|| pages::$page().into_any()),)+
                    _ => None,
                })
            }
            $(
                #[expect(non_snake_case, reason = "it stands in for a component")]
                pub fn $page() -> AnyView {
                    show(stringify!($page))
                }
            )+
        )+

        async fn fetch(name: &str) -> Option<Page> {
            match name {
                $($(stringify!($page))|+ => $part(name).await.ok()?,)+
                _ => None,
            }
        }
    };
}

// Code that several parts use becomes a file for each such group of parts, so keep them few:
// eight parts make the sign-in page 65 requests, where six make it about 30.
parts! {
    play: PlayPage, TwoPlayersPage, HouseGamePage, ChallengePage, GamePage, OpenRecordPage, EmbedPage,
        GamesPage, ProfilePage, BotsPage, BotPage;
    sign_in: LoginPage, RegisterPage;
    rankings: PlayerRankingsPage, BotRankingsPage;
    docs: DocsPage;
    forms: SettingsPage, AdminPage, FirstPasswordPage,
        TournamentsPage, TournamentPage, NewTournamentPage, MatchPage, ShowPage, CorridorPage,
        ClassesPage, ClassPage, AssignmentPage, NewAssignmentPage;
    workshop: WorkshopPage, ClassWorkPage;
}

/// Hydration cannot wait, so this comes first. False if the part could not be fetched.
pub async fn fetch_the_part_on_show() -> bool {
    let page = document().query_selector("[data-page]").ok().flatten();
    match page.and_then(|page| page.get_attribute("data-page")) {
        Some(name) => fetch(&name).await.is_some(),
        None => true,
    }
}

fn show(name: &'static str) -> AnyView {
    let fetched = RwSignal::new(fetch(name).now_or_never());
    if fetched.get_untracked().is_none() {
        Task::new().start(async move { fetched.set(Some(fetch(name).await)) });
    }
    let content = move || match fetched.get() {
        Some(Some(page)) => page(),
        // After an upgrade the server no longer has this page's parts, and a reload mends that.
        Some(None) => view! { <Failed code=ErrorCode::Offline /> }.into_any(),
        None => view! { <Loading /> }.into_any(),
    };
    view! { <div data-page=name>{content}</div> }.into_any()
}
