use kob_protocol::Mistake;

use super::values::value_kind;
use crate::i18n::*;

pub fn mistake(locale: Locale, kind: Mistake, found: &str, instead: &str) -> String {
    macro_rules! say {
        ($($key_and_values:tt)*) => {
            td_string!(locale, mistake.$($key_and_values)*).to_string()
        };
    }
    match kind {
        Mistake::Spelling => say!(spelling, found, instead),
        Mistake::Similar => say!(similar, found, instead),
        Mistake::Nothing => say!(nothing, found),
        Mistake::Comment => say!(comment, found),
        Mistake::Closure => say!(closure, found, instead),
        Mistake::Map => say!(map),
        Mistake::Tuple => say!(tuple),
        Mistake::Unpacking => say!(unpacking),
        Mistake::Ternary => say!(ternary),
        Mistake::Braces => say!(braces, instead),
        Mistake::Colon => say!(colon),
        Mistake::TypedVariable => say!(typed_variable, instead),
        Mistake::TypedFunction => say!(typed_function, instead),
        Mistake::DefaultArgument => say!(default_argument),
        Mistake::Class => say!(class),
        Mistake::Import => say!(import),
        Mistake::GlobalPrefix => say!(global_prefix, instead),
        Mistake::Global => say!(global),
        Mistake::Division => say!(division),
        Mistake::Template => say!(template),
        Mistake::Range => say!(range, instead),
        Mistake::Length => say!(length),
        Mistake::CellXy => say!(cell_xy),
        Mistake::Undeclared => say!(undeclared, found, instead),
        Mistake::NewOrMisspelt => say!(new_or_misspelt, found, instead),
        Mistake::OutOfScope => say!(out_of_scope, found),
        Mistake::ArgumentCount => say!(argument_count, found, instead),
        Mistake::Chained => say!(chained, found, instead),
        Mistake::ChangedCopy => say!(changed_copy, found),
        Mistake::CopiedEachCall => say!(copied_each_call, found),
        Mistake::Condition => say!(condition, found = value_kind(locale, found), instead),
        Mistake::UnusedValue => say!(unused_value),
        Mistake::Shadowing => say!(shadowing, found),
        Mistake::NeedsThis => say!(needs_this, found, instead),
        Mistake::EndsWithLet => say!(ends_with_let, found, instead),
        Mistake::NoReturn => say!(no_return),
        Mistake::ReturnsDecimal => say!(returns_decimal),
        Mistake::ReturnsOther => say!(returns_other, found = value_kind(locale, found)),
        Mistake::BadNumber => say!(bad_number),
        Mistake::BadEscape => say!(bad_escape),
        Mistake::BadName => say!(bad_name, found),
        Mistake::BadIndex => say!(bad_index),
        Mistake::SwitchOrder => say!(switch_order),
        Mistake::ValueExpected => say!(value_expected),
        Mistake::ChangesConstant => say!(changes_constant, found),
        Mistake::NotANumber => say!(not_a_number),
        Mistake::Arithmetic => say!(arithmetic),
    }
}
