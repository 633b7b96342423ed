use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::SetupKeys;
use super::file::{Study, VariantSpec};
use crate::bots::{BotName, Programs};
use crate::engine::{GameFailure, Lineup};
use crate::games::{ArmyGames, Chosen, DynGame, SearchOptions};
use crate::input::{
    Assignment, BadInput, FileRead, Ignored, Key, Place, Settings, Source, noting_reads, suggest,
};
use crate::study::Error;
use crate::study::armies::FoundArmies;

const SCRIPT_ENDINGS: [&str; 8] = ["py", "js", "mjs", "rb", "sh", "lua", "pl", "jar"];
const DEFAULT_MOVE_CAP: u32 = 100_000;
const MAX_MOVE_CAP: u32 = 10_000_000;

type ArmySearch = (Box<dyn ArmyGames>, SearchOptions);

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
    pub game: Arc<dyn DynGame>,
    /// Every key under `setup`, with its value.
    pub setup: SetupKeys,
    pub warnings: Vec<String>,
    pub ignored: Vec<Ignored>,
    /// The user's files that it was set up from.
    pub files: Vec<FileRead>,
    /// The armies of its `"best"` seats, once they have been searched for.
    pub armies: Option<FoundArmies>,
}

impl Variant {
    /// The means to search for its best armies, unless it has them already or asks for none.
    pub fn army_search(&self) -> Result<Option<ArmySearch>, BadInput> {
        let Some(options) = self.game.army_search().filter(|_| self.armies.is_none()) else {
            return Ok(None);
        };
        let own = self.game.lineup();
        let lineup =
            Lineup { bots: vec![options.bots.clone(); own.bots.len()], rotate: false, ..own.clone() };
        Ok(self.game.army_games(Chosen::BestSeats, lineup)?.map(|games| (games, options)))
    }

    /// This variant, with its `"best"` seats bringing `found`.
    pub fn with_armies(&self, found: &FoundArmies) -> Result<Self, BadInput> {
        let games = self.game.army_games(Chosen::BestSeats, self.game.lineup().clone())?;
        let game = games.expect("only a game with armies is searched").with_mixes(&found.mixes)?;
        Ok(Self { game, armies: Some(found.clone()), ..self.clone() })
    }

    /// Refuses a search that could not be played, before any game is.
    fn check_army_search(&self, settings: &Settings) -> Result<(), BadInput> {
        let Some((games, _)) = self.army_search()? else { return Ok(()) };
        games.with_mixes(&[]).map_err(|error| settings.blame("search.bots", error))?;
        let market = games.market();
        for seat in market.best_seats() {
            let buyer = &market.buyers[seat];
            if buyer.requires.is_empty() && market.affordable(buyer, &[]).next().is_none() {
                let problem =
                    format!("no card of the pool fits Player {}'s points, zone and copies", seat + 1);
                let cure = "Add cards or copies to `pool`, or give the seat more points or a larger zone.";
                return Err(settings.blame("armies", BadInput::new(problem, cure)));
            }
        }
        Ok(())
    }

    /// Why `key` can have no effect on its games, if the game knows that it cannot.
    pub fn why_ignored(&self, key: &str) -> Option<&'static str> {
        let covers = |ignored: &&Ignored| Key::parse(key).under(&Key::parse(&ignored.key)).is_some();
        self.ignored.iter().find(covers).map(|ignored| ignored.reason)
    }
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
    remove_luck: bool,
}

impl Study {
    /// Sets up every variant at every cell of the sweep. Each is compared with the first variant at the
    /// same cell; if there is only one variant, with the first cell.
    pub fn plan(&self) -> Result<Plan, BadInput> {
        let (variants, reads) = noting_reads(|| self.all_variants());
        let mut variants = variants?;
        let unplayed: Vec<String> =
            reads.played.into_iter().filter(|(_, played)| !played).map(|(warning, _)| warning).collect();
        variants.iter_mut().for_each(|variant| variant.warnings.extend_from_slice(&unplayed));
        Ok(Plan { study: self.clone(), variants })
    }

    fn all_variants(&self) -> Result<Vec<Variant>, BadInput> {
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
        BadInput::gather(faults)?;
        self.check_headline(&variants)?;
        Ok(variants)
    }

