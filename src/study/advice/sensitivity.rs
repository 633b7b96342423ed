//! Flips each open rule in turn, and sees what that does to the headline figures.

use serde::Serialize;
use serde_json::Value;

use super::headline::{Headline, Shift, Standing};
use super::{Basis, altered};
use crate::games::Ruling;
use crate::input::Key;
use crate::study::{Error, Plan, Session, Variant};

#[derive(Debug, Serialize)]
pub(crate) struct Sensitivity {
    #[serde(flatten)]
    pub basis: Basis,
    pub games: u64,
    /// The key of the rule that surely moves a figure most, if any surely moves one.
    pub look_up_first: Option<String>,
    /// The most telling first.
    pub flips: Vec<Flip>,
    pub findings: Vec<Tested>,
    /// The rulings that have no switch.
    pub untested: Vec<String>,
}

/// One other reading of one rule.
#[derive(Debug, Serialize)]
pub(crate) struct Flip {
    /// `key = value`, without the tables that lead to the key.
    pub name: String,
    pub key: String,
    pub value: Value,
    /// The rule as the study plays it.
    pub ruling: String,
    /// The most that it surely moves any figure, in that figure's margins.
    #[serde(skip)]
    pub weight: f64,
    /// The index of that figure among the findings.
    #[serde(skip)]
    pub moves: Option<usize>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Tested {
    #[serde(flatten)]
    pub headline: Headline,
    pub standing: Standing,
    pub shifts: Vec<Shift>,
}

pub(crate) fn run(plan: &Plan, session: &mut Session) -> Result<Sensitivity, Error> {
    flip(plan, |variant| variant.game.outline().rulings, session)
}

fn flip(
    plan: &Plan,
    rulings: fn(&Variant) -> Vec<Ruling>,
    session: &mut Session,
) -> Result<Sensitivity, Error> {
    let (seed, games) = (plan.study.header.seed, plan.study.header.games);
    let (flips, findings, untested) = Default::default();
    let mut found =
        Sensitivity { basis: Basis::of(plan), games, look_up_first: None, flips, findings, untested };
    for (index, own) in plan.variants.iter().enumerate() {
        let variants = found.readings(plan, index, rulings(own));
        let results = session.play(&own.name, &variants, seed, 0..games)?;
        found.basis.note_cautions(&results, |index| variants[index].name.clone());
        let figures: Vec<_> = (0..variants.len()).map(|index| results.figures(index)).collect();
        let estimate = |name: &str| figures[0].judged(name);
        for headline in Headline::all(own, plan.variants.len() > 1, estimate) {
            let shifts = variants.iter().zip(&figures).filter_map(|(variant, flipped)| {
                Some(Shift {
                    under: variant.name.clone(),
                    estimate: flipped.judged(&headline.metric)?,
                    change: flipped.judged_change(&headline.metric, &figures[0])?,
                })
            });
            found.findings.push(Tested { shifts: shifts.collect(), headline, standing: Standing::Holds });
        }
    }
    found.judge();
    Ok(found)
}

impl Sensitivity {
    /// The study's variant at `index`, and then one for each other reading of a rule, which is noted.
    fn readings(&mut self, plan: &Plan, index: usize, rulings: Vec<Ruling>) -> Vec<Variant> {
        let own = &plan.variants[index];
        let mut variants = vec![Variant { baseline: None, ..own.clone() }];
        for ruling in rulings {
            let Some((key, others)) = ruling.switch else {
                if !self.untested.contains(&ruling.text) {
                    self.untested.push(ruling.text);
                }
                continue;
            };
            let short = key.strip_prefix("rules.").unwrap_or(&key).to_owned();
            let key = format!("setup.{key}");
            for value in
                others.into_iter().filter(|value| own.setting(&Key::parse(&key)).as_ref() != Some(value))
            {
                let name = format!("{short} = {value}");
                match altered(&plan.study, index, &name, [(&key, value.clone())]) {
                    Ok(variant) => {
                        variants.push(Variant { name: name.clone(), baseline: Some(0), ..variant })
                    }
                    Err(fault) => {
                        self.basis
                            .warnings
                            .push(format!("One reading cannot be played in `{}`: {fault}", own.name));
                        continue;
                    }
                }
                if self.flips.iter().all(|flip| flip.name != name) {
                    let (key, ruling) = (key.clone(), ruling.text.clone());
                    self.flips.push(Flip { name, key, value, ruling, weight: 0.0, moves: None });
                }
            }
        }
        variants
    }

    fn judge(&mut self) {
        let comparisons = self.findings.iter().map(|tested| tested.shifts.len()).sum();
        for (index, Tested { headline, standing, shifts }) in self.findings.iter_mut().enumerate() {
            *standing = headline.standing(shifts.iter(), comparisons);
            for shift in shifts.iter().filter(|shift| shift.has_enough_games()) {
                let change = shift.change.among(comparisons);
                let weight = change.low.max(-change.high) / headline.margin();
                for flip in
                    self.flips.iter_mut().filter(|flip| flip.name == shift.under && weight > flip.weight)
                {
                    (flip.weight, flip.moves) = (weight, Some(index));
                }
            }
        }
        self.flips.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        self.look_up_first =
            self.flips.first().filter(|flip| flip.moves.is_some()).map(|flip| flip.key.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::super::prepare;
    use super::*;
    use crate::testing::assert_agrees;

    fn at_pig(rulings: fn(&Variant) -> Vec<Ruling>) -> Sensitivity {
        let (plan, mut session) = prepare("game = 'pig'\ngames = 100_000\nbots = 'hold:20'");
        flip(&plan, rulings, &mut session).unwrap()
    }

    #[test]
    fn a_small_rule_changes_the_figure_by_the_exact_amount_and_it_holds() {
        let found =
            at_pig(|_| vec![Ruling::switch("Level.", "head_start.2", [0, 4]), Ruling::fixed("One die.")]);
        let Tested { standing, shifts, .. } = &found.findings[0];
        assert_eq!((*standing, shifts.len()), (Standing::Holds, 1));
        assert_agrees(shifts[0].change, 0.513_379 - 0.534_698);
        assert_eq!(found.untested, ["One die."]);
    }

    #[test]
    fn the_rule_that_turns_a_finding_is_looked_up_first() {
        let found = at_pig(|_| {
            vec![
                Ruling::switch("To 100.", "target", [0, 101]),
                Ruling::switch("Level.", "head_start.2", [30]),
            ]
        });
        assert_eq!(found.look_up_first.as_deref(), Some("setup.head_start.2"));
        assert_eq!(found.findings[0].standing, Standing::Moves);
        assert!(found.basis.warnings[0].contains("target = 0"), "{:?}", found.basis.warnings);
    }
}
