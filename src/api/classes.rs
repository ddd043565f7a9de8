use kob_protocol::{
    ApiError, Class, ClassId, ClassRanking, Member, RosterPreview, Slips, Tournament, UserId,
};
use leptos::{server, server_fn::codec::GetUrl};
#[cfg(feature = "ssr")]
use {crate::http, kob_protocol::RosterColumns};

#[server(endpoint = "classes/create")]
pub async fn create_class(name: String) -> Result<Class, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.create(&actor, &name).await?)
}

#[server(endpoint = "classes/list", input = GetUrl)]
pub async fn list_classes() -> Result<Vec<Class>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.list(&actor).await?)
}

#[server(endpoint = "classes/get", input = GetUrl)]
pub async fn get_class(id: ClassId, key: Option<String>) -> Result<Class, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.get(&actor, id, key.as_deref()).await?)
}

#[server(endpoint = "classes/members", input = GetUrl)]
pub async fn list_members(id: ClassId) -> Result<Vec<Member>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.members(&actor, id).await?)
}

#[server(endpoint = "classes/preview")]
pub async fn preview_roster(
    id: ClassId,
    roster: String,
    username_column: Option<usize>,
    name_column: Option<usize>,
    second_name_column: Option<usize>,
    #[server(default)] skip_first: bool,
) -> Result<RosterPreview, ApiError> {
    let (app, actor) = http::caller()?;
    let chosen = RosterColumns {
        username: username_column,
        name: name_column,
        second_name: second_name_column,
        skip_first,
    };
    Ok(app.classes.preview(&actor, id, &roster, chosen).await?)
}

#[server(endpoint = "classes/import")]
pub async fn import_roster(
    id: ClassId,
    roster: String,
    username_column: Option<usize>,
    name_column: Option<usize>,
    second_name_column: Option<usize>,
    #[server(default)] skip_first: bool,
) -> Result<Slips, ApiError> {
    let (app, actor) = http::caller()?;
    let chosen = RosterColumns {
        username: username_column,
        name: name_column,
        second_name: second_name_column,
        skip_first,
    };
    Ok(app.classes.import(&actor, id, &roster, chosen).await?)
}

#[server(endpoint = "classes/join")]
pub async fn join_class(
    id: ClassId,
    key: Option<String>,
    #[server(default)] real_name: String,
) -> Result<Class, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.join(&actor, id, key.as_deref(), &real_name).await?)
}

#[server(endpoint = "classes/leave")]
pub async fn leave_class(id: ClassId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.leave(&actor, id).await?)
}

#[server(endpoint = "classes/add_assistant")]
pub async fn add_assistant(id: ClassId, username: String) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.add_assistant(&actor, id, &username).await?)
}

#[server(endpoint = "classes/remove")]
pub async fn remove_member(id: ClassId, user: UserId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.remove(&actor, id, user).await?)
}

#[server(endpoint = "classes/reset_passwords")]
pub async fn reset_passwords(id: ClassId, user: Option<UserId>) -> Result<Slips, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.reset_passwords(&actor, id, user).await?)
}

#[server(endpoint = "classes/archive")]
pub async fn archive_class(id: ClassId, archived: bool) -> Result<Class, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.set_archived(&actor, id, archived).await?)
}

#[server(endpoint = "classes/delete")]
pub async fn delete_class(id: ClassId) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.delete(&actor, id).await?)
}

#[server(endpoint = "classes/rename")]
pub async fn rename_class(id: ClassId, name: String) -> Result<Class, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.rename(&actor, id, &name).await?)
}

#[server(endpoint = "classes/renew_link")]
pub async fn renew_link(id: ClassId) -> Result<Class, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.renew_link(&actor, id).await?)
}

#[server(endpoint = "classes/hand_over")]
pub async fn hand_over_class(id: ClassId, username: String) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.hand_over(&actor, id, &username).await?)
}

#[server(endpoint = "classes/ranking", input = GetUrl)]
pub async fn get_class_ranking(id: ClassId) -> Result<ClassRanking, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.ranking(&actor, id).await?)
}

#[server(endpoint = "classes/tournaments", input = GetUrl)]
pub async fn list_class_tournaments(id: ClassId) -> Result<Vec<Tournament>, ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.tournaments(&actor, id).await?)
}

#[server(endpoint = "classes/set_name")]
pub async fn set_real_name(id: ClassId, user: UserId, real_name: String) -> Result<(), ApiError> {
    let (app, actor) = http::caller()?;
    Ok(app.classes.set_name(&actor, id, user, &real_name).await?)
}
