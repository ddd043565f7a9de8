//! Finds a module's move in its standard output, without keeping that.

/// What the line that is being printed holds so far, apart from spaces.
#[derive(Clone, Copy, Default)]
enum Line {
    #[default]
    Blank,
    Digit(char),
    Other,
}

#[derive(Default)]
pub struct MoveReader {
    line: Line,
    /// From the last whole line that held one digit.
    pub digit: Option<char>,
}

impl MoveReader {
    pub fn read(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.line = match (self.line, byte) {
                (Line::Digit(digit), b'\n') => {
                    self.digit = Some(digit);
                    Line::Blank
                }
                (_, b'\n') => Line::Blank,
                (line, b' ' | b'\t' | b'\r') => line,
                (Line::Blank, b'0'..=b'9') => Line::Digit(byte.into()),
                _ => Line::Other,
            };
        }
    }
}
