//! An `exec:` bot: a local program that answers each position line with a digit line.

use std::{
    fmt,
    io::{self, BufRead, BufReader, Read, Write},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use kob_rules::{Direction, PositionLine, Reason};

const ANSWER_BYTES: u64 = 200;

/// Its process is started on demand and kept between games. After a forfeit it is started afresh.
pub struct ExternalBot {
    command: String,
    timeout: Duration,
    process: Option<ShellProcess>,
}

/// Why an external bot gave no move.
pub enum ExternalFault {
    NotADirection(String),
    TimedOut(Duration),
    Exited,
}

impl ExternalBot {
    pub fn new(command: &str, timeout: Duration) -> Self {
        Self { command: command.to_owned(), timeout, process: None }
    }

    /// The inner error is the bot's fault, and the outer one is not.
    pub fn ask(&mut self, line: &PositionLine) -> io::Result<Result<Direction, ExternalFault>> {
        let has_answered_before = self.process.is_some();
        let mut process = match self.process.take() {
            Some(process) => process,
            None => ShellProcess::start(&self.command)?,
        };
        let answer = match process.exchange(line, self.timeout) {
            Ok(answer) => answer,
            Err(RecvTimeoutError::Timeout) => {
                return Ok(Err(ExternalFault::TimedOut(self.timeout)));
            }
            // Some programs answer one position and exit, so this starts it again.
            Err(RecvTimeoutError::Disconnected) if has_answered_before => return self.ask(line),
            Err(RecvTimeoutError::Disconnected) => return Ok(Err(ExternalFault::Exited)),
        };
        let Some(direction) = answer.parse().ok().and_then(Direction::from_digit) else {
            return Ok(Err(ExternalFault::NotADirection(answer)));
        };
        self.process = Some(process);
        Ok(Ok(direction))
    }
}

impl ExternalFault {
    pub fn reason(&self) -> Reason {
        match self {
            Self::TimedOut(_) => Reason::Timeout,
            Self::NotADirection(_) | Self::Exited => Reason::BotError,
        }
    }
}

impl fmt::Display for ExternalFault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotADirection(answer) => {
                write!(f, "it answered {answer:?}, not a digit from 0 to 3")
            }
            Self::TimedOut(timeout) => {
                write!(
                    f,
                    "no answer came in {} s; does it flush its output?",
                    timeout.as_secs_f64()
                )
            }
            Self::Exited => f.write_str("it ended without an answer"),
        }
    }
}

/// Threads do the reading and writing, so that a program that does neither cannot block a match.
struct ShellProcess {
    child: Child,
    input_lines: Sender<String>,
    output_lines: Receiver<String>,
}

impl ShellProcess {
    fn start(command: &str) -> io::Result<Self> {
        let mut child = Command::new("sh")
            .args(["-c", command])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // So that whatever the shell starts can be killed with it.
            .process_group(0)
            .spawn()?;
        let stdin = child.stdin.take().ok_or(io::ErrorKind::NotConnected)?;
        let stdout = child.stdout.take().ok_or(io::ErrorKind::NotConnected)?;

        let (input_lines, lines_to_write) = mpsc::channel();
        thread::spawn(move || write_lines(&lines_to_write, stdin));
        // It has no buffer, so a program that prints without end cannot fill our memory.
        let (lines_read, output_lines) = mpsc::sync_channel(0);
        thread::spawn(move || read_lines(BufReader::new(stdout), &lines_read));
        Ok(Self { child, input_lines, output_lines })
    }

    /// Sends a position, and gives the next line of output that is not blank.
    fn exchange(
        &mut self,
        line: &PositionLine,
        timeout: Duration,
    ) -> Result<String, RecvTimeoutError> {
        // A program that has closed its input may still answer.
        _ = self.input_lines.send(format!("{line}\n"));
        let deadline = Instant::now() + timeout;
        loop {
            let time_left = deadline.checked_duration_since(Instant::now());
            let time_left = time_left.ok_or(RecvTimeoutError::Timeout)?;
            let answer = self.output_lines.recv_timeout(time_left)?;
            if !answer.is_empty() {
                return Ok(answer);
            }
        }
    }
}

fn write_lines(lines: &Receiver<String>, mut stdin: impl Write) -> io::Result<()> {
    for line in lines {
        stdin.write_all(line.as_bytes())?;
    }
    Ok(())
}

/// Ends when the output does, or when nobody listens any more.
fn read_lines(mut stdout: impl BufRead, lines: &SyncSender<String>) -> io::Result<()> {
    loop {
        let mut bytes = Vec::new();
        if stdout.by_ref().take(ANSWER_BYTES).read_until(b'\n', &mut bytes)? == 0 {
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
        // SAFETY: the child is not yet reaped, so the group is still the one that we made for it.
        unsafe { libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL) };
        _ = self.child.wait();
    }
}
