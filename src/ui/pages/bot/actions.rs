use kob_protocol::{Bot, BotKind, Opponent};

use crate::{
    api::{bots::delete_bot, sharing::fork_bot, tournaments::tournaments_entered},
    ui::{
        browser::use_go_to,
        components::{Confirm, Polled, Requests},
        prelude::*,
    },
};

/// `readable` is the bot, if the viewer may read its code.
#[component]
pub fn Actions(
    id: Opponent,
    readable: Option<Box<Bot>>,
    is_mine: bool,
    may_play_against: bool,
) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let fork = readable.as_ref().filter(|bot| bot.kind != BotKind::Remote).map(|bot| bot.id).map(|id| {
        let fork = move |_| requests.send(fork_bot(id), move |copy| go_to(&format!("/bots/{}/edit", copy.id)));
        view! { <button class="btn btn-light" disabled=requests.is_pending on:click=fork>{t!(i18n, bots.fork)}</button> }
    });
    let delete = readable.filter(|_| is_mine).map(|bot| {
        let id = bot.id;
        let title = bot.title;
        let entered = Polled::new(None, 5000, move || tournaments_entered(id));
        let lost_entries = move || {
            let names: Vec<_> = entered.value.get()?.into_iter().map(|tournament| tournament.name).collect();
            (!names.is_empty()).then(|| view! { <p><strong>{t_string!(i18n, bots.delete_loses_entries, names = names.join(", "))}</strong></p> })
        };
        view! {
            <Confirm
                label=Signal::derive(t!(i18n, bots.delete))
                question=Signal::derive(move || t_string!(i18n, bots.delete_question, title = &title))
                on_confirm=move || requests.send(delete_bot(id), move |()| go_to("/bots"))
            >
                {lost_entries}
            </Confirm>
        }
    });
    view! {
        <div class="actions">
            {is_mine.then(|| view! { <a class="btn btn-primary" href=format!("/bots/{id}/edit")>{t!(i18n, bots.edit)}</a> })}
            {may_play_against.then(|| view! { <a class="btn btn-light" href=format!("/play?opponent={id}")>{t!(i18n, bots.play_against)}</a> })}
            <a class="btn btn-light" href=format!("/games?bot={id}")>{t!(i18n, bots.its_games)}</a>
            {fork}
            {delete}
        </div>
        {requests.note()}
    }
}
