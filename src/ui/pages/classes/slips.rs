//! Sign-in slips, to print and cut up.

use std::{cell::RefCell, collections::HashMap};

use kob_protocol::{ClassId, Slip, UserId};
use leptos::html;

use crate::ui::{browser::on_window, prelude::*};

/// By whoever made them, since someone else may sign in without a new page being loaded.
type SlipsKept = HashMap<(Option<UserId>, ClassId), ArcRwSignal<Vec<Slip>>>;

thread_local! {
    static KEPT: RefCell<SlipsKept> = RefCell::default();
}

/// They outlast the class's page, so that a stray click loses none, but are never written to storage.
pub fn slips_of(class: ClassId) -> RwSignal<Vec<Slip>> {
    if cfg!(feature = "ssr") {
        return RwSignal::default();
    }
    let key = (Viewer::get().id.get_untracked(), class);
    KEPT.with_borrow_mut(|kept| kept.entry(key).or_default().clone()).into()
}

#[component]
pub fn SlipSheet(slips: RwSignal<Vec<Slip>>) -> impl IntoView {
    let i18n = use_i18n();
    let sheet = NodeRef::<html::Section>::new();
    let is_printed = StoredValue::new(slips.read_untracked().is_empty());
    let show_the_new_ones = move || {
        is_printed.set_value(slips.read_untracked().is_empty());
        request_animation_frame(move || {
            _ = sheet.try_get_untracked().flatten().map(|sheet| sheet.scroll_into_view())
        });
    };
    Effect::watch(move || slips.track(), move |(), _, _| show_the_new_ones(), false);
    on_window("afterprint", move |_| is_printed.set_value(true));
    on_window("beforeunload", move |event| {
        if !is_printed.get_value() {
            event.prevent_default();
        }
    });
    let slip = move |Slip { username, real_name, password }| {
        view! {
            <li>
                <strong>{real_name}</strong>
                <span>{window().location().origin().unwrap_or_default()}"/login"</span>
                <span>{t!(i18n, site.username)}" "<code class="username">{username}</code></span>
                <span>{t!(i18n, site.password)}" "<code class="password">{password}</code></span>
            </li>
        }
    };
    view! {
        <section class="panel slips" hidden=move || slips.read().is_empty() node_ref=sheet>
            <div class="page-head">
                <h2>{t!(i18n, class.slips)}</h2>
                <button class="btn btn-primary" on:click=|_| _ = window().print()>{t!(i18n, class.print)}</button>
            </div>
            <p role="status">{t!(i18n, class.slips_about)}</p>
            <ul>{move || slips.get().into_iter().map(slip).collect_view()}</ul>
        </section>
    }
}
