//! The short form of a report, which the index and the other reports in its folder quote.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::games::ArmyChoice;
use crate::stats::Estimate;
use crate::study::{Balance, OutputFile};

const FILE: &str = ".norn-brief";

/// Earlier releases wrote only the title, the warnings and the answers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Brief {
    pub title: String,
    #[serde(default)]
    pub game: String,
    pub warnings: Vec<String>,
    pub answers: Vec<(Option<Balance>, String)>,
    /// What to change, if the report knows.
    #[serde(default)]
    pub change: Option<String>,
    #[serde(default)]
    pub purpose: Purpose,
}

/// What a report is to the others in its folder. Variants are named by their fingerprints, so that an answer is
/// never taken from other settings, other bots or an earlier version of a user's files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Purpose {
    #[default]
    Alone,
    /// A study's report, and the folders of the reports that it took in.
    Study {
        sources: Vec<String>,
        /// Its variants, if they differ in nothing but how the armies are picked.
        #[serde(default)]
        armies: Vec<WithArmies>,
    },
    /// `tune` found the settings that give the seats these shares of the wins.
    Tune { variant: String, shares: Vec<(usize, f64)>, fix: String },
    /// `ladder` repeated the headline figures with other bots.
    Ladder { checks: Vec<Check> },
    /// `sensitivity` repeated them with other readings of the rules.
    Sensitivity { checks: Vec<Check> },
}

/// The verdict on a scenario with one way of picking the armies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct WithArmies {
    pub variant: String,
    pub choice: ArmyChoice,
    pub balance: Balance,
    /// By seat.
    pub wins: Vec<Estimate>,
}

/// How one headline figure stood up to other bots or other rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Check {
    pub variant: String,
    pub metric: String,
    /// What it was tried with, such as "stronger bots".
    pub tried: String,
    /// Whether every change was surely small.
    pub holds: bool,
    /// If it surely moved, a sentence on its largest change.
    pub moves: Option<String>,
    /// If a seat of its variant gains by switching to a simple bot, a sentence on that.
    #[serde(default)]
    pub weak_play: Option<String>,
}

impl Brief {
    pub fn file(&self) -> OutputFile {
        OutputFile::new(FILE, serde_json::to_string(self).expect("every key is a string") + "\n")
    }

    /// The reports directly in `folder`, each with its own folder's name, in the order of those names.
    pub fn all_in(folder: &Path) -> Vec<(String, Self)> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        let read = |name: String| {
            let brief = serde_json::from_slice(&fs::read(folder.join(&name).join(FILE)).ok()?).ok()?;
            Some((name, brief))
        };
        names.into_iter().filter_map(read).collect()
    }
}

/// What lies beside a report's folder.
#[derive(Debug, Default)]
pub(crate) struct Neighbours {
    pub(super) briefs: Vec<(String, Brief)>,
    /// Whether an index lists the report, or is about to.
    pub has_index: bool,
}

impl Neighbours {
    pub fn of(folder: &Path) -> Self {
        let Some(above) = Self::folder_above(folder) else { return Self::default() };
        let mut briefs = Brief::all_in(&above);
        briefs.retain(|(name, _)| folder.file_name().is_none_or(|own| own != name.as_str()));
        Self { briefs, has_index: crate::study::OutputFolder::has_index(&above) }
    }

    /// The folder that holds `folder` and its neighbours.
    pub fn folder_above(folder: &Path) -> Option<PathBuf> {
        let above = folder.parent().filter(|_| folder.file_name().is_some())?;
        Some(if above.as_os_str().is_empty() { ".".into() } else { above.to_owned() })
    }
}
