//! Fixed text in the reader's language. leptos_i18n's own `t!` makes a new type of view at each
//! use, and every type of view adds its own code to the page bundle. These all share one.

use super::prelude::I18n;

macro_rules! t {
    ($i18n:ident, $($key:ident).+) => {
        $crate::ui::phrase::phrase($i18n, |i18n| $crate::i18n::t_string!(i18n, $($key).+))
    };
}

pub(super) use t;

pub fn phrase(
    i18n: I18n,
    words: fn(I18n) -> &'static str,
) -> impl Fn() -> &'static str + Copy + Send + Sync + 'static {
    move || words(i18n)
}
