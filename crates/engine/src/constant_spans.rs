//! Finding a bot's top-level constants in its code.

use kob_protocol::ConstantSpan;

use crate::Source;

/// In the order of the code.
pub fn constant_spans(code: &str) -> Vec<ConstantSpan> {
    let source = Source::new(code);
    let tokens = &source.tokens;
    let past_brackets = |&index: &usize| Some(tokens.get(index)?.closed_by.unwrap_or(index + 1));
    let top_level: Vec<_> = std::iter::successors(Some(0), past_brackets).collect();

    let mut spans = Vec::new();
    for (place, &index) in top_level.iter().enumerate() {
        if source.word(index) == "const" && source.word(index + 2) == "=" {
            let end =
                top_level[place..].iter().find(|&&later| matches!(source.word(later), ";" | ""));
            let value = source.text(index + 3..end.copied().unwrap_or_default());
            if let Some(first) = tokens.get(index + 3) {
                spans.push(ConstantSpan {
                    name: source.word(index + 1).to_owned(),
                    value: first.offset..first.offset + value.len(),
                });
            }
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use kob_protocol::with_constants;

    use super::*;

    #[test]
    fn only_a_top_level_constant_is_changed_and_lines_keep_their_numbers() {
        let code = "\u{feff}// const A = 1;\nconst A = -2.5; // 蛇\nconst B = [\n1, { 2; 3 }];\nfn f() { const A = 4; }\nconst C = 1_000";
        let spans = constant_spans(code);
        let numbers: Vec<_> =
            spans.iter().map(|span| (&*span.name, span.number_in(code))).collect();
        assert_eq!(numbers, [("A", Some((-2.5, false))), ("B", None), ("C", Some((1000.0, true)))]);
        let changed = with_constants(code, &spans, [("A", "7"), ("B", "true")].into_iter());
        assert_eq!(changed, code.replace("-2.5", "7").replace("[\n1, { 2; 3 }]", "true\n"));
    }
}