    fn check_headline(&self, variants: &[Variant]) -> Result<(), BadInput> {
        let known = || variants.iter().flat_map(|variant| variant.game.metrics()).map(|metric| &metric.name);
        let unknown = self.header.headline.iter().filter(|&name| !known().any(|own| own == name));
        BadInput::gather(unknown.map(|name| {
            let problem = format!("`headline` names the unknown metric `{name}`");
            BadInput::new(problem, suggest(name, known())).at(self.headline_place.clone())
        }))
    }

    /// Whether the study or its first variant sets this key, or the list or table that holds it.
    pub fn sets_key(&self, key: &str) -> bool {
        self.base
            .iter()
            .chain(&self.variants[0].assignments)
            .any(|set| Key::parse(key).under(&set.key).is_some())
    }

    /// The game's own value of each swept key, as far as the study sets no other.
    pub fn swept_defaults(&self) -> IndexMap<String, Value> {
        let unswept = self.sweep.first().and_then(|_| self.variant(&self.variants[0], &[]).ok());
        let keys =
            self.sweep.iter().map(|values| &values[0].key).filter(|key| !self.sets_key(&key.to_string()));
        keys.filter_map(|key| Some((key.to_string(), unswept.as_ref()?.setting(key)?))).collect()
    }

    /// Sets up one variant with `swept` laid over it, and no baseline.
    pub fn variant(&self, spec: &VariantSpec, swept: &[Assignment]) -> Result<Variant, BadInput> {
        let assignments = [&self.base, &spec.assignments, swept].concat();
        let settings = Settings::new("setup", &assignments, &self.source);
        let (game, reads) = noting_reads(|| (self.game.prepare)(&settings));
        let game = game.map_err(|error| settings.blame("", error))?;
        self.header.fair.check_seats(game.seats()).map_err(|error| error.at(Place::new(&self.source)))?;
        let (lineup, lineup_settings) = self.lineup(&assignments, game.seats())?;
        let (game, bots_reads) = noting_reads(|| {
            lineup.bots.iter().for_each(|bot| self.read_program(bot));
            let mut external_bots = self.external_bots.clone();
            external_bots.named_in = Some(self.source.clone());
            game.with_bots(lineup, &external_bots)
        });
        let game = game.map_err(|error| lineup_settings.blame("bots", error))?.into();
        let mut files = [reads.files, bots_reads.files].concat();
        files.sort();
        files.dedup();
        let ignored = settings.take_ignored();
        let (setup, mut warnings) = settings.finish();
        warnings.extend(reads.unread);
        warnings.extend(self.overruled(&assignments));
        let swept: IndexMap<String, Value> =
            swept.iter().map(|a| (a.key.to_string(), a.value.clone())).collect();
        let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let name = swept
            .iter()
            .fold(spec.name.clone(), |name, (key, value)| format!("{name}, {key}={}", shown(value)));
        let variant = Variant {
            name,
            family: spec.name.clone(),
            swept,
            baseline: None,
            game,
            setup: SetupKeys::new(&setup),
            warnings,
            ignored,
            files,
            armies: None,
        };
        variant.check_army_search(&Settings::new("setup", &assignments, &self.source))?;
        Ok(variant)
    }

    fn lineup(&self, assignments: &[Assignment], seats: usize) -> Result<(Lineup, Settings), BadInput> {
        let mut own: Vec<Assignment> =
            assignments.iter().filter(|a| a.key.0[0] != "setup").cloned().collect();
        for assignment in own.iter_mut().filter(|a| a.key.0 == ["bots"] && a.value.is_string()) {
            assignment.value = vec![assignment.value.clone(); seats].into();
        }
        let settings = Settings::new("", &own, &self.source);
        let defaults = LineupKeys {
            bots: vec![self.game.default_bot.into(); seats],
            rotate: false,
            move_cap: DEFAULT_MOVE_CAP,
            remove_luck: false,
        };
        let LineupKeys { bots, rotate, move_cap, remove_luck } = settings.resolve(&defaults)?;
        if bots.len() != seats {
            let problem = format!("`bots` names {} for {seats} seats", bots.len());
            let cure = "Name one bot for each seat, or one for all, like `bots = \"expert\"`.";
            return Err(settings.blame("bots", BadInput::new(problem, cure)));
        }
        settings.within("move_cap", move_cap, 1..=MAX_MOVE_CAP)?;
        let bots = bots.iter().map(|name| name.trim().to_owned()).collect();
        Ok((
            Lineup {
                bots,
                rotate,
                move_cap,
                wins_only: self.wins_only,
                tested_cards: self.tested_cards.clone(),
                remove_luck,
            },
            settings,
        ))
    }

