use std::path::Path;
use std::time::Duration;

use crate::bots::Programs;
use crate::games::Registry;
use crate::input::{Assignment, BadInput, Place, Source};
use crate::study::{Error, Study};

const MAX_THREADS: u16 = 1024;

/// The options of every command that plays a study.
#[derive(Debug, clap::Args)]
pub(super) struct StudyArgs {
    /// Games for each variant, in place of the study's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<String>,
    /// The seed, in place of the study's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Threads to play on [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
    /// Change one key of the study, such as setup.points.2=560
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<String>,
    /// Let `cmd:` bots start their programs. Give it only for a study that you trust
    #[arg(long)]
    allow_commands: bool,
    /// How long a `cmd:` bot may take over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    command_timeout: u32,
}

impl StudyArgs {
    /// Reads a study with these options laid over it.
    pub fn read(&self, source: &Source, registry: &Registry) -> Result<Study, BadInput> {
        let mut overrides =
            self.sets.iter().map(|set| Assignment::parse("--set", set)).collect::<Result<Vec<_>, _>>()?;
        if let Some(games) = &self.games {
            let place = Place::new(format!("--games {games}"));
            overrides.push(Assignment { place, ..Assignment::parse("--games", &format!("games={games}"))? });
        }
        let mut study = Study::read(source, &overrides, registry)?;
        study.header.seed = self.seed.unwrap_or(study.header.seed);
        let folder = if let Source::Disk(path) = source { path.parent() } else { None };
        let patience = Duration::from_secs(self.command_timeout.into());
        study.external_bots.programs =
            self.allow_commands.then(|| Programs::new(folder.unwrap_or(Path::new("")), patience));
        Ok(study)
    }

    pub fn sets_games(&self) -> bool {
        self.games.is_some()
    }

    pub fn threads(&self) -> Option<u16> {
        self.threads
    }

    /// These options again, but for `--threads`, to hand to another run of `norn`.
    pub fn words(&self) -> Vec<String> {
        let mut words: Vec<String> = self.games.iter().map(|games| format!("--games={games}")).collect();
        words.extend(self.seed.map(|seed| format!("--seed={seed}")));
        words.extend(self.sets.iter().map(|set| format!("--set={set}")));
        if self.allow_commands {
            words.extend(["--allow-commands".into(), format!("--command-timeout={}", self.command_timeout)]);
        }
        words
    }

    /// Sizes rayon's pool. Call it before anything is played.
    pub fn start_threads(&self) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build_global().map_err(|error| Error::Failure(format!("cannot start the threads: {error}")))
    }
}

/// The study file at `path`, or else the shipped study of that name.
pub(super) fn find_study(path: &Path) -> Result<Source, BadInput> {
    if path.is_file() {
        return Ok(Source::Disk(path.to_owned()));
    }
    Source::find_among(&path.to_string_lossy(), &shipped_studies(), None)
}

/// The quick studies, and then the slow ones.
pub(super) fn shipped_studies() -> Vec<Source> {
    let mut studies = [Source::shipped(""), Source::shipped("slow")].concat();
    studies.retain(|source| source.path().extension().is_some_and(|ending| ending == "toml"));
    studies
}
