use std::path::{Path, PathBuf};

use super::session::{Console, Session, Start, changed};
use crate::input::{BadInput, Place};
use crate::study::Error;
use crate::study::plan::{Job, Plan, SHARD, Shard};
use crate::study::results::{Precision, Results};
use crate::study::storage::{
    Found, Mark, OutputFile, OutputFolder, RESULTS, SPOOL, Saved, read_shard, records,
};

/// Where a partial report goes if the folder has finished results.
const PARTIAL: &str = "partial";

/// How much of a study `norn run` plays, and what it keeps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub shard: Option<Shard>,
    pub precision: Option<f64>,
    pub records: bool,
}

impl Extent {
    fn job(self, plan: &Plan) -> Job {
        let options = [
            self.records.then(|| ("--records", "on".to_owned())),
            self.precision.map(|goal| ("--precision", goal.to_string())),
        ];
        let job = Job::new("run", plan, &options.into_iter().flatten().collect::<Vec<_>>());
        self.shard.into_iter().fold(job, |job, shard| job.with(SHARD, shard))
    }

    /// Which of `count` shards are not yet finished in their usual folders under `whole`. It refuses if
    /// `--resume` would in any of them, unless `fresh`, which empties them all.
    pub fn missing_shards(
        self,
        plan: &Plan,
        whole: &Path,
        count: u32,
        fresh: bool,
    ) -> Result<Vec<u32>, Error> {
        let (common, mut missing) = (self.job(plan), Vec::new());
        for shard in (1..=count).map(|number| Shard { number, count }) {
            let (path, job) = (shard.folder_in(whole), common.clone().with(SHARD, shard));
            let found = Found::all_in(&path);
            if fresh && path.exists() {
                let mut folder = OutputFolder::open(&path)?;
                found.iter().for_each(Found::discard);
                folder.replace(&[])?;
            }
            let finished = read_shard(&path).ok().map(|(_, saved)| saved.job);
            let mut jobs: Vec<&Job> = found.iter().filter_map(|found| found.job().ok()).collect();
            jobs.retain(|_| !fresh);
            jobs.extend(&finished);
            if let Some(other) = jobs.last().filter(|_| !jobs.contains(&&job)) {
                let problem = format!("this shard is of another run: {}", other.changes_in(&job));
                let cure = "Undo the change, choose another --out, or add --fresh to discard the old shards.";
                return Err(BadInput::new(problem, cure).at(Place::new(path.display())).into());
            }
            missing.extend((finished != Some(job)).then_some(shard.number));
        }
        Ok(missing)
    }
}

/// One study under `norn run`, from its folder's lock to its saved results.
pub(crate) struct Run<'a> {
    plan: &'a Plan,
    extent: Extent,
    stage: Stage,
}

enum Stage {
    Playing(Box<Session>),
    /// `--resume` found nothing left to do.
    Finished(OutputFolder, Box<Results>, Box<dyn Console>),
}

impl<'a> Run<'a> {
    pub fn open(
        plan: &'a Plan,
        extent: Extent,
        path: &Path,
        start: Start,
        console: Box<dyn Console>,
    ) -> Result<Self, Error> {
        let (folder, job) = (OutputFolder::open(path)?, extent.job(plan));
        let here = |error: BadInput| error.at(Place::new(path.display()));
        folder.refuse_other_results("run")?;
        let wanted = start == Start::Resume || extent.shard.is_some();
        let earlier = wanted.then(|| Saved::read(path).ok()).flatten();
        let theirs = earlier.as_ref().and_then(|saved| saved.results.shard);
        if extent.shard.is_some() && earlier.is_some() && theirs.is_none() {
            let problem = "this folder holds a whole run, which a shard would replace";
            return Err(here(BadInput::new(problem, "Give each shard an --out of its own.")).into());
        }
        if let Some((own, theirs)) = extent.shard.zip(theirs)
            && own != theirs
            && start != Start::Fresh
        {
            let cure = "Give each shard an --out of its own, or add --fresh to replace this one.";
            return Err(here(BadInput::new(format!("this folder holds shard {theirs}"), cure)).into());
        }
        if let Some(saved) = earlier.filter(|saved| start == Start::Resume && !saved.results.partial) {
            let found = Found::all_in(path);
            if saved.job != job && found.is_empty() {
                return Err(here(changed(&saved.job, &job)).into());
            }
            let whole = extent.shard.is_none() || read_shard(path).is_ok();
            if saved.job == job && whole && !found.iter().any(|found| found.job() == Ok(&job)) {
                return Ok(Self {
                    plan,
                    extent,
                    stage: Stage::Finished(folder, Box::new(saved.results), console),
                });
            }
        }
        let mut session = Session::open(plan, job, folder, start, console)?;
        session.recording = extent.records;
        Ok(Self { plan, extent, stage: Stage::Playing(Box::new(session)) })
    }

