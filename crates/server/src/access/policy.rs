//! Who may do what. The services ask here before they act. Who has a seat in a live game is checked
//! in `live`, which holds that state.
//!
//! A function that guards an operation gives the refusal as an error. One that only decides what a
//! reply shows gives a `bool`, or the reply without what must stay hidden.

use kob_protocol::{
    AllowedBots, Bot, BotKind, ClassRole, EntryState, ErrorCode, Failure, OwnEntry, Phase, Player,
    TokenScope, Tournament, User, UserId,
};
use kob_rules::PerSeat;
use kob_store::StoredClass;

use super::{Actor, Identity};
use crate::common::{ServerResult, require};

/// Who may read games and rankings, and watch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visibility {
    Public,
    UsersOnly,
}

// The site

pub fn signed_in(actor: &Actor) -> ServerResult<&User> {
    match &actor.identity {
        Identity::Session(user, _) | Identity::PersonalToken(user, _) => Ok(user),
        Identity::Banned => Err(ErrorCode::Banned.into()),
        Identity::Anonymous => Err(ErrorCode::SignInRequired.into()),
    }
}

/// Whatever is not about the user's own bots and games: their account, the tournaments that they
/// organise, and an admin's powers.
pub fn fully_signed_in(actor: &Actor) -> ServerResult<&User> {
    let is_limited = matches!(actor.identity, Identity::PersonalToken(_, TokenScope::Bots));
    require(!is_limited, ErrorCode::LimitedToken)?;
    signed_in(actor)
}

pub fn read_site(actor: &Actor, visibility: Visibility) -> ServerResult<()> {
    if visibility == Visibility::UsersOnly {
        signed_in(actor)?;
    }
    Ok(())
}

/// A guest who follows a challenge link sees their opponent's picture, even on a private site.
pub fn sees_avatars(actor: &Actor, visibility: Visibility) -> bool {
    actor.guest.is_some() || read_site(actor, visibility).is_ok()
}

/// A stolen personal token must not be able to make its own successors.
pub fn create_token(actor: &Actor) -> ServerResult<&User> {
    let user = fully_signed_in(actor)?;
    require(actor.session().is_some(), ErrorCode::NeedsSignIn)?;
    Ok(user)
}

// Admins

pub fn administer(actor: &Actor) -> ServerResult<&User> {
    let user = fully_signed_in(actor)?;
    require(user.admin, ErrorCode::NotAdmin)?;
    Ok(user)
}

/// Banning a user, or resetting their password. Only the host can do that to an admin.
pub fn lock_out(actor: &Actor, subject: &User) -> ServerResult<()> {
    administer(actor)?;
    require(!subject.admin, ErrorCode::IsAdmin)
}

// Bots

/// Reading or forking a bot's latest code. Sharing a bot does not share its past.
pub fn read_bot(actor: &Actor, bot: &Bot) -> ServerResult<()> {
    let user = signed_in(actor)?;
    require(is_readable_by(Some(user.id), bot), ErrorCode::NotYourBot)
}

fn is_readable_by(reader: Option<UserId>, bot: &Bot) -> bool {
    bot.shared || reader == Some(bot.owner)
}

/// Changing or fielding a bot, and reading its history and its pins.
pub fn manage_bot(actor: &Actor, bot: &Bot) -> ServerResult<()> {
    let user = signed_in(actor)?;
    require(bot.owner == user.id, ErrorCode::NotYourBot)
}

/// Whether the server may run a bot's latest version, for anyone.
pub fn run_bot(bot: &Bot) -> ServerResult<()> {
    require(!bot.paused, ErrorCode::BotPaused)?;
    require(bot.compile_error.is_none(), ErrorCode::BotDoesNotCompile)
}

/// The same, for games that start now.
pub fn run_bot_now(bot: &Bot) -> ServerResult<()> {
    run_bot(bot)?;
    require_reachable(bot)
}

