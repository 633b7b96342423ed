//! Searches for the numbers that bring a flagged card into line.

use serde::Serialize;

use super::super::{altered, fresh_seed};
use super::UNMEASURED;
use crate::engine::{CardNumber, DeckCard, card_metric};
use crate::stats::Estimate;
use crate::study::{Error, Session, Study};

/// A weak card's number is raised to at most twice itself and this much more.
const RAISE: i32 = 6;

/// The best numbers that were found, whether or not they are enough.
#[derive(Debug, Serialize)]
pub(crate) struct Remedy {
    pub numbers: Vec<NewNumber>,
    /// With those numbers, on games that the search never saw.
    pub swing: Estimate,
    pub fresh_seed: u64,
    /// Whether that swing is too small to matter.
    pub in_line: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct NewNumber {
    pub name: &'static str,
    pub key: String,
    pub from: i32,
    pub to: i32,
}

/// Tries each of the card's numbers alone, and then all together if none is enough.
pub(super) fn search(
    (study, variant): (&Study, usize),
    card: &DeckCard,
    swing: Estimate,
    margin: f64,
    session: &mut Session,
) -> Result<Remedy, Error> {
    let study = Study { tested_cards: vec![card.key.clone()], ..study.clone() };
    let (seed, games) = (study.header.seed, study.header.games);
    let mut play = |numbers: &[NewNumber], seed, games| -> Result<Estimate, Error> {
        let changed =
            altered(&study, variant, "--remedies", numbers.iter().map(|new| (&new.key, new.to.into())))?;
        let results =
            session.play(&format!("trying other numbers on {}", card.name), &[changed], seed, 0..games)?;
        Ok(results.figures(0).metrics.get(&card_metric(&card.key, "swing")).copied().unwrap_or(UNMEASURED))
    };
    let furthest = |number: &CardNumber| NewNumber {
        name: number.name,
        key: number.key.clone(),
        from: number.value,
        to: if swing.mean > 0.0 {
            number.value.min(0)
        } else {
            (2 * number.value.max(0) + RAISE).min(number.most)
        },
    };
    let all: Vec<NewNumber> = card.numbers.iter().map(furthest).filter(|new| new.to != new.from).collect();
    let (mut best, mut probe) =
        ((Vec::new(), swing.mean), |at: &[NewNumber]| Ok(play(at, seed, games.div_ceil(2))?.mean));
    for path in all.chunks(1).chain((all.len() > 1).then_some(&all[..])) {
        if path.len() == 1 || best.1.abs() > margin {
            let found = along(path, swing.mean, &mut probe)?;
            if found.1.abs() < best.1.abs() {
                best = found;
            }
        }
    }
    let fresh_seed = fresh_seed(seed);
    let swing = play(&best.0, fresh_seed, games)?;
    Ok(Remedy {
        in_line: !best.0.is_empty() && swing.mean.abs() <= margin,
        numbers: best.0,
        swing,
        fresh_seed,
    })
}

/// Bisects the way from the printed numbers to the ends of `path`, for the swing nearest to 0.
fn along(
    path: &[NewNumber],
    printed: f64,
    probe: &mut impl FnMut(&[NewNumber]) -> Result<f64, Error>,
) -> Result<(Vec<NewNumber>, f64), Error> {
    let steps = path.iter().map(|new| (new.to - new.from).abs()).max().unwrap_or(1);
    let at = |step: i32| -> Vec<NewNumber> {
        let part =
            |new: &NewNumber| NewNumber { to: new.from + (new.to - new.from) * step / steps, ..new.clone() };
        path.iter().map(part).filter(|new| new.to != new.from).collect()
    };
    let (mut near, mut far) = ((0, printed), (steps, probe(path)?));
    while far.0 - near.0 > 1 && far.1 * printed < 0.0 {
        let step = (near.0 + far.0) / 2;
        let found = (step, probe(&at(step))?);
        *(if found.1 * printed > 0.0 { &mut near } else { &mut far }) = found;
    }
    let (step, swing) = if near.0 > 0 && near.1.abs() < far.1.abs() { near } else { far };
    Ok((at(step), swing))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_ends_on_the_number_nearest_to_no_swing_or_else_at_the_limit() {
        let path = [NewNumber { name: "strength", key: String::new(), from: 50, to: 0 }];
        let best = |fair: f64| {
            let swing = |strength: i32| (f64::from(strength) - fair) / 100.0;
            along(&path, swing(50), &mut |at| Ok(swing(at[0].to))).unwrap().0[0].to
        };
        assert_eq!([7.3, 7.8, 49.9, -5.0].map(best), [7, 8, 49, 0]);
    }
}
