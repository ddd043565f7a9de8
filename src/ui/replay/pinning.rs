//! Pinning a blunder from a replay, as a test of the bot that made it.

use kob_protocol::{ErrorCode, FieldedBot, WorkerBot};
use kob_rules::{Blunder, Record, RecordedGame, TurnRequest};

use crate::{
    api::{
        Reply,
        workshop::{create_pin, get_version},
    },
    ui::workers::Workers,
};

/// A test holds the bot's memory, which no record does. So the version that played is run up to that turn.
pub async fn pin_blunder(
    workers: Workers,
    bot: FieldedBot,
    record: Record,
    blunder: Blunder,
    name: String,
) -> Reply<()> {
    let code = WorkerBot::Code(get_version(bot.id, bot.version).await?.code.into());
    let before = record.rewound(blunder.turn - 1);
    let mut game = RecordedGame::new(&before, blunder.seat);
    while game.has_moves()
        && let Some(request) = game.request()
    {
        game.advance(workers.play(code.clone(), request).await?.report.memory);
    }
    let TurnRequest { line, seed, memory, .. } = game.request().ok_or(ErrorCode::BadPosition)?;
    create_pin(bot.id, name, line.to_string(), seed, memory.0, blunder.better_digits()).await?;
    Ok(())
}
