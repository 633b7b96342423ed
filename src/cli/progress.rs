use std::fmt::Write;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::engine::Watch;

/// A bar on standard error with the rate and the time left. indicatif hides it if that is no terminal.
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub fn new(name: &str, games: u64) -> Self {
        let rate = |state: &ProgressState, out: &mut dyn Write| {
            let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
        };
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%  {rate} games/s  {eta} left")
            .expect("the template is well formed")
            .with_key("rate", rate);
        let bar = ProgressBar::new(games).with_style(style).with_message(name.to_owned());
        Self(bar.with_finish(ProgressFinish::AndClear))
    }
}

impl Watch for Progress {
    fn played(&self, games: u64) {
        self.0.inc(games);
    }
}
