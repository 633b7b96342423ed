//! Works out how many copies of a card the numbers beside it mean.

use super::clause::{FEW, Number};
use crate::games::heroscape::content::{Card, CardId};
use crate::input::BadInput;

/// One mention of a card.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub card: CardId,
    pub line: usize,
    pub before: Vec<Number>,
    pub after: Vec<Number>,
}

/// What the entries before one add up to. Many lists keep such a running total.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Running {
    pub points: usize,
    pub figures: usize,
}

impl Entry {
    fn numbers(&self) -> impl Iterator<Item = Number> {
        self.before.iter().chain(&self.after).copied()
    }

    fn stated_copies(&self) -> Vec<usize> {
        self.numbers()
            .filter_map(|n| if let Number::Copies { copies, .. } = n { Some(copies) } else { None })
            .collect()
    }

    /// The number that opens it, which may be its place in the list.
    pub fn opening(&self) -> Option<usize> {
        if let Some(&Number::Bare(number)) = self.before.first() { Some(number) } else { None }
    }

    /// Whether its opening number cannot be a count.
    pub fn is_numbered(&self, card: &Card) -> bool {
        card.unique && self.opening() > Some(1)
    }

    pub fn has_stated_copies(&self) -> bool {
        !self.stated_copies().is_empty()
    }

    /// The copies, and any doubt about them.
    pub fn copies(&self, card: &Card, running: Running) -> Result<(usize, Option<String>), BadInput> {
        let (name, cost, size) = (&card.name, usize::from(card.points), usize::from(card.figures));
        let is_few = |number: usize| number < FEW.min(cost.max(2));
        let few = |numbers: &[Number]| -> Vec<usize> {
            numbers
                .iter()
                .filter_map(|&n| if let Number::Bare(n) = n { is_few(n).then_some(n) } else { None })
                .collect()
        };
        let (leading, trailing) = (few(&self.before), few(&self.after));
        let points: Vec<usize> = (self.numbers())
            .filter_map(|number| match number {
                Number::Bare(points) if !is_few(points) => Some(points),
                Number::Points(points) => Some(points),
                _ => None,
            })
            .collect();
        let is_cost =
            |points: usize, copies: usize| [copies * cost, running.points + copies * cost].contains(&points);
        let paid = |copies: usize| points.iter().any(|&points| is_cost(points, copies));
        let is_size = |number: usize, copies: usize| {
            [size, size * usize::from(card.hexes)].iter().any(|size| number == copies * size)
        };
        let figures = self.numbers().find_map(|n| if let Number::Figures(n) = n { Some(n) } else { None });
        let implied =
            |total: usize, each: usize| (total > each && total.is_multiple_of(each)).then(|| total / each);
        let guess = |copies: usize, from: &str| {
            (copies, Some(format!("{name} is read as x{copies}, from its {from}.")))
        };

        let (stated, mut bare) = (self.stated_copies(), leading.iter().chain(&trailing).copied());
        let (copies, doubt) = if let Some(&copies) = stated.first() {
            if let Some(other) =
                stated.iter().chain(&leading).find(|&&n| n != copies && n != 1 && !is_size(n, copies))
            {
                let problem = format!("{name} has two counts, {copies} and {other}");
                return Err(BadInput::new(problem, "Give it one, such as x2."));
            }
            (copies, None)
        } else if let Some(copies) = bare.clone().filter(|&copies| paid(copies)).max() {
            (copies, None)
        } else if card.unique {
            // A unique squad's number is its figures, unless it could as well be a doubled card.
            match leading.first().or(trailing.first().filter(|_| points.is_empty())) {
                Some(&number) if is_size(number, 1) && (number > 2 || paid(1) && leading.is_empty()) => {
                    (1, None)
                }
                number => (number.copied().unwrap_or(1), None),
            }
        } else if let Some(copies) =
            points.iter().find_map(|&points| implied(points, cost)).filter(|&copies| {
                points.iter().all(|&points| points != running.points + cost)
                    && bare.clone().all(|n| is_size(n, copies))
            })
        {
            guess(copies, "points")
        } else if leading.is_empty()
            && trailing == [size]
            && matches!(self.after[0], Number::Bare(n) | Number::Points(n) if n == cost)
        {
            guess(1, "points")
        } else if let Some(copies) = bare.next() {
            (copies, None)
        } else {
            let figures = figures.filter(|&figures| figures != running.figures + size && !paid(1));
            figures
                .and_then(|figures| implied(figures, size))
                .map_or((1, None), |copies| guess(copies, "figures"))
        };

        let wrong = points.iter().find(|&&points| points != cost && !is_cost(points, copies));
        let wrong = wrong.map(|points| match running.points {
            0 => format!("the list says {points} points at {name}, but that costs {}.", copies * cost),
            before => format!(
                "the list says {points} points at {name}, but that costs {}, for a total of {}.",
                copies * cost,
                before + copies * cost
            ),
        });
        Ok((copies, doubt.or(wrong)))
    }
}
