use kob_protocol::House;
use kob_rules::WallCount;

use super::selects::WallSelect;
use crate::ui::{
    components::house_description, lessons::NEXT_LESSON, local::DemoGames, prelude::*,
    steering::SteeringHint,
};

#[component]
pub fn GuestLobby() -> impl IntoView {
    let i18n = use_i18n();
    let walls = RwSignal::new(WallCount::STANDARD);
    let house_bots = House::ALL.map(|house| view! {
        <a class="house-bot" href=move || format!("/play/house/{}?walls={}", house.name(), walls.get().get())>
            <strong>{house.name()}</strong>
            <span>{move || house_description(i18n, house)}</span>
        </a>
    });
    view! {
        <header class="hero">
            <div class="pitch">
                <h1>{t!(i18n, site.headline)}</h1>
                <p>{t!(i18n, site.tagline)}</p>
            </div>
            <DemoGames />
            <div class="actions">
                <a class="btn btn-primary btn-lg" href="/play/house/flood">{t!(i18n, play.play_now)}</a>
                <a class="btn btn-light btn-lg" href=NEXT_LESSON>{t!(i18n, lesson.begin)}</a>
            </div>
        </header>
        <div class="lobby two">
            <section class="panel">
                <h2>{t!(i18n, play.against_house)}</h2>
                {house_bots}
                <WallSelect walls />
            </section>
            <div>
                <section class="panel">
                    <h2>{t!(i18n, play.two_players)}</h2>
                    <p><SteeringHint for_two=true /></p>
                    <a class="btn btn-light" href=move || format!("/play/local?walls={}", walls.get().get())>{t!(i18n, play.play_together)}</a>
                </section>
                <section class="panel">
                    <h2>{t!(i18n, play.with_account)}</h2>
                    <p>{t!(i18n, play.with_account_about)}</p>
                    <a class="btn btn-light" href="/register?next=/bots/new/edit">{t!(i18n, play.write_a_bot)}</a>
                </section>
            </div>
        </div>
    }
}
