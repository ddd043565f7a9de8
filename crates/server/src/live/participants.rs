//! Who plays in a seat, read from the store at the moment that it is needed. So a game has the
//! nickname, the rating and the bot's version that are current when it starts.

use kob_engine::house_code;
use kob_protocol::{BotId, ErrorCode, Opponent, Player, UserId};
use kob_rules::Seat;
use kob_sandbox::Code;

use super::{
    Live,
    lobby::{GameSetup, Side},
};
use crate::{
    access::{Who, policy},
    bots::OpposingBot,
    common::{ServerResult, require},
};

pub struct Participant {
    pub player: Player,
    /// `None` for someone who steers by hand.
    pub code: Option<Code>,
}

impl Live {
    /// An error says why the seat cannot be played now.
    pub(super) async fn participant(
        &self,
        setup: &GameSetup,
        seat: Seat,
    ) -> ServerResult<Participant> {
        match setup.sides[seat] {
            Side::Person { who, bot } => self.person(who, bot).await,
            Side::Bot(opponent) => {
                let challenger = setup.sides[seat.other()].who().and_then(Who::user);
                self.opponent(opponent, challenger).await
            }
        }
    }

    /// The caller has checked, when they chose it, that the bot is theirs.
    pub(super) async fn person(&self, who: Who, bot: Option<BotId>) -> ServerResult<Participant> {
        let player = match who.user() {
            Some(id) => self.player(id, ErrorCode::Banned).await?,
            None => Player::default(),
        };
        let Some(id) = bot else { return Ok(Participant { player, code: None }) };
        let bot = self.store().bot(id).await?.ok_or(ErrorCode::BotGone)?;
        policy::run_bot_now(&bot)?;
        let player = Player { bot: Some(bot.fielded()), ..player };
        Ok(Participant { player, code: Some(Code::new(&bot.code)) })
    }

    pub(super) async fn opponent(
        &self,
        opponent: Opponent,
        challenger: Option<UserId>,
    ) -> ServerResult<Participant> {
        Ok(match opponent {
            Opponent::Bot(id) => {
                let bot = self.store().bot(id).await?.ok_or(ErrorCode::BotGone)?;
                let OpposingBot { owner, bot, code } =
                    self.config().bots.version_to_oppose(challenger, bot).await?;
                let player =
                    Player { bot: Some(bot), ..self.player(owner, ErrorCode::NotFound).await? };
                Participant { player, code: Some(code) }
            }
            Opponent::House(house) => Participant {
                player: Player::house(house),
                code: Some(Code::new(house_code(house))),
            },
        })
    }

    /// The code with which a game began. `None` if its bot has been deleted since.
    pub(super) async fn code_of(&self, player: &Player) -> ServerResult<Option<Code>> {
        if let Some(house) = player.house {
            return Ok(Some(Code::new(house_code(house))));
        }
        let Some(bot) = &player.bot else { return Ok(None) };
        let version = self.store().version(bot.id, bot.version).await?;
        Ok(version.map(|version| Code::new(&version.code)))
    }

    async fn player(&self, id: UserId, if_banned: ErrorCode) -> ServerResult<Player> {
        let account = self.store().account(id).await?.ok_or(ErrorCode::SignInRequired)?;
        require(!account.is_banned, if_banned)?;
        Ok(Player {
            user: Some(id),
            nickname: Some(account.user.nickname),
            rating: Some(account.user.rating),
            ..Player::default()
        })
    }
}
