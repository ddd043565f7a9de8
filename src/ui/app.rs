use leptos::html;
use leptos_meta::provide_meta_context;
use leptos_router::{
    NavigateOptions,
    SsrMode::Async,
    components::{FlatRoutes, Route, Router},
    hooks::{use_location, use_navigate},
    path,
};

use super::{
    announcer::Announcer,
    components::{Navbar, TitleAlert, link_leading_back},
    live::{Attention, Live},
    pages::{NotFoundPage, embedded_game},
    parts::*,
    preferences::provide_language,
    prelude::*,
};
use crate::i18n::I18nContextProvider;

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    provide_language();
    Viewer::provide();
    Live::provide();
    TitleAlert::provide();
    // Tells styles and tests that the page's buttons now work.
    Effect::new(|| {
        if let Some(html) = document().document_element() {
            _ = html.set_attribute("data-hydrated", "");
        }
    });

    view! {
        <I18nContextProvider>
            <Router>
                <Announcer><Layout /></Announcer>
            </Router>
        </I18nContextProvider>
    }
}

/// Every route is rendered whole before it is sent, so that it can still set its status.
#[component]
fn Layout() -> impl IntoView {
    let i18n = use_i18n();
    let path = use_location().pathname;
    let main = NodeRef::<html::Main>::new();
    let is_framed = embedded_game(&path.read_untracked()).is_some();
    ask_for_a_first_password();
    // After a link in the navigation bar is followed, the focus moves to the new page.
    let leave_the_bar = move || {
        let Some(focused) = document().active_element() else { return };
        if let Ok(Some(_)) = focused.closest(".site-nav")
            && let Some(main) = main.get_untracked()
        {
            _ = main.focus();
        }
    };
    Effect::watch(move || path.track(), move |(), _, _| leave_the_bar(), false);
    view! {
        {(!is_framed).then(|| view! {
            <a class="skip" href="#page" target="_self">{t!(i18n, site.skip)}</a>
            <Navbar />
        })}
        <main id="page" class=if is_framed { "framed" } else { "container-xl" } tabindex="-1" node_ref=main>
            {(!is_framed).then(Attention)}
            <FlatRoutes fallback=NotFoundPage>
                <Route path=path!("/play") view=PlayPage ssr=Async />
                <Route path=path!("/play/local") view=TwoPlayersPage ssr=Async />
                <Route path=path!("/play/house/:name") view=HouseGamePage ssr=Async />
                <Route path=path!("/challenge/:id") view=ChallengePage ssr=Async />
                <Route path=path!("/games") view=GamesPage ssr=Async />
                <Route path=path!("/games/open") view=OpenRecordPage ssr=Async />
                <Route path=path!("/games/:id") view=GamePage ssr=Async />
                <Route path=path!("/embed/games/:id") view=EmbedPage ssr=Async />
                <Route path=path!("/rankings") view=PlayerRankingsPage ssr=Async />
                <Route path=path!("/rankings/bots") view=BotRankingsPage ssr=Async />
                <Route path=path!("/players/:id") view=ProfilePage ssr=Async />
                <Route path=path!("/settings") view=SettingsPage ssr=Async />
                <Route path=path!("/password") view=FirstPasswordPage ssr=Async />
                <Route path=path!("/classes") view=ClassesPage ssr=Async />
                <Route path=path!("/classes/:id") view=ClassPage ssr=Async />
                <Route path=path!("/classes/:id/work") view=ClassWorkPage ssr=Async />
                <Route path=path!("/assignments/new") view=NewAssignmentPage ssr=Async />
                <Route path=path!("/assignments/:id") view=AssignmentPage ssr=Async />
                <Route path=path!("/submissions/:id") view=ClassWorkPage ssr=Async />
                <Route path=path!("/admin") view=AdminPage ssr=Async />
                <Route path=path!("/tournaments") view=TournamentsPage ssr=Async />
                <Route path=path!("/tournaments/new") view=NewTournamentPage ssr=Async />
                <Route path=path!("/tournaments/:id") view=TournamentPage ssr=Async />
                <Route path=path!("/tournaments/:id/match/:first/:second") view=MatchPage ssr=Async />
                <Route path=path!("/tournaments/:id/show") view=ShowPage ssr=Async />
                <Route path=path!("/screen") view=CorridorPage ssr=Async />
                <Route path=path!("/bots") view=BotsPage ssr=Async />
                <Route path=path!("/bots/:id") view=BotPage ssr=Async />
                <Route path=path!("/bots/:id/edit") view=WorkshopPage ssr=Async />
                <Route path=path!("/login") view=LoginPage ssr=Async />
                <Route path=path!("/register") view=RegisterPage ssr=Async />
                <Route path=path!("/docs") view=DocsPage ssr=Async />
                <Route path=path!("/docs/:page") view=DocsPage ssr=Async />
            </FlatRoutes>
        </main>
    }
}

/// Someone whose password is on a printed slip must replace it before they see any other page.
fn ask_for_a_first_password() {
    const PAGE: &str = "/password";
    let viewer = Viewer::get();
    let location = use_location();
    let navigate = use_navigate();
    Effect::new(move || {
        let path = location.pathname.get();
        let must_choose = viewer.user.read().as_ref().is_some_and(|user| user.must_choose_password);
        // The sign-in page is about to lead to where they were going.
        if must_choose && path != PAGE && path != "/login" {
            let next = path + location.query.read_untracked().to_query_string().as_str();
            navigate(
                &link_leading_back(PAGE, &next),
                NavigateOptions { replace: true, ..Default::default() },
            );
        }
    });
}
