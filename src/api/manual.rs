use kob_protocol::{ApiEntry, ApiError, Article, Lesson, ManualPage};
use leptos::{server, server_fn::codec::GetUrl};

#[server(endpoint = "docs/reference", input = GetUrl)]
pub async fn reference(#[server(default)] language: String) -> Result<Vec<ApiEntry>, ApiError> {
    Ok(kob_engine::reference::describe(&language))
}

#[server(endpoint = "docs/pages", input = GetUrl)]
pub async fn manual_pages(#[server(default)] language: String) -> Result<Vec<Article>, ApiError> {
    Ok(crate::manual::pages(&language))
}

#[server(endpoint = "docs/page", input = GetUrl)]
pub async fn get_manual_page(
    name: String,
    #[server(default)] language: String,
) -> Result<ManualPage, ApiError> {
    Ok(crate::manual::page(&name, &language).ok_or(kob_protocol::ErrorCode::NotFound)?)
}

#[server(endpoint = "docs/lessons", input = GetUrl)]
pub async fn list_lessons(#[server(default)] language: String) -> Result<Vec<Lesson>, ApiError> {
    Ok(crate::manual::lessons(&language))
}
