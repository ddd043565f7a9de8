//! Puts calls to the profiler into a bot's code: one before each statement, and one at the start of each
//! block. It adds no line, so each keeps its number.

use std::ops::Range;

use kob_protocol::TOP_LEVEL;

use crate::Source;

pub const STATEMENT: &str = "__statement";
pub const BLOCK: &str = "__block";
/// A statement that starts with one of these ends with its last block, and needs no semicolon.
const BLOCK_STATEMENTS: [&str; 7] = ["if", "while", "for", "loop", "switch", "try", "{"];

pub struct Marked {
    pub code: String,
    /// A block's marker names its function by an index into these.
    pub functions: Vec<String>,
}

struct Marker<'a> {
    source: Source<'a>,
    functions: Vec<String>,
    /// Each with its offset in the code, in order.
    insertions: Vec<(usize, String)>,
}

pub fn mark(code: &str) -> Marked {
    let mut marker = Marker {
        source: Source::new(code),
        functions: vec![TOP_LEVEL.to_owned()],
        insertions: Vec::new(),
    };
    marker.statements(0..marker.source.tokens.len(), 0);
    let mut marked = String::new();
    let mut copied = 0;
    for (offset, text) in marker.insertions {
        marked += &code[copied..offset];
        marked += &text;
        copied = offset;
    }
    Marked { code: marked + &code[copied..], functions: marker.functions }
}

/// Where a run of tokens ends.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    LastToken,
    Semicolon,
    /// Or a semicolon, for a statement such as `if`, which needs none.
    EndOfBlock,
}

impl Marker<'_> {
    fn statements(&mut self, tokens: Range<usize>, function: usize) {
        let mut index = tokens.start;
        while index < tokens.end {
            index = match self.source.word(index) {
                ";" => index + 1,
                "fn" | "private" => self.function(index..tokens.end),
                first => {
                    let token = &self.source.tokens[index];
                    self.insertions
                        .push((token.offset, format!(" {STATEMENT}({});", token.at.line)));
                    self.blocks_in(
                        index..tokens.end,
                        function,
                        if BLOCK_STATEMENTS.contains(&first) {
                            Until::EndOfBlock
                        } else {
                            Until::Semicolon
                        },
                    )
                }
            };
        }
    }

    /// Gives the index after it.
    fn function(&mut self, tokens: Range<usize>) -> usize {
        let find = |word| tokens.clone().find(|&index| self.source.word(index) == word);
        let Some((parameters, body)) = find("(").zip(find("{")) else { return tokens.end };
        self.functions.push(self.source.word_before(parameters).to_owned());
        self.block(body, self.functions.len() - 1, true)
    }

    /// Gives the index after it.
    fn block(&mut self, brace: usize, function: usize, is_a_body: bool) -> usize {
        let token = &self.source.tokens[brace];
        let end = token.closed_by.unwrap_or(self.source.tokens.len());
        // Rhai counts a loop or a function with an empty body differently.
        if end > brace + 1 {
            let call =
                format!("let {BLOCK} = {BLOCK}({}, {function}, {is_a_body});", token.at.line);
            self.insertions.push((token.offset + 1, call));
        }
        self.statements(brace + 1..end, function);
        end + 1
    }

    /// Marks the blocks among some tokens, and gives the index after the last token that it read.
    fn blocks_in(&mut self, tokens: Range<usize>, function: usize, until: Until) -> usize {
        let mut awaits_cases = false;
        let mut index = tokens.start;
        while index < tokens.end {
            let word = self.source.word(index);
            index = match (word, self.source.tokens[index].closed_by) {
                (";", _) if until != Until::LastToken => return index + 1,
                ("{", Some(end)) if std::mem::take(&mut awaits_cases) => {
                    self.blocks_in(index + 1..end, function, Until::LastToken) + 1
                }
                ("{", _) => self.block(index, function, false),
                // In a string with several `${`, the token that closes one opens the next.
                (_, Some(end)) => self.blocks_in(index + 1..end, function, Until::LastToken),
                _ => {
                    awaits_cases |= word == "switch";
                    index + 1
                }
            };
            if word == "{"
                && until == Until::EndOfBlock
                && !["else", "catch"].contains(&self.source.word(index))
            {
                return index;
            }
        }
        tokens.end
    }
}
