use kob_protocol::{Phase, Tournament};

use crate::{
    api::tournaments::{delete_tournament, start_tournament},
    ui::{
        browser::use_go_to,
        components::{Confirm, CopyLink, Requests},
        prelude::*,
    },
};

#[component]
pub fn OrganiserPanel(
    tournament: Tournament,
    phase: Memo<Phase>,
    on_change: Callback<()>,
) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let Tournament { id, key, collects_code, class, .. } = tournament;
    let path = format!("/tournaments/{id}?key={}", key.unwrap_or_default());
    let is_open = move || phase.get() == Phase::Open;
    let deletes_games = RwSignal::new(false);
    view! {
        <section class="panel organiser">
            <h2>{t!(i18n, tournament.for_the_organiser)}</h2>
            <div hidden=move || !is_open()>
                <p class="mb-2">{move || if class.is_some() { t_string!(i18n, class.tournament_about) } else { t_string!(i18n, tournament.share_link) }}</p>
                <CopyLink path />
            </div>
            <div class="actions">
                <Show when=is_open>
                    <Confirm
                        label=Signal::derive(t!(i18n, tournament.start_now))
                        question=Signal::derive(move || t_string!(i18n, tournament.start_question).to_owned())
                        on_confirm=move || requests.send(start_tournament(id), move |()| on_change.run(()))
                        is_destructive=false
                    />
                </Show>
                <Show when=move || collects_code && !is_open()>
                    <a class="btn btn-light" href=format!("/api/tournaments/code?id={id}") download="">{t!(i18n, tournament.download_code)}</a>
                </Show>
                <Confirm
                    label=Signal::derive(t!(i18n, bots.delete))
                    question=Signal::derive(move || t_string!(i18n, tournament.delete_question).to_owned())
                    on_confirm=move || requests.send(delete_tournament(id, deletes_games.get()), move |()| go_to("/tournaments"))
                >
                    <label class="fw-normal">
                        <input type="checkbox" class="form-check-input" on:change=move |event| deletes_games.set(event_target_checked(&event)) />
                        " "{t!(i18n, tournament.delete_games)}
                    </label>
                </Confirm>
            </div>
            {requests.note()}
        </section>
    }
}
