use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::file::VariantSpec;
use super::results::{Results, VariantResult};
use super::{Error, Study};
use crate::engine::{Contest, GameFailure, Lineup, Runner, Watch};
use crate::games::Fixture;
use crate::input::{Assignment, BadInput, Place, Settings, suggest};

const DEFAULT_MOVE_CAP: u32 = 100_000;
const MAX_MOVE_CAP: u32 = 10_000_000;

/// One variant at one cell of the sweep, ready to play.
#[derive(Clone)]
pub(crate) struct Variant {
    /// The name of its `[[variant]]`, and then its swept values.
    pub name: String,
    /// The name of its `[[variant]]` alone.
    pub family: String,
    pub swept: IndexMap<String, Value>,
    /// The index of the variant that it is compared with.
    pub baseline: Option<usize>,
    pub fixture: Arc<dyn Fixture>,
    /// Every key under `setup`, with its value.
    pub setup: Value,
    pub warnings: Vec<String>,
}

/// A study whose every variant has been set up and checked.
pub(crate) struct Plan {
    pub study: Study,
    pub variants: Vec<Variant>,
}

#[derive(Serialize, Deserialize)]
struct LineupKeys {
    bots: Vec<String>,
    rotate: bool,
    move_cap: u32,
}

impl Study {
    /// Sets up every variant at every cell of the sweep. Each is compared with the first variant at the
    /// same cell; if there is only one variant, with the first cell.
    pub fn plan(&self) -> Result<Plan, BadInput> {
        let cells = self.sweep.iter().fold(vec![Vec::new()], |cells, values| {
            let extend =
                |cell: &Vec<Assignment>, value: &Assignment| cell.iter().chain([value]).cloned().collect();
            cells.iter().flat_map(|cell| values.iter().map(move |value| extend(cell, value))).collect()
        });
        let (mut variants, mut faults) = (Vec::new(), Vec::new());
        for (spec_index, spec) in self.variants.iter().enumerate() {
            for (cell_index, cell) in cells.iter().enumerate() {
                let baseline = match (spec_index, cell_index) {
                    (0, 1..) if self.variants.len() == 1 => Some(0),
                    (0, _) => None,
                    _ => Some(cell_index),
                };
                match self.variant(spec, cell) {
                    Ok(variant) => variants.push(Variant { baseline, ..variant }),
                    Err(fault) => faults.push(fault),
                }
            }
        }
        BadInput::gather(faults).map(|()| Plan { study: self.clone(), variants })
    }

    /// Sets up one variant with `swept` laid over it, and no baseline.
    pub fn variant(&self, spec: &VariantSpec, swept: &[Assignment]) -> Result<Variant, BadInput> {
        let assignments = [&self.base, &spec.assignments, swept].concat();
        let settings = Settings::new("setup", &assignments, &self.source);
        let game = (self.game.prepare)(&settings).map_err(|error| settings.blame("", error))?;
        self.header.fair.check_seats(game.seats()).map_err(|error| error.at(Place::new(&self.source)))?;
        let (lineup, lineup_settings) = self.lineup(&assignments, game.seats())?;
        let fixture =
            game.seat(lineup, &self.guests).map_err(|error| lineup_settings.blame("bots", error))?.into();
        let (setup, mut warnings) = settings.finish();
        warnings.extend(self.overruled(&assignments));
        let swept: IndexMap<String, Value> =
            swept.iter().map(|a| (a.key.to_string(), a.value.clone())).collect();
        let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let name = swept
            .iter()
            .fold(spec.name.clone(), |name, (key, value)| format!("{name}, {key}={}", shown(value)));
        Ok(Variant { name, family: spec.name.clone(), swept, baseline: None, fixture, setup, warnings })
    }

    fn lineup(&self, assignments: &[Assignment], seats: usize) -> Result<(Lineup, Settings), BadInput> {
        let mut own: Vec<Assignment> =
            assignments.iter().filter(|a| a.key.0[0] != "setup").cloned().collect();
        for assignment in own.iter_mut().filter(|a| a.key.0 == ["bots"] && a.value.is_string()) {
            assignment.value = vec![assignment.value.clone(); seats].into();
        }
        let settings = Settings::new("", &own, &self.source);
        let defaults =
            LineupKeys { bots: vec!["heuristic".into(); seats], rotate: false, move_cap: DEFAULT_MOVE_CAP };
        let LineupKeys { bots, rotate, move_cap } = settings.resolve(&defaults)?;
        if bots.len() != seats {
            let problem = format!("`bots` names {} for {seats} seats", bots.len());
            let cure = "Name one bot for each seat, or one for all, like `bots = \"heuristic\"`.";
            return Err(settings.blame("bots", BadInput::new(problem, cure)));
        }
        settings.within("move_cap", move_cap, 1..=MAX_MOVE_CAP)?;
        let bots = bots.iter().map(|name| name.trim().to_owned()).collect();
        Ok((Lineup { bots, rotate, move_cap, wins_only: self.wins_only }, settings))
    }

    /// A warning for each `--set` that a variant or the sweep sets again.
    fn overruled(&self, assignments: &[Assignment]) -> Vec<String> {
        let (base, later) = assignments.split_at(self.base.len());
        let overruled = base.iter().filter(|set| set.place.is_option()).filter_map(|set| {
            let winner = later.iter().find(|other| set.key.under(&other.key).is_some())?;
            Some(format!("{} is overruled by {}.", set.place, winner.place))
        });
        overruled.collect()
    }
}

impl Plan {
    /// The variant of that name, or the first.
    pub fn variant(&self, name: Option<&str>) -> Result<&Variant, BadInput> {
        let Some(name) = name else { return Ok(&self.variants[0]) };
        let named = self.variants.iter().find(|variant| variant.name == name);
        named.ok_or_else(|| {
            BadInput::new(
                format!("unknown variant `{name}`"),
                suggest(name, self.variants.iter().map(|v| &v.name)),
            )
        })
    }

    /// Plays the whole study, and saves nothing.
    pub fn run(&self, watch: &dyn Watch) -> Result<Results, Error> {
        play(&self.study, &self.variants, self.study.header.seed, 0..self.study.header.games, watch)
    }
}

pub(super) fn play(
    study: &Study,
    variants: &[Variant],
    seed: u64,
    games: std::ops::Range<u64>,
    watch: &dyn Watch,
) -> Result<Results, Error> {
    let contests = variants.iter().map(|variant| (&*variant.fixture as &dyn Contest, variant.baseline));
    let mut runner = Runner::new(contests, seed);
    let mut tallies = runner.empty_tallies();
    let explain = |GameFailure { variant, game, reason }| {
        let (study, variant): (_, &Variant) = (&study.source, &variants[variant]);
        Error::Failure(format!(
            "{study}, variant `{}`, game {game}: {reason}.\n  `norn replay` with --game {game} shows it.",
            variant.name
        ))
    };
    if runner.play(games.clone(), &mut tallies, watch).map_err(explain)? < games.end {
        return Err(Error::Interrupted);
    }
    let variants =
        variants.iter().zip(tallies).map(|(variant, tallies)| VariantResult::new(variant, tallies));
    Ok(Results { seed, ..Results::new(study, variants.collect()) })
}