fn require_reachable(bot: &Bot) -> ServerResult<()> {
    require(bot.kind != BotKind::Remote || bot.online, ErrorCode::BotOffline)
}

pub fn use_kind(kind: BotKind, allowed: AllowedBots) -> ServerResult<()> {
    let refusal = if allowed == AllowedBots::Rhai {
        ErrorCode::RhaiOnly
    } else {
        ErrorCode::RemoteNotAllowed
    };
    require(allowed.include(kind), refusal)
}

/// The version of a bot that someone may play against: the latest if they may read it or it is remote,
/// and otherwise the one on the ladder. `challenger` is `None` for a guest.
pub fn play_against(challenger: Option<UserId>, bot: &Bot) -> ServerResult<i32> {
    require(!bot.paused, ErrorCode::BotPaused)?;
    require_reachable(bot)?;
    if is_readable_by(challenger, bot) || bot.kind == BotKind::Remote {
        return Ok(bot.version);
    }
    Ok(bot.ladder_version.ok_or(ErrorCode::NotYourBot)?)
}

/// A failure can quote a bot's code, so only the bot's owner sees it.
pub fn sees_failures_of(viewer: Option<UserId>, owner: Option<UserId>) -> bool {
    viewer.is_some() && viewer == owner
}

/// A game's failures, without those that the viewer may not see.
pub fn visible_failures(
    viewer: Option<UserId>,
    players: PerSeat<&Player>,
    failures: &PerSeat<Option<Failure>>,
) -> PerSeat<Option<Failure>> {
    PerSeat::from_fn(|seat| {
        failures[seat].clone().filter(|_| sees_failures_of(viewer, players[seat].user))
    })
}

// Classes

pub fn create_class(actor: &Actor) -> ServerResult<&User> {
    let user = fully_signed_in(actor)?;
    require(user.teacher || user.admin, ErrorCode::NotATeacher)?;
    Ok(user)
}

/// An admin has no part in other people's classes, except to stand in for a teacher who has gone.
pub fn role_in(user: &User, class: &StoredClass) -> Option<ClassRole> {
    if user.admin && !class.has_teacher { Some(ClassRole::Teacher) } else { class.role }
}

/// Seeing its students and their progress, importing a roster, and resetting passwords.
pub fn staff_class(actor: &Actor, class: &StoredClass) -> ServerResult<()> {
    let role = role_in(fully_signed_in(actor)?, class);
    require(role.is_some_and(ClassRole::is_staff), ErrorCode::NotYourClass)
}

/// Choosing its staff, and archiving or deleting it.
pub fn lead_class(actor: &Actor, class: &StoredClass) -> ServerResult<()> {
    let role = role_in(fully_signed_in(actor)?, class);
    require(role == Some(ClassRole::Teacher), ErrorCode::NotYourClass)
}

/// Seeing its name, and joining it. That takes a place in it, an invitation or the key in its link.
pub fn approach_class(actor: &Actor, class: &StoredClass, key: Option<&str>) -> ServerResult<()> {
    let role = role_in(fully_signed_in(actor)?, class);
    require(role.is_some() || key == Some(&class.join_key), ErrorCode::NotInClass)
}

/// Reading its assignments, its ranking and its tournaments.
pub fn attend_class(actor: &Actor, class: &StoredClass) -> ServerResult<()> {
    let role = role_in(fully_signed_in(actor)?, class);
    require(role.is_some_and(ClassRole::has_joined), ErrorCode::NotInClass)
}

pub fn submit_to_class(actor: &Actor, class: &StoredClass) -> ServerResult<()> {
    require(
        role_in(fully_signed_in(actor)?, class) == Some(ClassRole::Student),
        ErrorCode::NotAStudent,
    )
}

/// Reading a student's class work, with its results and comments. `student` is `None` once deleted.
pub fn read_class_work(
    actor: &Actor,
    class: &StoredClass,
    student: Option<UserId>,
) -> ServerResult<()> {
    if student == Some(fully_signed_in(actor)?.id) {
        attend_class(actor, class)
    } else {
        staff_class(actor, class)
    }
}

