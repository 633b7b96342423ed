//! `tune`, `price`, `sensitivity`, `ladder` and `fit`.

use std::path::PathBuf;

use serde::Serialize;

use super::output::{Output, warn};
use super::session_args::SessionArgs;
use super::study_args::{StudyArgs, find_study};
use crate::games::Registry;
use crate::report::{self, Page, Unit, counted};
use crate::study::advice::{fit, ladder, price, sensitivity, tune};
use crate::study::{Error, OutputFile, Plan, Session};

/// What all five take.
#[derive(Debug, clap::Args)]
pub(super) struct Subject {
    /// A study file, or the name of a shipped study
    #[arg(value_name = "STUDY")]
    path: PathBuf,
    /// Use only this variant of the study
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    pub(super) session: SessionArgs,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  norn tune pig --vary setup.head_start.2=0..20 --target win.seat1=0.5")]
pub(super) struct TuneArgs {
    /// A key and the range to search, such as setup.points.2=400..700. May be repeated
    #[arg(long, required = true, value_name = "KEY=LOW..HIGH")]
    vary: Vec<String>,
    /// A metric and the value wanted, such as win.seat1=0.5. May be repeated
    #[arg(long, required = true, value_name = "METRIC=VALUE")]
    target: Vec<String>,
    #[command(flatten)]
    subject: Subject,
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  norn ladder pig --games 10000 --rung greedy --rung heuristic --rung mcts:500"
)]
pub(super) struct LadderArgs {
    /// A bot to rate. Repeat it for each [default: random, greedy, heuristic, expert, mcts:200 and the study's own]
    #[arg(long, value_name = "BOT")]
    rung: Vec<String>,
    /// The most games for a match or a variant in which an mcts: or cmd: bot plays
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    search_games: u64,
    #[command(flatten)]
    subject: Subject,
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  norn price heroscape-cards --games 10000\n  norn price my.toml --unit \"Frost Giant\""
)]
pub(super) struct PriceArgs {
    /// Price only this card, by the others' mean price, in at most 30,000 games unless --games is given
    #[arg(long, value_name = "NAME")]
    unit: Option<String>,
    #[command(flatten)]
    subject: Subject,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  norn fit pig --set bots=heuristic:careful --games 4000 --rounds 10")]
pub(super) struct FitArgs {
    /// A weight to fit. May be repeated [default: all]
    #[arg(long, value_name = "NAME")]
    weight: Vec<String>,
    /// Rounds of self-play, each of the study's number of games
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    #[command(flatten)]
    subject: Subject,
}

impl Subject {
    pub(super) fn plan(&self, registry: &Registry) -> Result<Plan, Error> {
        self.study.start_threads()?;
        let plan = self.study.read(&find_study(&self.path)?, registry)?.narrowed(self.variant.as_deref())?;
        warn(plan.variants.iter().flat_map(|variant| &variant.warnings));
        Ok(plan)
    }
}

pub(super) fn tune(args: &TuneArgs, registry: &Registry, output: Output) -> Result<(), Error> {
    let plan = args.subject.plan(registry)?;
    let tuning = tune::Tuning::new(&plan, &args.vary, &args.target)?;
    let options = [("--vary", args.vary.join(" ")), ("--target", args.target.join(" "))];
    let mut session = args.subject.session.open("tune", &plan, &options)?;
    let tuned = tuning.run(&mut session)?;
    publish("tune.json", &tuned, report::advice::tune::page(&tuned), session, output)
}

pub(super) fn price(args: &PriceArgs, registry: &Registry, output: Output) -> Result<(), Error> {
    let mut plan = args.subject.plan(registry)?;
    let others = plan.variants.split_off(1);
    if args.unit.is_some() && !args.subject.study.sets_games() {
        plan.study.header.games = plan.study.header.games.min(price::UNIT_GAMES);
    }
    let appraisal = price::Appraisal::new(&plan, args.unit.as_deref())?;
    let options = [("--unit", args.unit.clone().unwrap_or_default())];
    let mut session = args.subject.session.open("price", &plan, &options)?;
    let mut list = appraisal.run(&mut session)?;
    if plan.variants[0].ignored.iter().any(|ignored| ignored.key.starts_with("setup.points.")) {
        let warning =
            "The study's typed armies are ignored: a price compares cards in armies drawn at random.";
        list.basis.warnings.push(warning.into());
    }
    if !others.is_empty() {
        let name = &plan.variants[0].name;
        list.basis.warnings.push(format!("Only the variant “{name}” is priced. --variant picks another."));
    }
    publish("price.json", &list, report::advice::price::page(&list), session, output)
}

pub(super) fn sensitivity(args: &Subject, registry: &Registry, output: Output) -> Result<(), Error> {
    let plan = args.plan(registry)?;
    let mut session = args.session.open("sensitivity", &plan, &[])?;
    let found = sensitivity::run(&plan, &mut session)?;
    publish("sensitivity.json", &found, report::advice::sensitivity::page(&found), session, output)
}

pub(super) fn ladder(args: &LadderArgs, registry: &Registry, output: Output) -> Result<(), Error> {
    let plan = args.subject.plan(registry)?;
    let climb = ladder::Climb::new(&plan, &args.rung, args.search_games)?;
    let options = [("--rung", args.rung.join(" ")), ("--search-games", args.search_games.to_string())];
    let mut session = args.subject.session.open("ladder", &plan, &options)?;
    let ladder = climb.run(&mut session)?;
    publish("ladder.json", &ladder, report::advice::ladder::page(&ladder), session, output)
}

pub(super) fn fit(args: &FitArgs, registry: &Registry, output: Output) -> Result<(), Error> {
    let plan = args.subject.plan(registry)?;
    let fitting = fit::Fitting::new(&plan, &args.weight)?;
    let options = [("--weight", args.weight.join(" ")), ("--rounds", args.rounds.to_string())];
    let mut session = args.subject.session.open("fit", &plan, &options)?;
    let fit = fitting.run(args.rounds, &mut session)?;
    session.finish(&[json_file("fit.json", &fit)?])?;
    output.answer(&fit, || {
        let verdict = match fit.estimate {
            wins if wins.low > fit.par => "stronger than",
            wins if wins.high < fit.par => "weaker than",
            _ => "not measurably stronger than",
        };
        let (wins, games) = (Unit::Chance.phrase(fit.estimate), counted(fit.estimate.n, "fresh game"));
        let (bot, start, par) = (&fit.bot, &fit.start, Unit::Chance.exact(fit.par));
        format!("{bot}\nThis is {verdict} {start}: it wins {wins} of {games}, where an equal share is {par}.")
    })
}

pub(super) fn publish(
    name: &str,
    answer: &impl Serialize,
    page: Page,
    session: Session,
    output: Output,
) -> Result<(), Error> {
    publish_with(Vec::new(), name, answer, page, session, output)
}

/// Saves a command's page, its answer as the JSON file `name`, and `others`, and prints the answer.
pub(super) fn publish_with(
    others: Vec<OutputFile>,
    name: &str,
    answer: &impl Serialize,
    mut page: Page,
    session: Session,
    output: Output,
) -> Result<(), Error> {
    page.heading("To repeat it").command(typed_command());
    if report::Neighbours::of(session.folder()).has_index {
        page.link_to_index();
    }
    let mut files = page.files()?;
    files.push(json_file(name, answer)?);
    files.extend(others);
    let folder = session.finish(&files)?;
    super::run::refresh_index(&folder);
    output.answer(answer, || format!("{}Report: {}", page.terminal(), folder.display()))
}

pub(super) fn json_file(name: &str, answer: &impl Serialize) -> Result<OutputFile, Error> {
    let text = serde_json::to_string_pretty(answer).map_err(|error| Error::Failure(error.to_string()))?;
    Ok(OutputFile::new(name, text + "\n"))
}

/// This command, without the options that cannot change its answer.
fn typed_command() -> Vec<String> {
    let mut typed = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = vec!["norn".to_owned()];
    while let Some(word) = typed.next() {
        match word.split('=').next() {
            Some("--out" | "--threads") if !word.contains('=') => drop(typed.next()),
            Some("--out" | "--threads" | "--resume" | "--fresh" | "--json") => {}
            _ => words.push(word),
        }
    }
    words
}
