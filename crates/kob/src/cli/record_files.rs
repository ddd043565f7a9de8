//! Reading a file of records, and saying what a record holds.

use std::{
    cell::Cell,
    io::{self, BufRead, BufReader, BufWriter, Write},
    iter,
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, ensure};
use kob_rules::{Loser, Record, Seat, records_in};

use super::{
    files::{NOT_UTF_8, open},
    output::printable,
};

/// For a record, which really has under a kilobyte, or for an array. Records on lines are held one at a
/// time, so a file of those may be of any size.
const RECORD_MIB: usize = 16;

/// Gives `on_record` each record, the number of its line, and stdout. A malformed one is reported and
/// makes the exit code a failure, and the rest are still read.
pub fn for_each_record(
    file: &Path,
    mut on_record: impl FnMut(Record, usize, &mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<ExitCode> {
    let name = || file.display().to_string();
    let mut input = BufReader::new(open(file).with_context(name)?);
    let record_bytes = Cell::new(0);
    let failure = Cell::new(None);
    let lines = iter::from_fn(|| {
        read_line(&mut input, &record_bytes).map_err(|cause| failure.set(Some(cause))).ok()?
    });
    let mut out = BufWriter::new(io::stdout().lock());
    let mut exit_code = ExitCode::SUCCESS;
    for (line, record) in records_in(lines) {
        // A record that was cut short by a failure to read is not itself at fault.
        failure.take().map_or(Ok(()), Err).with_context(name)?;
        record_bytes.set(0);
        match record {
            Ok(record) => on_record(record, line, &mut out)?,
            Err(cause) => {
                out.flush()?;
                eprintln!("{}:{line}: {cause}", file.display());
                exit_code = ExitCode::FAILURE;
            }
        }
    }
    out.flush()?;
    failure.take().map_or(Ok(exit_code), Err).with_context(name)
}

/// `None` at the end of the file. `record_bytes` counts what has been read of the current record.
fn read_line(input: impl BufRead, record_bytes: &Cell<usize>) -> anyhow::Result<Option<String>> {
    let room = (RECORD_MIB << 20) - record_bytes.get();
    let mut bytes = Vec::new();
    // One byte more shows whether there is too much.
    input.take(room as u64 + 1).read_until(b'\n', &mut bytes)?;
    ensure!(
        bytes.len() <= room,
        "a record is larger than the limit of {RECORD_MIB} MiB, which also holds for a whole array of them"
    );
    record_bytes.update(|before| before + bytes.len());
    let text = String::from_utf8(bytes).context(NOT_UTF_8)?;
    Ok(text.lines().next().map(str::to_owned))
}

/// Such as "A (mine.rhai) against B (house:king): A lost after 31 turns".
pub fn summary(record: &Record) -> String {
    let [a, b] = Seat::BOTH.map(|seat| match &record.names[seat] {
        Some(name) => format!("{seat:?} ({})", printable(name).replace('\n', " ")),
        None => format!("{seat:?}"),
    });
    let result = match record.last_position().loser().or(record.loser) {
        Some(Loser::A) => "A lost",
        Some(Loser::B) => "B lost",
        Some(Loser::Both) => "a draw",
        None => "no result",
    };
    format!("{a} against {b}: {result} after {} turns", record.last_position().turns_played())
}
