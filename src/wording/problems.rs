use kob_protocol::{CodeLocation, Frame, Problem};

use super::{
    mistakes::mistake,
    values::{value_kind, value_kinds},
};
use crate::i18n::*;

pub fn problem(locale: Locale, problem: &Problem) -> String {
    use Problem::*;
    macro_rules! say {
        ($($key_and_values:tt)*) => {
            td_string!(locale, problem.$($key_and_values)*).to_string()
        };
    }
    match problem {
        CodeTooLong => say!(code_too_long),
        CodeTooDeep => say!(code_too_deep),
        NoChoose => say!(no_choose),
        ChooseParameters => say!(choose_parameters),
        HidesApi { usage } => say!(hides_api, usage),
        OtherLanguage { language } => {
            let advice = match language.as_str() {
                "Java" => say!(from_java),
                "Python" => say!(from_python),
                _ => say!(from_elsewhere),
            };
            let in_rhai = followed_by(say!(other_language, language), Some(advice));
            followed_by(in_rhai, Some(say!(keep_language)))
        }
        FullWidth { found, wanted } => say!(full_width, found, wanted),
        OddSpace => say!(odd_space),
        ReservedWord { word } => say!(reserved_word, word),
        ConstantCase { name } => say!(constant_case, name),
        MissingSymbol { symbol } => say!(missing_symbol, symbol),
        UnclosedString => say!(unclosed_string),
        Unexpected { symbol } => say!(unexpected, symbol),
        ForeignOperator { operator, instead } => say!(foreign_operator, operator, instead),
        NameExpected => say!(name_expected),
        NestedFunction => say!(nested_function),
        DefinedTwice { name } => say!(defined_twice, name),
        OutsideALoop => say!(outside_a_loop),
        NotAssignable => say!(not_assignable),
        NotACondition => say!(not_a_condition),
        SingleQuotes => say!(single_quotes),
        Syntax { detail } => say!(syntax, detail),
        NothingReturned => say!(nothing_returned),
        StringReturned { text } => say!(string_returned, text),
        NotADirection { value } => {
            let is_decimal = value.contains('.') && value.parse::<f64>().is_ok();
            let hint = is_decimal.then(|| say!(to_whole));
            let hint = hint.or_else(|| value.starts_with('[').then(|| say!(pick_one)));
            followed_by(say!(not_a_direction, value), hint)
        }
        UnknownName { name, suggestion } => {
            let hint = suggestion.as_ref().map(|name| say!(did_you_mean, name));
            followed_by(say!(unknown_name, name), hint)
        }
        NotVisibleInFunction { name } => say!(not_visible_in_function, name),
        WrongArguments { call, usage } => {
            let hint = usage.as_ref().map(|usage| say!(usage, usage));
            let has_nothing = call.contains("(()") || call.contains(" ()");
            followed_by(misfit(locale, call), has_nothing.then(|| say!(missing_value)).or(hint))
        }
        WrongOperands { operator, types } => {
            say!(wrong_operands, operator, types = value_kinds(locale, types))
        }
        WrongType { wanted, found } => {
            let hint = (wanted == "i64" && found == "f64").then(|| say!(to_whole));
            let [wanted, found] = [wanted, found].map(|name| value_kind(locale, name));
            followed_by(say!(wrong_type, wanted, found), hint)
        }
        OutOfBounds { index, length } => say!(out_of_bounds, index, length),
        ReadOnly { name } => say!(read_only, name),
        NotIterable => say!(not_iterable),
        NotIndexable { types } => say!(not_indexable, types = value_kinds(locale, types)),
        NoThis => say!(no_this),
        UsedByItsOwnCallback => say!(used_by_its_own_callback),
        DivisionByZero => say!(division_by_zero),
        Overflow => say!(overflow),
        Thrown { value } => say!(thrown, value),
        GameOver => say!(game_over),
        TooSmall { argument, least, found } => say!(too_small, argument, least, found),
        TableNotPlain { kind } => say!(table_not_plain, kind = value_kind(locale, kind)),
        TooManyTerms { limit } => say!(too_many_terms, limit),
        NotOneOf { found, choices } => say!(not_one_of, found, choices),
        CallsTooDeep { limit } => say!(calls_too_deep, limit),
        Runtime { detail } => say!(runtime, detail),
        OutOfBudget { budget } => say!(out_of_budget, budget),
        OutOfTime => say!(out_of_time),
        OutOfMemory => say!(out_of_memory),
        ValueTooDeep => say!(value_too_deep),
        ThisTooLarge => say!(this_too_large),
        ThisTooDeep => say!(this_too_deep),
        ThisNotPlain { kind } => say!(this_not_plain, kind = value_kind(locale, kind)),
        ThisNotAMap => say!(this_not_a_map),
        BadModule { detail } => say!(bad_module, detail),
        UnknownImport { name } => say!(unknown_import, name),
        WrongImportType { name } => say!(wrong_import_type, name),
        NotACommand => say!(not_a_command),
        ModuleDeleted => say!(module_deleted),
        Trap { detail } => say!(trap, detail),
        NoMovePrinted { status } => say!(no_move_printed, status),
        NoMoveInBudget { budget } => say!(no_move_in_budget, budget),
        StackOverflow => say!(stack_overflow),
        KeptTooMuch { limit } => say!(kept_too_much, limit),
        RemoteLate { milliseconds } => say!(remote_late, milliseconds),
        RemoteOffline => say!(remote_offline),
        RemoteForfeit => say!(remote_forfeit),
        Mistake { kind, found, instead } => mistake(locale, *kind, found, instead),
    }
}

/// `call` is `name(type, type)` for a function, and `type.name` for a property.
fn misfit(locale: Locale, call: &str) -> String {
    match call.strip_suffix(')').and_then(|call| call.split_once('(')) {
        Some((name, "")) => td_string!(locale, problem.no_arguments, name),
        Some((name, types)) => {
            td_string!(locale, problem.wrong_arguments, name, types = value_kinds(locale, types))
        }
        None => {
            let (receiver, name) = call.rsplit_once('.').unwrap_or(("", call));
            td_string!(locale, problem.no_property, name, kind = value_kind(locale, receiver))
        }
    }
}

pub fn frame(locale: Locale, frame: &Frame) -> String {
    let function = frame.function.as_deref().unwrap_or(td_string!(locale, problem.closure));
    let text = match frame.called_at {
        Some(CodeLocation { line, column }) => {
            td_string!(locale, problem.frame_called_at, function, line, column)
        }
        None => td_string!(locale, problem.frame, function),
    };
    let times =
        (frame.times > 1).then(|| td_string!(locale, problem.repeated, times = frame.times));
    followed_by(text, times)
}

fn followed_by(first: String, second: Option<String>) -> String {
    match second {
        Some(second) => format!("{first} {second}"),
        None => first,
    }
}
