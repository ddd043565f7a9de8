//! The KOB record: a game as its map and its steps.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Cell, Direction, Loser, Map, Outcome, PerSeat, Position, Reason, Seat, Seed};

/// A game, finished or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "RecordJson")]
pub struct Record {
    pub map: Map,
    pub steps: Vec<PerSeat<Direction>>,
    pub loser: Option<Loser>,
    pub reason: Option<Reason>,
    pub seed: Option<Seed>,
    pub budget: Option<u64>,
    pub names: PerSeat<Option<String>>,
}

const WANTED: &str = "records are JSON objects, one on each line or all in one array";

/// Why a record or a position line cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RecordError {
    #[error("this is not JSON: {0}")]
    NotJson(String),
    #[error("this file is empty; {WANTED}")]
    EmptyFile,
    #[error("this file is an SQL dump; {WANTED}, so export the table as JSON")]
    SqlDump,
    #[error("a record is a JSON object")]
    NotAnObject,
    #[error("the field `{0}` is missing")]
    Missing(&'static str),
    #[error("`{0}` must be a string")]
    NotText(&'static str),
    #[error("`{0}` must be a whole number")]
    NotANumber(&'static str),
    #[error("the map has {0} characters and must have {count}", count = Cell::COUNT)]
    MapLength(usize),
    #[error("the map holds {0:?}, and may hold only 0 and 1")]
    MapDigit(char),
    #[error("the map has no wall at {0:?}, on its border")]
    OpenBorder(Cell),
    #[error("{seat:?} starts at ({row}, {col}), which is a wall or off the board")]
    StartNotFree { seat: Seat, row: i64, col: i64 },
    #[error("both snakes start on one cell")]
    SharedStart,
    #[error("the steps of {0:?} hold {1:?}, and may hold only 0, 1, 2 and 3")]
    StepDigit(Seat, char),
    #[error("A has {} steps and B has {}; they must have as many", .0.a, .0.b)]
    UnevenSteps(PerSeat<usize>),
    #[error("`loser` must be \"A\", \"B\" or \"all\"")]
    Loser,
    #[error("a position is map#myRow#myCol#(mySteps)#theirRow#theirCol#(theirSteps)")]
    PositionShape,
    #[error("the game is already over, after a crash on turn {0}")]
    AlreadyOver(u8),
}

impl Record {
    pub fn new(map: Map) -> Self {
        let names = PerSeat::default();
        Self { map, steps: Vec::new(), loser: None, reason: None, seed: None, budget: None, names }
    }

    /// Reads each seat's moves from a string with a digit for each turn.
    pub fn with_steps(map: Map, digits: PerSeat<&str>) -> Result<Self, RecordError> {
        let read = |seat: Seat| -> Result<Vec<_>, _> {
            let way =
                |digit| Direction::from_digit(digit).ok_or(RecordError::StepDigit(seat, digit));
            digits[seat].chars().map(way).collect()
        };
        let a = read(Seat::A)?;
        let b = read(Seat::B)?;
        if a.len() != b.len() {
            return Err(RecordError::UnevenSteps(PerSeat::new(a.len(), b.len())));
        }
        let steps = a.into_iter().zip(b).map(|(a, b)| PerSeat::new(a, b)).collect();
        Ok(Self { steps, ..Self::new(map) })
    }

    pub fn position_after(&self, turns: usize) -> Position {
        Position::after(&self.map, &self.steps[..turns.min(self.steps.len())])
    }

    pub fn last_position(&self) -> Position {
        self.position_after(self.steps.len())
    }

    /// A seat's moves, with a digit for each turn.
    pub fn digits(&self, seat: Seat) -> String {
        self.steps.iter().map(|moves| moves[seat].digit()).collect()
    }

    /// The game as it stood after some turns, still open.
    pub fn rewound(&self, turns: usize) -> Self {
        let steps = self.steps[..turns.min(self.steps.len())].to_vec();
        Self { steps, loser: None, reason: None, ..self.clone() }
    }

    pub fn finish(&mut self, outcome: Outcome) {
        self.loser = outcome.loser;
        self.reason = Some(outcome.reason);
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(json: &str) -> Result<Self, RecordError> {
        let value = serde_json::from_str::<Value>(json);
        value.map_err(|error| RecordError::NotJson(error.to_string()))?.try_into()
    }
}

impl TryFrom<Value> for Record {
    type Error = RecordError;

    fn try_from(value: Value) -> Result<Self, RecordError> {
        let fields = value.as_object().ok_or(RecordError::NotAnObject)?;
        let field = |name| fields.get(name).ok_or(RecordError::Missing(name));
        let text = |name| field(name)?.as_str().ok_or(RecordError::NotText(name));
        let number = |name| whole_number(field(name)?).ok_or(RecordError::NotANumber(name));

        let digits = text("map")?;
        let a_start = (number("a_sx")?, number("a_sy")?);
        let b_start = (number("b_sx")?, number("b_sy")?);
        let map = Map::parse(digits, PerSeat::new(a_start, b_start))?;
        let game = Self::with_steps(map, PerSeat::new(text("a_steps")?, text("b_steps")?))?;
        let loser = match &value["loser"] {
            Value::Null => None,
            Value::String(name) if name.eq_ignore_ascii_case("a") => Some(Loser::A),
            Value::String(name) if name.eq_ignore_ascii_case("b") => Some(Loser::B),
            Value::String(name) if name.eq_ignore_ascii_case("all") => Some(Loser::Both),
            _ => return Err(RecordError::Loser),
        };
        // The fields after `loser` are our own additions to the format. Another server may use their
        // names for something else, so a value that cannot be read is ignored.
        Ok(Self {
            loser,
            reason: Reason::deserialize(&value["reason"]).ok(),
            seed: Seed::deserialize(&value["seed"]).ok(),
            budget: value["budget"].as_u64(),
            names: PerSeat::new("a_name", "b_name").map(|name| text(name).ok().map(str::to_owned)),
            ..game
        })
    }
}

/// Database tools also export 11 as `"11"` and as `11.0`.
fn whole_number(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0).then_some(number as i64)
}

/// A record as it is written. A start's `sx` is its row, and `sy` is its column.
#[derive(Serialize)]
struct RecordJson {
    map: String,
    a_sx: u8,
    a_sy: u8,
    b_sx: u8,
    b_sy: u8,
    a_steps: String,
    b_steps: String,
    loser: Option<Loser>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Seed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    a_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    b_name: Option<String>,
}

impl From<Record> for RecordJson {
    fn from(record: Record) -> Self {
        let starts = record.map.starts();
        Self {
            map: record.map.digits(),
            a_sx: starts.a.row(),
            a_sy: starts.a.col(),
            b_sx: starts.b.row(),
            b_sy: starts.b.col(),
            a_steps: record.digits(Seat::A),
            b_steps: record.digits(Seat::B),
            loser: record.loser,
            reason: record.reason,
            seed: record.seed,
            budget: record.budget,
            a_name: record.names.a,
            b_name: record.names.b,
        }
    }
}
