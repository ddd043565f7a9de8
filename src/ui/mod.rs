use leptos::prelude::*;
#[component] pub fn App() -> impl IntoView { "x" }
pub fn shell(_: fn(&str)->String, _: bool) -> impl IntoView { "x" }
