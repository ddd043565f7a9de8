//! Words for the errors and sizes that travel as data. The page, the server and the command line share
//! them.

mod errors;
mod mistakes;
mod problems;
mod records;
mod sizes;
mod values;

pub use errors::error;
pub use problems::{frame, problem};
pub use records::record_error;
pub use sizes::size;

#[cfg(test)]
mod tests {
    use leptos_i18n::Locale as _;

    use crate::i18n::Locale;

    #[test]
    fn an_account_can_choose_each_language_of_the_site() {
        let codes: Vec<_> = Locale::get_all().iter().map(|locale| locale.as_str()).collect();
        assert_eq!(codes, kob_protocol::LANGUAGES);
    }
}