    /// Whether an earlier run has played it all.
    pub fn was_finished(&self) -> bool {
        matches!(self.stage, Stage::Finished(..))
    }

    /// Plays what is left. After Ctrl-C, the results are those so far, marked as partial.
    pub fn play(&mut self) -> Result<Results, Error> {
        let session = match &mut self.stage {
            Stage::Playing(session) => session,
            Stage::Finished(_, results, _) => return Ok((**results).clone()),
        };
        let (Plan { study, variants }, Extent { shard, precision, .. }) = (self.plan, self.extent);
        let (seed, ceiling) = (study.header.seed, study.header.games);
        let variants = &session.with_best_armies(variants, seed)?;
        let mut games = match (shard, precision) {
            (Some(shard), _) => shard.games(ceiling),
            (None, Some(_)) => 0..Precision::first_look(ceiling),
            (None, None) => 0..ceiling,
        };
        let (mut label, mut so_far) = (study.source.stem(), None);
        loop {
            let mut results = match session.play(&label, variants, seed, games.clone()) {
                Err(Error::Interrupted) => {
                    let tallies = session.checkpoint.progress().ok_or(Error::Interrupted)?.tallies.clone();
                    Results { partial: true, ..Results::new(study, variants, seed, tallies) }
                }
                played => played?,
            };
            so_far.inspect(|so_far| results.absorb(so_far));
            results.shard = shard;
            results.precision = precision.map(|goal| Precision::of(results.all_figures(), goal));
            match results.precision {
                Some(reached) if !reached.met && !results.partial && games.end < ceiling => {
                    games = games.end..reached.next_look(games.end, ceiling);
                    label = format!("{} (±{:.4} so far)", study.source.stem(), reached.widest);
                    so_far = Some(results);
                }
                _ => return Ok(results),
            }
        }
    }

    /// Saves `results` with `report`, and returns the folder that the report is in.
    pub fn publish(self, results: &Results, report: &[OutputFile]) -> Result<PathBuf, Error> {
        let mut session = match self.stage {
            Stage::Playing(session) => *session,
            Stage::Finished(mut folder, _, mut console) => {
                let warnings = rewrite_report(&mut folder, report)?;
                warnings.iter().for_each(|warning| console.note(&format!("warning: {warning}")));
                return Ok(folder.path().to_owned());
            }
        };
        let mut saved = Saved::new(session.checkpoint.job().clone(), results.clone());
        if results.partial {
            let (path, warnings) =
                publish_partial(&mut session.folder, report.iter().cloned().chain([saved.to_file()]))?;
            warnings.iter().for_each(|warning| session.console.note(&format!("warning: {warning}")));
            return Ok(path);
        }
        let mut staged = Vec::new();
        if self.extent.records {
            // Writing records takes a while, and must not put the games at risk.
            session.checkpoint.save()?;
            let log = session.checkpoint.records();
            if results.shard.is_some() {
                saved.files.insert(SPOOL.into(), log.mark());
                staged
                    .push(session.folder.stage_with(SPOOL, |file| std::io::copy(&mut log.reader()?, file))?);
            } else {
                session.console.note("Writing the records.");
                staged =
                    records::write(results, &[(log.path().to_owned(), log.mark().bytes)], &session.folder)?;
            }
        }
        if results.shard.is_some() {
            saved.files.extend(report.iter().map(|file| (file.name.clone(), Mark::of(&file.bytes))));
        }
        staged.extend(session.folder.stage_all(report.iter().chain([&saved.to_file()]))?);
        let skipped = session.folder.swap_in(staged, |_| false)?;
        Ok(session.close(&skipped))
    }
}

/// Writes a partial report, in a folder of its own if it would otherwise replace a finished one.
fn publish_partial(
    folder: &mut OutputFolder,
    files: impl Iterator<Item = OutputFile>,
) -> Result<(PathBuf, Vec<String>), Error> {
    let path = folder.path().to_owned();
    if folder.is_empty() || Saved::read(&path).is_ok_and(|saved| saved.results.partial) {
        return Ok((path, folder.replace(&files.collect::<Vec<_>>())?));
    }
    let inside = format!("{PARTIAL}/");
    let moved: Vec<_> = files.map(|file| file.in_folder(PARTIAL)).collect();
    let staged = folder.stage_all(&moved)?;
    Ok((path.join(PARTIAL), folder.swap_in(staged, |name| !name.starts_with(&inside))?))
}

/// Replaces a folder's report, and keeps the results and records that it was made from. Returns any warnings.
pub(crate) fn rewrite_report(folder: &mut OutputFolder, report: &[OutputFile]) -> Result<Vec<String>, Error> {
    let staged = folder.stage_all(report)?;
    let keep = |name: &str| [RESULTS, SPOOL].contains(&name) || name.contains('/');
    folder.swap_in(staged, keep)
}
