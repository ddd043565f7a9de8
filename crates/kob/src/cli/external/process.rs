//! A shell command that is talked to in lines.

use std::{
    fmt::Display,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::{ExternalFault, running_groups};

/// Threads do the reading and writing, so that a program that does neither cannot block a match.
pub struct ShellProcess {
    child: Child,
    input_lines: Option<Sender<String>>,
    output_lines: Receiver<String>,
    asked_at: Instant,
    timeout: Duration,
}

impl ShellProcess {
    /// A line of output that is longer than `line_bytes` comes in pieces.
    pub fn start(command: &str, line_bytes: u64) -> io::Result<Self> {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = running_groups::spawn(&mut shell)?;
        let stdin = child.stdin.take().ok_or(io::ErrorKind::NotConnected)?;
        let stdout = child.stdout.take().ok_or(io::ErrorKind::NotConnected)?;

        let (input_lines, lines_to_write) = mpsc::channel();
        thread::spawn(move || write_lines(&lines_to_write, stdin));
        // It has no buffer, so a program that prints without end cannot fill our memory.
        let (lines_read, output_lines) = mpsc::sync_channel(0);
        thread::spawn(move || read_lines(BufReader::new(stdout), line_bytes, &lines_read));
        Ok(Self {
            child,
            input_lines: Some(input_lines),
            output_lines,
            asked_at: Instant::now(),
            timeout: Duration::ZERO,
        })
    }

    /// It has `timeout` for all of its answer.
    pub fn send(&mut self, line: impl Display, timeout: Duration) {
        self.asked_at = Instant::now();
        self.timeout = timeout;
        if let Some(input) = &self.input_lines {
            // A program that has closed its input may still answer.
            _ = input.send(format!("{line}\n"));
        }
    }

    pub fn close_input(&mut self) {
        self.input_lines = None;
    }

    /// The next line of output that is not blank, trimmed.
    pub fn next_line(&mut self) -> Result<String, ExternalFault> {
        loop {
            let time_left = self.timeout.checked_sub(self.asked_at.elapsed());
            let time_left = time_left.ok_or(ExternalFault::TimedOut(self.timeout))?;
            match self.output_lines.recv_timeout(time_left) {
                Ok(line) if line.is_empty() => {}
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(ExternalFault::TimedOut(self.timeout));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(ExternalFault::Exited(self.stop()));
                }
            }
        }
    }

    /// Gives the exit status, if it had ended by itself.
    fn stop(&mut self) -> Option<i32> {
        running_groups::kill(&self.child);
        self.child.wait().ok()?.code()
    }
}

fn write_lines(lines: &Receiver<String>, mut stdin: impl Write) -> io::Result<()> {
    for line in lines {
        stdin.write_all(line.as_bytes())?;
    }
    Ok(())
}

/// Ends when the output does, or when nobody listens any more.
fn read_lines(
    mut stdout: impl BufRead,
    line_bytes: u64,
    lines: &SyncSender<String>,
) -> io::Result<()> {
    loop {
        let mut bytes = Vec::new();
        if stdout.by_ref().take(line_bytes).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        if lines.send(line.to_owned()).is_err() {
            return Ok(());
        }
    }
}

impl Drop for ShellProcess {
    fn drop(&mut self) {
        self.stop();
    }
}