    /// Reads the user's own program or script behind a `cmd:` bot, so that it counts among the variant's files.
    fn read_program(&self, bot: &str) {
        let BotName::Command(command) = BotName::parse(bot) else { return };
        let words = Programs::words(command);
        let folder = self.source.path().parent().unwrap_or(Path::new(""));
        let is_code = |(index, word): &(usize, &String)| {
            let is_script = word.rsplit_once('.').is_some_and(|(_, ending)| SCRIPT_ENDINGS.contains(&ending));
            is_script || (*index == 0 && Path::new(word).is_relative())
        };
        for (_, word) in words.iter().enumerate().filter(is_code) {
            // A word that names no file here is a program that is installed, such as `python3`.
            let _ = Source::Disk(folder.join(word)).bytes().or_else(|_| Source::Disk(word.into()).bytes());
        }
    }

    /// Names the study, the variant and the game that failed, with the command that shows it.
    pub fn explain(&self, failure: &GameFailure, variants: &[Variant], seed: u64) -> Error {
        let (GameFailure { game, reason, .. }, variant) = (failure, &variants[failure.variant]);
        let study = match &self.source {
            Source::Disk(path) => path.display().to_string(),
            shipped => shipped.stem(),
        };
        let mut words = vec![study, "--game".into(), game.to_string(), "--seed".into(), seed.to_string()];
        let mut sets = self.sets.clone();
        // A command such as `tune` makes variants that the study file does not have.
        let in_study =
            variant.swept.keys().cloned().eq(self.sweep.iter().map(|values| values[0].key.to_string()));
        if !in_study {
            sets.extend(variant.swept.iter().map(|(key, value)| format!("{key}={value}")));
        }
        words
            .extend(["--variant".to_owned(), if in_study { &variant.name } else { &variant.family }.clone()]);
        words.extend(sets.into_iter().flat_map(|set| ["--set".to_owned(), set]));
        words.extend(self.external_bots.programs.is_some().then(|| "--allow-commands".to_owned()));
        let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        Error::Failure(format!(
            "{}, variant `{}`, game {game}: {reason}.\n  To see the game: norn replay {command}",
            self.source, variant.name
        ))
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

impl Variant {
    /// The value of a key under `setup`.
    pub fn setting(&self, key: &Key) -> Option<Value> {
        key.under(&Key::parse("setup"))?.find(&self.setup.tree()).cloned()
    }

    /// Whether `part` is its family, or one of its swept values as `key=value`, where the key's end will do.
    fn has_part(&self, part: &str) -> bool {
        let is_swept = |(end, wanted): (&str, &str)| {
            self.swept.iter().any(|(key, value)| {
                let shown = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                format!(".{key}").ends_with(&format!(".{}", end.trim())) && shown == wanted.trim()
            })
        };
        part.trim() == self.family || part.split_once('=').is_some_and(is_swept)
    }

    /// A checksum of its settings, its bots and the user's files, by which reports of it know each other.
    pub fn fingerprint(&self) -> String {
        let (mut crc, mut facts) = (flate2::Crc::new(), super::job::facts(self));
        // These do not change the question, only how closely it is answered.
        facts.retain(|name, _| {
            !["the armies", "`remove_luck", "`setup.search"].iter().any(|key| name.starts_with(key))
        });
        crc.update(format!("{} {facts:?}", env!("CARGO_PKG_VERSION")).as_bytes());
        format!("{:08x}", crc.sum())
    }
}

impl Plan {
    /// The variant of that name, or the first. A cell of a sweep also answers to parts of its name.
    pub fn variant(&self, name: Option<&str>) -> Result<&Variant, BadInput> {
        let Some(name) = name else { return Ok(&self.variants[0]) };
        if let Some(named) = self.variants.iter().find(|variant| variant.name == name) {
            return Ok(named);
        }
        let fitting =
            self.variants.iter().filter(|variant| name.split(',').all(|part| variant.has_part(part)));
        match fitting.collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => {
                let cure = suggest(name, self.variants.iter().map(|variant| &variant.name));
                Err(BadInput::new(format!("unknown variant `{name}`"), cure))
            }
            [first, ref others @ ..] => {
                let problem = format!("`{name}` fits {} variants", 1 + others.len());
                Err(BadInput::new(problem, format!("Add what tells them apart, as in `{}`.", first.name)))
            }
        }
    }
}
