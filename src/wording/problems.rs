use kob_protocol::{CodeLocation, Frame, Problem};

use crate::i18n::*;

pub fn problem(locale: Locale, problem: &Problem) -> String {
    use Problem::*;
    macro_rules! say {
        ($key:ident $(, $value:ident)*) => {
            td_string!(locale, problem.$key $(, $value)*).to_string()
        };
    }
    match problem {
        CodeTooLong => say!(code_too_long),
        CodeTooDeep => say!(code_too_deep),
        NoChoose => say!(no_choose),
        ChooseParameters => say!(choose_parameters),
        HidesApi { usage } => say!(hides_api, usage),
        OtherLanguage { language } => say!(other_language, language),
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
        NotADirection { value } => say!(not_a_direction, value),
        UnknownName { name, suggestion } => {
            let hint = suggestion.as_ref().map(|name| say!(did_you_mean, name));
            followed_by(say!(unknown_name, name), hint)
        }
        NotVisibleInFunction { name } => say!(not_visible_in_function, name),
        WrongArguments { call, usage } => {
            let hint = usage.as_ref().map(|usage| say!(usage, usage));
            followed_by(say!(wrong_arguments, call), hint)
        }
        WrongOperands { operator, types } => say!(wrong_operands, operator, types),
        WrongType { wanted, found } => say!(wrong_type, wanted, found),
        OutOfBounds { index, length } => say!(out_of_bounds, index, length),
        ReadOnly { name } => say!(read_only, name),
        NotIterable => say!(not_iterable),
        NotIndexable { types } => say!(not_indexable, types),
        NoThis => say!(no_this),
        UsedByItsOwnCallback => say!(used_by_its_own_callback),
        DivisionByZero => say!(division_by_zero),
        Overflow => say!(overflow),
        Thrown { value } => say!(thrown, value),
        GameOver => say!(game_over),
        TooSmall { argument, least, found } => say!(too_small, argument, least, found),
        TableNotPlain { kind } => say!(table_not_plain, kind),
        CallsTooDeep { limit } => say!(calls_too_deep, limit),
        Runtime { detail } => say!(runtime, detail),
        OutOfBudget { budget } => say!(out_of_budget, budget),
        OutOfTime => say!(out_of_time),
        OutOfMemory => say!(out_of_memory),
        ValueTooDeep => say!(value_too_deep),
        ThisTooLarge => say!(this_too_large),
        ThisTooDeep => say!(this_too_deep),
        ThisNotPlain { kind } => say!(this_not_plain, kind),
        ThisNotAMap => say!(this_not_a_map),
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
