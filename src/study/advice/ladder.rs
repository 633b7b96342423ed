//! Rates bots against each other, and repeats a study's headline figures with each.

use serde::Serialize;

use super::headline::{Headline, Shift, Standing};
use super::seats::{self, SeatTest};
use super::{Basis, altered, is_slow};
use crate::input::{BadInput, Place};
use crate::stats::{Estimate, Ratings, Seating};
use crate::study::{Error, Plan, Results, Session, Study, Variant};

const USUAL_RUNGS: [&str; 5] = ["random", "greedy", "heuristic", "expert", "mcts:200"];
const MOST_RUNGS: usize = 12;

type Labelled = (String, Results);

/// A ladder that is checked and ready to play.
pub(crate) struct Climb<'a> {
    plan: &'a Plan,
    rungs: Vec<String>,
    /// The rung that the others are measured from: the study's own bot, if that is one.
    anchor: usize,
    search_games: u64,
    /// Each of the study's variants, with each rung in every seat.
    tables: Vec<Vec<Variant>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Ladder {
    #[serde(flatten)]
    pub basis: Basis,
    /// The variant in which the rungs met.
    pub variant: String,
    pub anchor: String,
    /// The weakest first.
    pub rungs: Vec<Rung>,
    /// What each seat is worth over the first, in rating points.
    pub seats: Vec<Estimate>,
    pub matches: Vec<Match>,
    pub findings: Vec<Repeated>,
    /// What each seat gains by switching from the anchor to another bot.
    pub seat_tests: Vec<SeatTest>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Rung {
    pub bot: String,
    pub rating: Estimate,
}

/// One bot against a table of another, as often in each seat.
#[derive(Debug, Serialize)]
pub(crate) struct Match {
    pub bot: String,
    pub against: String,
    pub wins: Estimate,
}

#[derive(Debug, Serialize)]
pub(crate) struct Repeated {
    #[serde(flatten)]
    pub headline: Headline,
    /// Over the rungs that rate below the anchor, except `random`. `None` if there is none.
    pub with_weaker_bots: Option<Standing>,
    pub with_stronger_bots: Option<Standing>,
    /// Whether some seat of its variant gains by switching to a simple bot.
    pub rests_on_weak_play: bool,
    /// Every rung but the anchor.
    pub shifts: Vec<Shift>,
}

impl<'a> Climb<'a> {
    /// With no `rungs`, they are the usual ones and the study's own bots.
    pub fn new(plan: &'a Plan, rungs: &[String], search_games: u64) -> Result<Self, BadInput> {
        let own = &plan.variants[0].game.lineup().bots;
        let usual =
            USUAL_RUNGS.into_iter().filter(|&bot| bot != "expert" || plan.study.game.bots.contains(&bot));
        let usual = usual.chain(own.iter().map(String::as_str));
        let rungs: indexmap::IndexSet<&str> =
            if rungs.is_empty() { usual.collect() } else { rungs.iter().map(|bot| bot.trim()).collect() };
        if !(2..=MOST_RUNGS).contains(&rungs.len()) {
            let problem = format!("a ladder has from 2 to {MOST_RUNGS} different rungs");
            let cure = "Name each like `--rung heuristic --rung mcts:200`.";
            return Err(BadInput::new(problem, cure).at(Place::new("--rung")));
        }
        let anchor = [&own[0], "heuristic"].into_iter().find_map(|bot| rungs.get_index_of(bot)).unwrap_or(0);
        let table = |bot: &&str| {
            let seated = |index| altered(&plan.study, index, "--rung", [("bots", (*bot).into())]);
            (0..plan.variants.len()).map(seated).collect()
        };
        let tables = rungs.iter().map(table).collect::<Result<_, _>>()?;
        Ok(Self { plan, rungs: rungs.into_iter().map(Into::into).collect(), anchor, search_games, tables })
    }

    pub fn run(self, session: &mut Session) -> Result<Ladder, Error> {
        let mut basis = Basis::of(self.plan);
        let (matches, ratings, unfinished) = self.rate(session)?;
        let mut findings = self.repeat(&ratings, &mut basis, session)?;
        let seat_tests = seats::test(
            self.plan,
            &self.rungs[self.anchor],
            &self.rungs,
            self.games(&[self.anchor]),
            session,
        )?;
        for found in &mut findings {
            found.rests_on_weak_play =
                seat_tests.iter().any(|test| test.weak_play && test.variant == found.headline.variant);
        }
        unfinished.iter().for_each(|(label, results)| basis.note_cautions(results, |_| label.clone()));
        let rung = |(bot, rating): (&String, Estimate)| Rung { bot: bot.clone(), rating };
        let mut rungs: Vec<Rung> = self.rungs.iter().zip(ratings.bots).map(rung).collect();
        rungs.sort_by(|a, b| a.rating.mean.total_cmp(&b.rating.mean));
        let (variant, anchor) = (self.plan.variants[0].name.clone(), self.rungs[self.anchor].clone());
        Ok(Ladder { basis, variant, anchor, rungs, seats: ratings.seats, matches, findings, seat_tests })
    }

    fn games(&self, rungs: &[usize]) -> u64 {
        let games = self.plan.study.header.games;
        if rungs.iter().any(|&rung| is_slow(&self.rungs[rung])) {
            games.min(self.search_games)
        } else {
            games
        }
    }

    /// Quick bots all meet. A slow one meets only the anchor.
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let all = (0..self.rungs.len()).flat_map(|upper| (0..upper).map(move |lower| [upper, lower]));
        all.filter(|pair| pair.contains(&self.anchor) || !pair.iter().any(|&rung| is_slow(&self.rungs[rung])))
    }

    /// Also returns the results of each seating that left games unfinished, with its label.
    fn rate(&self, session: &mut Session) -> Result<(Vec<Match>, Ratings, Vec<Labelled>), Error> {
        let mut unfinished = Vec::new();
        let study = Study { wins_only: true, ..self.plan.study.clone() };
        let seats = self.plan.variants[0].game.lineup().bots.len();
        let (mut matches, mut seatings, mut first) = (Vec::new(), Vec::new(), 0);
        for [one, others] in self.pairs() {
            let (bot, against) = (self.rungs[one].clone(), self.rungs[others].clone());
            let (each, mut won) = (self.games(&[one, others]).div_ceil(seats as u64), 0.0);
            let mut finished = 0.0;
            for seat in 0..seats {
                let bots: Vec<usize> = (0..seats).map(|at| if at == seat { one } else { others }).collect();
                let names: Vec<&str> = bots.iter().map(|&rung| self.rungs[rung].as_str()).collect();
                let variant =
                    altered(&study, 0, "--rung", [("bots", names.into()), ("rotate", false.into())])?;
                // Each seating has games of its own, as the fit takes them to be independent.
                let label = format!("{bot} in seat {} against {against}", seat + 1);
                let results = session.play(&label, &[variant], study.header.seed, first..first + each)?;
                let figures = results.figures(0);
                finished += each as f64 * (1.0 - figures.unfinished());
                unfinished.extend((figures.unfinished() > 0.0).then_some((label, results)));
                first += each;
                let share = |seat| figures.metrics[&format!("win.seat{seat}")].mean;
                won += share(seat + 1) * each as f64;
                seatings.push(Seating {
                    bots,
                    wins: (1..=seats).map(|seat| share(seat).max(0.0) * each as f64).collect(),
                });
            }
            let games = finished.round();
            let wins = match games as u64 {
                0 => Estimate::around(1.0 / seats as f64, 1.0, (0.0, 1.0), 0),
                n => Estimate::wilson((won / games).min(1.0), games, n),
            };
            matches.push(Match { bot, against, wins });
        }
        Ok((matches, Ratings::fit(&seatings, self.rungs.len(), seats, self.anchor), unfinished))
    }

    fn repeat(
        &self,
        ratings: &Ratings,
        basis: &mut Basis,
        session: &mut Session,
    ) -> Result<Vec<Repeated>, Error> {
        let (mut played, mut labelled) = (Vec::new(), Vec::new());
        for (rung, variants) in self.tables.iter().enumerate() {
            let label = format!("{} in every seat", self.rungs[rung]);
            let results =
                session.play(&label, variants, self.plan.study.header.seed, 0..self.games(&[rung]))?;
            played.push(results.all_figures().collect::<Vec<_>>());
            labelled.push((label, results));
        }
        // The study's own bot comes first, so that its cautions are those that `run` gives.
        labelled.swap(0, self.anchor);
        for (label, results) in &labelled {
            basis.note_cautions(results, |index| format!("{}, {label}", self.plan.variants[index].name));
        }
        let mut headlines = Vec::new();
        for (index, variant) in self.plan.variants.iter().enumerate() {
            let estimate = |name: &str| played[self.anchor][index].judged(name);
            let all = Headline::all(variant, self.plan.variants.len() > 1, estimate);
            headlines.extend(all.into_iter().map(|headline| (index, headline)));
        }
        let comparisons = headlines.len() * (self.rungs.len() - 1);
        let repeated = |(index, headline): (usize, Headline)| {
            let shift = |rung: usize| {
                let estimate =
                    played[rung][index].judged(&headline.metric).filter(|_| rung != self.anchor)?;
                let under = self.rungs[rung].clone();
                Some((rung, Shift { under, estimate, change: estimate.minus(headline.estimate) }))
            };
            let shifts: Vec<(usize, Shift)> = (0..self.rungs.len()).filter_map(shift).collect();
            let standing = |stronger: bool| {
                let side = shifts.iter().filter(|(rung, _)| (ratings.bots[*rung].mean > 0.0) == stronger);
                let judged = side.map(|(_, shift)| shift).filter(|shift| shift.under != "random");
                judged.clone().next().map(|_| headline.standing(judged, comparisons))
            };
            let (with_weaker_bots, with_stronger_bots) = (standing(false), standing(true));
            let shifts = shifts.into_iter().map(|(_, shift)| shift).collect();
            Repeated { headline, with_weaker_bots, with_stronger_bots, rests_on_weak_play: false, shifts }
        };
        Ok(headlines.into_iter().map(repeated).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::super::prepare;
    use super::*;
    use crate::testing::assert_agrees;

    fn climb(study: &str, rungs: &[&str]) -> Ladder {
        let (plan, mut session) = prepare(study);
        let rungs: Vec<String> = rungs.iter().map(|&bot| bot.into()).collect();
        Climb::new(&plan, &rungs, 20).unwrap().run(&mut session).unwrap()
    }

    #[test]
    fn ratings_agree_with_pigs_exact_answers() {
        let ladder = climb("game = 'pig'\ngames = 100_000\nbots = 'hold:20'", &["hold:20", "hold:25"]);
        let points = |chance: f64| 400.0 * (chance / (1.0 - chance)).log10();
        let (twenty_first, twenty_five_first) = (points(0.520_034), points(0.543_482));
        assert_eq!((ladder.anchor.as_str(), ladder.rungs[1].bot.as_str()), ("hold:20", "hold:25"));
        assert_agrees(ladder.rungs[1].rating, (twenty_five_first - twenty_first) / 2.0);
        assert_agrees(ladder.seats[1], -(twenty_five_first + twenty_first) / 2.0);
        assert_agrees(ladder.matches[0].wins, (0.543_482 + 1.0 - 0.520_034) / 2.0);
        assert_agrees(ladder.findings[0].headline.estimate, 0.534_698);
        assert_eq!(ladder.findings[0].with_stronger_bots, Some(Standing::Holds));
    }

    #[test]
    fn a_head_start_counts_for_more_among_timid_players() {
        let study = "game = 'pig'\ngames = 20_000\nsetup.head_start = [0, 30]";
        let ladder = climb(study, &["random", "hold:2", "heuristic"]);
        assert_eq!(ladder.findings[0].with_weaker_bots, Some(Standing::KeepsItsSide));
    }

    #[test]
    fn a_slow_bot_plays_few_games_and_only_against_the_anchor() {
        let ladder = climb("game = 'pig'", &["random", "heuristic", "mcts:10"]);
        let searches: Vec<&Match> = ladder.matches.iter().filter(|game| game.bot == "mcts:10").collect();
        assert!(matches!(searches[..], [only] if only.against == "heuristic" && only.wins.n == 20));
    }
}
