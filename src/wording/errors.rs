use crate::{
    i18n::*,
    protocol::{ApiError, ErrorCode},
};

pub fn error(locale: Locale, code: ErrorCode) -> &'static str {
    use ErrorCode::*;
    match code {
        BadRequest => td_string!(locale, error.bad_request),
        UsernameLength => td_string!(locale, error.username_length),
        UsernameCharacters => td_string!(locale, error.username_characters),
        PasswordLength => td_string!(locale, error.password_length),
        PasswordMismatch => td_string!(locale, error.password_mismatch),
        TitleLength => td_string!(locale, error.title_length),
        DescriptionLength => td_string!(locale, error.description_length),
        CodeLength => td_string!(locale, error.code_length),
        ControlCharacters => td_string!(locale, error.control_characters),
        BadPage => td_string!(locale, error.bad_page),
        WrongPassword => td_string!(locale, error.wrong_password),
        SignInRequired => td_string!(locale, error.sign_in_required),
        NotYourBot => td_string!(locale, error.not_your_bot),
        CrossSite => td_string!(locale, error.cross_site),
        NotFound => td_string!(locale, error.not_found),
        StillPlaying => td_string!(locale, error.still_playing),
        WrongMethod => td_string!(locale, error.wrong_method),
        UsernameTaken => td_string!(locale, error.username_taken),
        TooManyBots => td_string!(locale, error.too_many_bots),
        StaleVersion => td_string!(locale, error.stale_version),
        PinNameLength => td_string!(locale, error.pin_name_length),
        NoAcceptedMove => td_string!(locale, error.no_accepted_move),
        BadPosition => td_string!(locale, error.bad_position),
        BadMemory => td_string!(locale, error.bad_memory),
        SearchLength => td_string!(locale, error.search_length),
        NotItsGame => td_string!(locale, error.not_its_game),
        TooManyPins => td_string!(locale, error.too_many_pins),
        LadderFull => td_string!(locale, error.ladder_full),
        PartnerChanged => td_string!(locale, error.partner_changed),
        NicknameLength => td_string!(locale, error.nickname_length),
        NotYourPassword => td_string!(locale, error.not_your_password),
        BadImage => td_string!(locale, error.bad_image),
        ImageTooLarge => td_string!(locale, error.image_too_large),
        TournamentNameLength => td_string!(locale, error.tournament_name_length),
        BadDeadline => td_string!(locale, error.bad_deadline),
        BadGamesPerPairing => td_string!(locale, error.bad_games_per_pairing),
        NoYardstick => td_string!(locale, error.no_yardstick),
        TooManyTournaments => td_string!(locale, error.too_many_tournaments),
        TournamentFull => td_string!(locale, error.tournament_full),
        EntriesClosed => td_string!(locale, error.entries_closed),
        NobodyToPlay => td_string!(locale, error.nobody_to_play),
        NotStarted => td_string!(locale, error.not_started),
        NotInvited => td_string!(locale, error.not_invited),
        RemovedFromTournament => td_string!(locale, error.removed_from_tournament),
        NotYourTournament => td_string!(locale, error.not_your_tournament),
        CodeNotCollected => td_string!(locale, error.code_not_collected),
        TooLarge => td_string!(locale, error.too_large),
        TooFast => td_string!(locale, error.too_fast),
        Internal => td_string!(locale, error.internal),
        Offline => td_string!(locale, error.offline),
        BadMessage => td_string!(locale, error.bad_message),
        BotDoesNotCompile => td_string!(locale, error.bot_does_not_compile),
        AlreadyPlaying => td_string!(locale, error.already_playing),
        NotYourMove => td_string!(locale, error.not_your_move),
        WrongTurn => td_string!(locale, error.wrong_turn),
        AlreadyMoved => td_string!(locale, error.already_moved),
        GameNotLive => td_string!(locale, error.game_not_live),
        ChallengeGone => td_string!(locale, error.challenge_gone),
        OwnChallenge => td_string!(locale, error.own_challenge),
        RematchGone => td_string!(locale, error.rematch_gone),
    }
}

impl From<ErrorCode> for ApiError {
    fn from(code: ErrorCode) -> Self {
        let message = error(Locale::en, code).to_owned();
        Self { code, message, field: code.field().map(str::to_owned) }
    }
}
