//! Plays named armies against each other in both seats, in each variant of a study.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use super::Basis;
use crate::games::Chosen;
use crate::input::{Assignment, BadInput, Key, Place, Source};
use crate::stats::Estimate;
use crate::study::{Error, Plan, Session, Study, Variant};

pub(crate) const MOST_ARMIES: usize = 32;

/// A tournament that is checked and ready to play.
pub(crate) struct Tournament<'a> {
    plan: &'a Plan,
    /// The study, measuring only wins.
    study: Study,
    entrants: Vec<Entrant>,
    pub warnings: Vec<String>,
}

struct Entrant {
    name: String,
    file: Place,
    /// Its cards, on one line.
    list: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct Standings {
    #[serde(flatten)]
    pub basis: Basis,
    /// The variants that were played, which are usually maps.
    pub variants: Vec<String>,
    /// The best first.
    pub standings: Vec<Standing>,
    pub pairings: Vec<Pairing>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Standing {
    pub name: String,
    pub army: String,
    pub win: Estimate,
    /// Its wins in each variant.
    pub by_variant: Vec<Estimate>,
    /// Its wins against each other army, its best matchup first.
    pub matchups: Vec<Matchup>,
    /// The armies below it that more games might put above it.
    pub not_settled_against: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Matchup {
    pub against: String,
    pub win: Estimate,
}

/// The games of two armies in one order of seats, in one variant.
#[derive(Debug, Serialize)]
pub(crate) struct Pairing {
    pub variant: String,
    /// In order of seat, as are `wins`.
    pub armies: [String; 2],
    pub wins: [Estimate; 2],
    /// Its games have this number and those that follow.
    pub first_game: u64,
    /// The words of the command that tells its first game.
    pub replay: Vec<String>,
    /// The indices of its variant and of its armies.
    #[serde(skip)]
    pub places: (usize, [usize; 2]),
}

impl<'a> Tournament<'a> {
    pub fn new(plan: &'a Plan, files: &[PathBuf]) -> Result<Self, BadInput> {
        let (game, here) = (&plan.variants[0].game, || Place::new(&plan.study.source));
        let Some(rules) = game.army_games(Chosen::BestSeats, game.lineup().clone())? else {
            let problem = format!("`{}` has no armies", plan.study.game.name);
            return Err(
                BadInput::new(problem, "To play bots against each other, try `norn ladder`.").at(here())
            );
        };
        if let Some(variant) = plan.variants.iter().find(|variant| variant.game.lineup().bots.len() != 2) {
            let problem =
                format!("a tournament is played in pairs, and `{}` has more than two seats", variant.name);
            return Err(BadInput::new(problem, "Choose a scenario for two players.").at(here()));
        }
        if !(2..=MOST_ARMIES).contains(&files.len()) {
            let problem = format!("a tournament takes 2 to {MOST_ARMIES} armies, not {}", files.len());
            return Err(BadInput::new(problem, "Name one file for each army."));
        }
        let (mut entrants, mut warnings, mut faults) = (Vec::<Entrant>::new(), Vec::new(), Vec::new());
        for path in files {
            let (source, file) = (Source::Disk(path.clone()), Place::new(path.display()));
            let name = source.stem();
            if entrants.iter().any(|earlier| earlier.name == name) {
                let cure = "An army is named after its file. Rename one, or name it once.";
                faults.push(BadInput::new(format!("two armies are called `{name}`"), cure).at(file.clone()));
            }
            match source.text().and_then(|text| rules.read_army(&text, &file)) {
                Ok((list, doubts)) => {
                    warnings.extend(doubts.iter().map(|doubt| format!("{name}: {doubt}")));
                    entrants.push(Entrant { name, file, list });
                }
                Err(fault) => faults.push(fault),
            }
        }
        BadInput::gather(faults)?;
        let mut tournament =
            Self { plan, study: Study { wins_only: true, ..plan.study.clone() }, entrants, warnings };
        tournament.check_each_army_in_each_seat()?;
        Ok(tournament)
    }

    fn check_each_army_in_each_seat(&mut self) -> Result<(), BadInput> {
        let mut faults = Vec::new();
        for (army, entrant) in self.entrants.iter().enumerate() {
            for (index, planned) in self.plan.variants.iter().enumerate() {
                match self.variant((index, [army, army])) {
                    Ok(variant) => {
                        let own =
                            variant.warnings.iter().filter(|warning| !planned.warnings.contains(warning));
                        self.warnings.extend(own.map(|warning| format!("{}: {warning}", entrant.name)));
                    }
                    Err(fault) => faults.push(fault),
                }
            }
        }
        BadInput::gather(faults)
    }

    /// The armies as they were read, for the record of what a checkpoint holds.
    pub fn entrants(&self) -> String {
        json!(self.entrants.iter().map(|entrant| [&entrant.name, &entrant.list]).collect::<Vec<_>>())
            .to_string()
    }

    /// The plan's variant at `index`, with these armies in its seats.
    pub fn variant(&self, (index, armies): (usize, [usize; 2])) -> Result<Variant, BadInput> {
        let (planned, [first, second]) =
            (&self.plan.variants[index], armies.map(|army| &self.entrants[army]));
        let set = |key: &str, value: Value, place: &Place| Assignment {
            key: Key::parse(key),
            value,
            place: place.clone(),
        };
        let swept = planned.swept.iter().map(|(key, value)| set(key, value.clone(), &Place::new("[sweep]")));
        let mut changes: Vec<Assignment> = swept.collect();
        changes.push(set("setup.armies", json!([first.list, second.list]), &first.file));
        let spec =
            self.study.variants.iter().find(|spec| spec.name == planned.family).expect("it was planned");
        let name = format!("{} against {}", first.name, second.name);
        Ok(Variant { name, ..self.study.variant(spec, &changes)? })
    }

    /// In each variant, each army plays the study's number of games, spread evenly over its opponents and seats.
    pub fn run(&self, session: &mut Session) -> Result<Standings, Error> {
        let (count, header) = (self.entrants.len(), &self.study.header);
        let each = header.games.div_ceil(2 * (count as u64 - 1));
        let seatings = (0..count).flat_map(|a| (0..count).filter(move |&b| a != b).map(move |b| [a, b]));
        let all: Vec<_> = (0..self.plan.variants.len())
            .flat_map(|at| seatings.clone().map(move |pair| (at, pair)))
            .collect();
        let mut pairings = Vec::new();
        for (number, &places) in (0..).zip(&all) {
            // No two pairings share a game number, so their luck is independent and their games can be pooled.
            let (variant, first_game) = (self.variant(places)?, number * each);
            let label = format!("{} of {}: {}", number + 1, all.len(), variant.name);
            let results = session.play(&label, &[variant], header.seed, first_game..first_game + each)?;
            let (figures, planned) = (results.figures(0), &self.plan.variants[places.0]);
            let lists = places.1.map(|army| &self.entrants[army].list);
            let mut replay = results.command("replay");
            replay.extend([
                "--variant".into(),
                planned.name.clone(),
                "--game".into(),
                first_game.to_string(),
            ]);
            replay.extend(["--set".into(), format!("setup.armies={}", json!(lists))]);
            pairings.push(Pairing {
                variant: planned.name.clone(),
                armies: places.1.map(|army| self.entrants[army].name.clone()),
                wins: ["win.seat1", "win.seat2"].map(|metric| figures.metrics[metric]),
                first_game,
                replay,
                places,
            });
        }
        let mut basis = Basis::of(self.plan);
        basis.warnings.extend(self.warnings.iter().cloned().collect::<indexmap::IndexSet<_>>());
        basis.rulings =
            Basis::of(&Plan { study: self.study.clone(), variants: vec![self.variant(all[0])?] }).rulings;
        let variants = self.plan.variants.iter().map(|variant| variant.name.clone()).collect();
        Ok(Standings { basis, variants, standings: self.rank(&pairings), pairings })
    }

    fn rank(&self, pairings: &[Pairing]) -> Vec<Standing> {
        let standing = |(army, entrant): (usize, &Entrant)| {
            let others = self.entrants.iter().enumerate().filter(|&(other, _)| other != army);
            let matchup = |(other, against): (usize, &Entrant)| Matchup {
                against: against.name.clone(),
                win: pooled(pairings, army, |pairing| pairing.places.1.contains(&other)),
            };
            let mut matchups: Vec<Matchup> = others.map(matchup).collect();
            matchups.sort_by(|a, b| b.win.mean.total_cmp(&a.win.mean));
            let in_variant = |index| pooled(pairings, army, |pairing| pairing.places.0 == index);
            Standing {
                name: entrant.name.clone(),
                army: entrant.list.clone(),
                win: pooled(pairings, army, |_| true),
                by_variant: (0..self.plan.variants.len()).map(in_variant).collect(),
                matchups,
                not_settled_against: Vec::new(),
            }
        };
        let mut standings: Vec<Standing> = self.entrants.iter().enumerate().map(standing).collect();
        standings.sort_by(|a, b| b.win.mean.total_cmp(&a.win.mean));
        for place in 0..standings.len() {
            // Two armies' figures share the games between them, so only intervals that are apart settle an order.
            let close =
                standings[place + 1..].iter().filter(|lower| lower.win.high >= standings[place].win.low);
            standings[place].not_settled_against = close.map(|lower| lower.name.clone()).collect();
        }
        standings
    }
}

/// An army's wins in those of its pairings that are `wanted`.
fn pooled(pairings: &[Pairing], army: usize, wanted: impl Fn(&Pairing) -> bool) -> Estimate {
    let own = pairings.iter().filter(|pairing| wanted(pairing));
    let own =
        own.filter_map(|pairing| Some(pairing.wins[pairing.places.1.iter().position(|&each| each == army)?]));
    let (won, games) =
        own.fold((0.0, 0), |(won, games), wins| (won + wins.mean * wins.n as f64, games + wins.n));
    Estimate::wilson((won / games as f64).clamp(0.0, 1.0), games as f64, games)
}
