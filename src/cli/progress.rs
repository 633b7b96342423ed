use std::fmt::Write;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::study::Console;

/// A bar on standard error with the rate and the time left. indicatif hides it if that is no terminal.
#[derive(Default)]
pub(super) struct Progress(Option<ProgressBar>);

fn bar(done: u64) -> ProgressBar {
    let rate = |state: &ProgressState, out: &mut dyn Write| {
        let _ = match state.per_sec() {
            slow @ ..10.0 => write!(out, "{slow:.2}"),
            fast => write!(out, "{}", HumanCount(fast as u64)),
        };
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%  {rate} games/s  {eta} left")
        .expect("the template is well formed")
        .with_key("rate", rate);
    let bar = ProgressBar::no_length().with_style(style).with_position(done);
    // Games from before a checkpoint must not count toward the rate.
    bar.reset_eta();
    bar.with_finish(ProgressFinish::AndClear)
}

impl Console for Progress {
    fn progress(&mut self, label: &str, done: u64, total: u64) {
        let bar = self.0.get_or_insert_with(|| bar(done));
        bar.set_length(total);
        bar.set_message(label.to_owned());
        bar.set_position(done);
    }

    fn clear(&mut self) {
        self.0 = None;
    }

    fn note(&mut self, line: &str) {
        self.clear();
        super::output::note(line);
    }
}
