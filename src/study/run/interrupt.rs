//! Ctrl-C, and SIGTERM, which Slurm sends at a time limit.
//!
//! Every write is safe against a sudden end, so the process may simply exit when it has no better way.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

pub(crate) const EXIT_CODE: u8 = 130;

/// How long work that does not look for Ctrl-C, such as drawing a report, may go on after it.
const PATIENCE: Duration = Duration::from_millis(600);
/// A second signal before this is an echo of the first: `timeout` sends one to the process and one to its group.
const ECHO: Duration = Duration::from_secs(2);

static ASKED_AT: OnceLock<Instant> = OnceLock::new();
static HEEDED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C lets a session save before it ends.
pub(crate) fn listen() {
    static LISTENING: Once = Once::new();
    // Without a handler, Ctrl-C still ends the run, and costs only the games since the last checkpoint.
    LISTENING.call_once(|| keeping_nohup(|| drop(ctrlc::set_handler(handle))));
}

/// The handler takes SIGHUP as well as SIGINT and SIGTERM, but a run under `nohup` must outlive its terminal.
fn keeping_nohup(install: impl FnOnce()) {
    // SAFETY: ignoring a signal installs no code, and `install` then sets this one's handler anew.
    #[cfg(unix)]
    let ignore_hangup = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN };
    #[cfg(not(unix))]
    let ignore_hangup = || false;
    let was_ignored = ignore_hangup();
    install();
    if was_ignored {
        ignore_hangup();
    }
}

fn handle() {
    let waited = ASKED_AT.get_or_init(Instant::now).elapsed();
    std::thread::sleep(PATIENCE.saturating_sub(waited));
    if waited > ECHO || !HEEDED.load(SeqCst) {
        let _ = writeln!(std::io::stderr(), "\nStopped. To go on, run the same command with --resume.");
        std::process::exit(EXIT_CODE.into());
    }
}

/// Whether the user has pressed Ctrl-C. A caller that is told so must end the command soon.
pub(super) fn heed() -> bool {
    let asked = ASKED_AT.get().is_some();
    HEEDED.fetch_or(asked, SeqCst);
    asked
}