/// A password opens all that its account may do. So a class cannot reset that of an account which it
/// made and which has since gained power anywhere.
pub fn reset_students_password(
    subject: &User,
    is_made_here: bool,
    is_staff_anywhere: bool,
) -> ServerResult<()> {
    let has_power = subject.admin || subject.teacher || is_staff_anywhere;
    require(is_made_here && !has_power, ErrorCode::NotMadeByClass)
}

// Tournaments

/// What ties someone to a tournament. A guest has none of these.
#[derive(Default)]
pub struct TournamentTies {
    pub is_co_organiser: bool,
    /// In the tournament's class, if it has one.
    pub class_role: Option<ClassRole>,
    pub entry: Option<OwnEntry>,
}

/// Choosing its co-organisers, and deleting it. A class's tournament belongs to its staff of today,
/// whoever made it.
pub fn owns_tournament(actor: &Actor, tournament: &Tournament, ties: &TournamentTies) -> bool {
    fully_signed_in(actor).is_ok_and(|user| match tournament.class {
        Some(_) => ties.class_role.is_some_and(ClassRole::is_staff),
        None => user.id == tournament.organiser,
    })
}

/// Running it, and seeing its key and its entrants' usernames.
pub fn organises(actor: &Actor, tournament: &Tournament, ties: &TournamentTies) -> bool {
    owns_tournament(actor, tournament, ties)
        || (ties.is_co_organiser && fully_signed_in(actor).is_ok())
}

/// A tournament, without its key unless the actor may see that.
pub fn visible_tournament(
    actor: &Actor,
    mut tournament: Tournament,
    ties: &TournamentTies,
) -> Tournament {
    if !organises(actor, &tournament, ties) {
        tournament.key = None;
    }
    tournament
}

/// A list looks up no ties, so it gives a key only to the maker of a tournament that is no class's.
pub fn listed_tournament(actor: &Actor, tournament: Tournament) -> Tournament {
    visible_tournament(actor, tournament, &TournamentTies::default())
}

/// Entering takes the key in the organiser's link. Whoever has ever entered needs it no more. A
/// class's tournament takes a place in that class instead.
pub fn enter_tournament(
    actor: &Actor,
    tournament: &Tournament,
    key: Option<&str>,
    ties: &TournamentTies,
) -> ServerResult<()> {
    if tournament.class.is_some() {
        return require(ties.class_role.is_some_and(ClassRole::has_joined), ErrorCode::NotInClass);
    }
    let has_key = key == tournament.key.as_deref();
    let is_organiser = actor.user_id() == Some(tournament.organiser) || ties.is_co_organiser;
    require(has_key || ties.entry.is_some() || is_organiser, ErrorCode::NotInvited)
}

/// Its page, its games and its show. A private one is open to those who may enter, until it starts.
pub fn read_tournament(
    actor: &Actor,
    tournament: &Tournament,
    key: Option<&str>,
    ties: &TournamentTies,
) -> ServerResult<()> {
    let may_enter =
        tournament.phase == Phase::Open && enter_tournament(actor, tournament, key, ties).is_ok();
    if !tournament.private || may_enter {
        return Ok(());
    }
    signed_in(actor)?;
    let state = ties.entry.as_ref().map(|entry| entry.state);
    require(
        state != Some(EntryState::Removed) || organises(actor, tournament, ties),
        ErrorCode::RemovedFromTournament,
    )?;
    let has_entered = state.is_some_and(|state| state != EntryState::Withdrawn);
    require(has_entered || organises(actor, tournament, ties), ErrorCode::ResultsPrivate)
}

/// The entrants were told when they entered whether their code is collected.
pub fn download_entrants_code(tournament: &Tournament) -> ServerResult<()> {
    require(tournament.collects_code, ErrorCode::CodeNotCollected)?;
    require(tournament.phase != Phase::Open, ErrorCode::NotStarted)
}
