//! A local program that answers each position line with a digit line.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use kob_rules::{Direction, PositionLine, Reason};

const ANSWER_BYTES: u64 = 200;

type Answer = Result<Direction, (Reason, String)>;

/// Started on demand and kept between games. After a forfeit it is started afresh.
pub struct Program {
    command: String,
    patience: Duration,
    running: Option<Running>,
}

impl Program {
    pub fn new(command: &str, patience: Duration) -> Self {
        Self { command: command.to_owned(), patience, running: None }
    }

    pub fn ask(&mut self, line: &PositionLine) -> io::Result<Answer> {
        let has_answered_before = self.running.is_some();
        let mut running = self.running.take().map_or_else(|| Running::start(&self.command), Ok)?;
        Ok(match running.exchange(line, self.patience) {
            Ok(answer) => match answer.parse().ok().and_then(Direction::from_digit) {
                Some(way) => {
                    self.running = Some(running);
                    Ok(way)
                }
                None => Err((
                    Reason::BotError,
                    format!("it answered {answer:?}, not a digit from 0 to 3"),
                )),
            },
            Err(RecvTimeoutError::Timeout) => {
                let seconds = self.patience.as_secs();
                Err((
                    Reason::Timeout,
                    format!("no answer came in {seconds} s; does it flush its output?"),
                ))
            }
            // Some programs answer one position and exit.
            Err(RecvTimeoutError::Disconnected) if has_answered_before => return self.ask(line),
            Err(RecvTimeoutError::Disconnected) => {
                Err((Reason::BotError, "it ended without an answer".to_owned()))
            }
        })
    }
}

/// Threads do the reading and writing, so that a program that does neither cannot block a match.
struct Running {
    child: Child,
    questions: mpsc::Sender<String>,
    answers: Receiver<String>,
}

impl Running {
    fn start(command: &str) -> io::Result<Self> {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        let mut child = shell.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.ok_or(io::ErrorKind::NotConnected)?;
        let (questions, to_write) = mpsc::channel::<String>();
        let (read, answers) = mpsc::sync_channel(0);
        thread::spawn(move || {
            to_write.iter().try_for_each(|line| input.write_all(line.as_bytes()))
        });
        thread::spawn(move || forward_lines(BufReader::new(output), &read));
        Ok(Self { child, questions, answers })
    }

    fn exchange(
        &mut self,
        line: &PositionLine,
        patience: Duration,
    ) -> Result<String, RecvTimeoutError> {
        _ = self.questions.send(format!("{line}\n"));
        let deadline = Instant::now() + patience;
        loop {
            let left = deadline.checked_duration_since(Instant::now());
            let answer = self.answers.recv_timeout(left.ok_or(RecvTimeoutError::Timeout)?)?;
            if !answer.is_empty() {
                return Ok(answer);
            }
        }
    }
}

fn forward_lines(mut output: impl BufRead, to: &SyncSender<String>) -> Option<()> {
    loop {
        let mut line = Vec::new();
        output.by_ref().take(ANSWER_BYTES).read_until(b'\n', &mut line).ok().filter(|&n| n > 0)?;
        let line = String::from_utf8_lossy(&line);
        to.send(line.trim_start_matches('\u{feff}').trim().to_owned()).ok()?;
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // SAFETY: the child is not yet reaped, so the group is still the one that we made for it.
        unsafe { libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL) };
        _ = self.child.wait();
    }
}
