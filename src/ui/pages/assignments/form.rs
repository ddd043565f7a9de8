//! Setting an assignment, and changing it.

use kob_protocol::{AssignmentView, BotKind, ClassId, ClassRole, ErrorCode, House};
use leptos::ev::SubmitEvent;
use leptos_router::hooks::use_query_map;

use super::Shown;
use crate::{
    api::{
        assignments::{create_assignment, delete_assignment, update_assignment},
        bots::playable_bots,
        classes::get_class,
    },
    ui::{
        browser::{on_window, use_go_to},
        components::{
            AllowedBotsField, Checkbox, Confirm, DeadlineField, HouseChoices, Polled, Requests,
            SubmitButton, Submitted, loaded, textarea_html, with_offset,
        },
        prelude::*,
    },
};

const KEEP_THE_BOT: &str = "keep";

#[component]
pub fn NewAssignmentPage() -> impl IntoView {
    let query = use_query_map();
    let asked =
        Memo::new(move |_| query.read().get_str("class").and_then(|id| id.parse::<ClassId>().ok()));
    let class = Resource::new(
        move || asked.get(),
        |id| async move {
            let class = get_class(id.ok_or(ErrorCode::NotFound)?, None).await?;
            if class.role.is_some_and(ClassRole::is_staff) {
                Ok(class.id)
            } else {
                Err(ErrorCode::NotYourClass.into())
            }
        },
    );
    loaded(class, |class| view! { <NewAssignment class /> })
}

#[component]
fn NewAssignment(class: ClassId) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let create = move |event: SubmitEvent| {
        let form = Submitted::of(&event);
        let created = create_assignment(
            class,
            form.text("name"),
            with_offset(&form.text("deadline")),
            form.house_bots(),
            form.text("bot").parse().ok(),
            form.text("games").parse().unwrap_or_default(),
            form.text("pass_mark").parse().unwrap_or(-1),
            form.text("brief"),
            form.text("starter"),
            form.is_ticked("admits_late"),
            Some(form.allowed_bots()),
        );
        requests.send(created, move |made| go_to(&format!("/assignments/{}?tab=brief", made.id)));
    };
    view! {
        <Title text=t!(i18n, assignment.create) />
        <form class="panel" on:submit=create>
            <h1>{t!(i18n, assignment.create)}</h1>
            <Fields />
            <div class="field-row"><DeadlineField label=t!(i18n, assignment.deadline) days_ahead=7 /></div>
            <Checkbox name="admits_late" label=t!(i18n, assignment.admit_late) />
            <p class="prompt">{t!(i18n, assignment.marking_about)}</p>
            {requests.note()}
            <SubmitButton label=t!(i18n, assignment.set) requests />
        </form>
    }
}

#[component]
pub fn EditAssignment(shown: Shown) -> impl IntoView {
    let i18n = use_i18n();
    let go_to = use_go_to();
    let requests = Requests::new();
    let id = shown.id;
    let old = shown.view.get_untracked();
    let class = old.in_class.id;
    let revision = old.assignment.revision;
    let may_delete = old.in_class.role == Some(ClassRole::Teacher);
    let save = move |event: SubmitEvent| {
        let form = Submitted::of(&event);
        let saved = update_assignment(
            id,
            form.text("name"),
            form.house_bots(),
            form.text("bot").parse().ok(),
            form.text("bot") != KEEP_THE_BOT,
            Some(revision),
            form.text("games").parse().unwrap_or_default(),
            form.text("pass_mark").parse().unwrap_or(-1),
            form.text("brief"),
            form.text("starter"),
            Some(form.allowed_bots()),
        );
        requests.send(saved, move |_| {
            shown.polled.refresh.run(());
            go_to(&format!("/assignments/{id}?tab=brief"));
        });
    };
    view! {
        <form class="panel" on:submit=save>
            <Fields old />
            <p class="prompt">{t!(i18n, assignment.edit_about)}</p>
            {requests.note()}
            <SubmitButton label=t!(i18n, bots.save) requests />
        </form>
        {may_delete.then(|| view! {
            <Confirm
                label=t!(i18n, assignment.delete)
                question=move || t_string!(i18n, assignment.delete_question).to_owned()
                on_confirm=move |()| requests.send(delete_assignment(id), move |()| go_to(&format!("/classes/{class}?tab=assignments")))
            />
        })}
    }
}

#[component]
fn Fields(#[prop(optional)] old: Option<AssignmentView>) -> impl IntoView {
    let i18n = use_i18n();
    let bots = Polled::new(None, 30_000, playable_bots);
    let is_edited = StoredValue::new(false);
    on_window("beforeunload", move |event| {
        if is_edited.get_value() {
            event.prevent_default();
        }
    });
    let terms = old.as_ref().map(|old| &old.assignment);
    let name = terms.map(|terms| terms.name.clone());
    let house = terms.map_or(vec![House::Flood], |terms| terms.house.clone());
    let has_hidden_bot = terms.is_some_and(|terms| terms.has_hidden_bot);
    let games = terms.map_or(20, |terms| terms.games);
    let pass_mark = terms.map_or(50, |terms| terms.pass_mark);
    let allows = terms.map(|terms| terms.allows).unwrap_or_default();
    let hideable_bots =
        move || bots.value.get().into_iter().flatten().filter(|bot| bot.kind != BotKind::Remote);
    let (brief, starter) = old.map(|old| (old.brief, old.starter)).unwrap_or_default();
    view! {
        <div on:input=move |_| is_edited.set_value(true)>
            <label>{t!(i18n, tournament.name)}<input class="form-control" name="name" required maxlength="100" value=name /></label>
            <label>{t!(i18n, assignment.brief_label)}<textarea class="form-control" name="brief" rows="5" inner_html=textarea_html(&brief) /></label>
            <label>{t!(i18n, assignment.starter_label)}<textarea class="form-control monospace" name="starter" rows="3" spellcheck="false" inner_html=textarea_html(&starter) /></label>
            <fieldset><legend>{t!(i18n, assignment.opponents)}</legend><HouseChoices ticked=house /></fieldset>
            <div class="field-row">
                <label>
                    {t!(i18n, assignment.hidden_bot_label)}
                    <select class="form-select" name="bot">
                        {has_hidden_bot.then(|| view! { <option value=KEEP_THE_BOT>{t!(i18n, assignment.keep_bot)}</option> })}
                        <option value="">"—"</option>
                        <For each=hideable_bots key=|bot| bot.id let(bot)><option value=bot.id.0>{bot.title}</option></For>
                    </select>
                </label>
                <label>{t!(i18n, assignment.games)}<input class="form-control" type="number" name="games" min="1" max="100" required value=games /></label>
                <label>{t!(i18n, assignment.pass_mark)}<input class="form-control" type="number" name="pass_mark" min="0" max="100" required value=pass_mark /></label>
                <AllowedBotsField chosen=allows />
            </div>
        </div>
    }
}
