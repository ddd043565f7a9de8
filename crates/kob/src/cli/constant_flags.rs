//! `--set NAME=VALUE`, for the commands that run a bot with other constants than its file has.

use anyhow::{Context, ensure};

use super::any_bot::LoadedBot;

#[derive(clap::Args)]
pub struct ConstantFlags {
    /// Give a top-level constant of the first bot another value. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
}

impl ConstantFlags {
    pub fn apply(&self, bot: LoadedBot) -> anyhow::Result<LoadedBot> {
        if self.set.is_empty() {
            return Ok(bot);
        }
        let mut values = Vec::<(&str, String)>::new();
        for (name, value) in &self.set {
            ensure!(values.iter().all(|(earlier, _)| earlier != name), "--set gives {name} twice");
            let number = bot.constant(name)?;
            ensure!(
                number.is_none() || !value.contains(".."),
                "--set {name}={value} is a range, which only kob tune takes"
            );
            ensure!(
                number.is_none() || !value.chars().all(char::is_alphabetic),
                "--set {name}={value}: {name} takes a number"
            );
            // In Rhai 1 / 2 is 0, so a constant that has a point must keep it.
            let has_a_point = matches!(number, Some((_, false)));
            let point = if has_a_point && value.parse::<i64>().is_ok() { ".0" } else { "" };
            values.push((name, format!("{value}{point}")));
        }
        let values = values.iter().map(|(name, value)| (*name, value.as_str()));
        let mut changed = bot.with_constants(values).context("with --set")?;
        // A bot is often tried against itself as it was, and results must tell the two apart.
        changed.label.extend(self.set.iter().map(|(name, value)| format!(" {name}={value}")));
        Ok(changed)
    }
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
