use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::Builder;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::excerpt;

const LONGEST_LINE: usize = 64 << 10;
/// How much of a program's standard error is passed on.
const MOST_NOTES: u64 = 1 << 20;
/// How long a program has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(1);

/// A running program. Threads tend its pipes, so that no fault of its own can block a game for ever.
/// Dropping it ends the program, and whatever the program started.
#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    /// Never sent to: it is cut off once all of standard error has been passed on.
    notes: Receiver<()>,
    last_setup: Arc<str>,
    questions: u64,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        family::found(command);
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(1);
        let (noting, notes) = mpsc::channel();
        let process = Self { child, input: Some(input), output, notes, last_setup: "".into(), questions: 0 };
        let (Some(mut stdin), Some(stdout), Some(mut stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            loop {
                let mut line = Vec::new();
                let length = stdout.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line);
                if !matches!(length, Ok(1..)) || read.send(line).is_err() {
                    return;
                }
            }
        })?;
        Builder::new().spawn(move || {
            let _until_done: Sender<()> = noting;
            let _ = io::copy(&mut stderr.by_ref().take(MOST_NOTES), &mut Notes);
            let _ = io::copy(&mut stderr, &mut io::sink());
        })?;
        Ok(process)
    }

    pub fn next_id(&mut self) -> u64 {
        self.questions += 1;
        self.questions
    }

    /// A program that has stopped reading is found out by the next [`Self::receive`].
    pub fn send(&mut self, line: String) {
        if let Some(input) = &self.input {
            let _ = input.send(line + "\n");
        }
    }

    pub fn send_if_new(&mut self, setup: &Arc<str>) {
        if self.last_setup != *setup {
            self.last_setup = Arc::clone(setup);
            self.send(setup.to_string());
        }
    }

    /// The next line, or a clause that says what the program did instead.
    pub fn receive(&mut self, patience: Duration) -> Result<Value, String> {
        match self.output.recv_timeout(patience) {
            Ok(line) if line.len() > LONGEST_LINE => {
                Err(format!("flooded its output with a line of over {} KB", LONGEST_LINE >> 10))
            }
            Ok(line) => {
                let line = String::from_utf8_lossy(&line);
                serde_json::from_str(line.trim_start_matches('\u{feff}')).map_err(|_| {
                    format!("printed {}, which is not JSON (notes go to standard error)", excerpt(&line))
                })
            }
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "gave no answer in {} s (it must flush each line; --command-timeout gives it longer)",
                patience.as_secs_f32()
            )),
            Err(RecvTimeoutError::Disconnected) => Err(match self.end() {
                Some(code) => format!("exited with code {code} before it answered"),
                None => "died, or closed its output, before it answered".to_owned(),
            }),
        }
    }

    /// Returns the exit code, if the program ended by itself.
    fn end(&mut self) -> Option<i32> {
        // Without its input, the process has been ended before, and its number may be another's.
        drop(self.input.take()?);
        let deadline = Instant::now() + GRACE;
        let left = || deadline.saturating_duration_since(Instant::now());
        while !left().is_zero() && self.output.recv_timeout(left()).is_ok() {}
        let _ = self.notes.recv_timeout(left());
        #[cfg(unix)]
        family::end(&self.child);
        let _ = self.child.kill();
        self.child.wait().ok()?.code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// Norn's standard error, locked only for each write. `io::copy` would hold the lock on the real one.
struct Notes;

impl Write for Notes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stderr().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A program and all that it starts, as one process group.
#[cfg(unix)]
mod family {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    pub fn found(command: &mut Command) {
        command.process_group(0);
        // Should Norn itself be killed, the kernel ends the program.
        #[cfg(target_os = "linux")]
        // SAFETY: `prctl` is one system call, which is safe between `fork` and `exec`.
        unsafe {
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            });
        }
    }

    pub fn end(child: &Child) {
        // SAFETY: this touches no memory. The child has not been waited for, so the group is still its own.
        unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    }
}
