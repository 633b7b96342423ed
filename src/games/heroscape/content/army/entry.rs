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

/// A number of copies, and any doubt about it.
type Count = (usize, Option<String>);

impl Entry {
    pub fn numbers(&self) -> impl Iterator<Item = Number> {
        self.before.iter().chain(&self.after).copied()
    }

    /// The number that opens it, which may be its place in the list.
    pub fn opening(&self) -> Option<usize> {
        if let Some(&Number::Bare(number)) = self.before.first() { Some(number) } else { None }
    }

    pub fn has_stated_copies(&self) -> bool {
        self.numbers().any(|number| matches!(number, Number::Copies { .. }))
    }

    pub fn copies(&self, card: &Card, running: Running) -> Result<Count, BadInput> {
        let (cost, size) = (usize::from(card.points), usize::from(card.figures));
        let mut clues = Clues { name: &card.name, cost, size, running, ..Clues::default() };
        for (index, number) in self.numbers().enumerate() {
            match number {
                Number::Copies { copies, .. } => clues.stated.push(copies),
                Number::Figures(figures) => clues.figures = Some(figures),
                Number::Bare(few) if few < FEW.min(cost.max(2)) && index < self.before.len() => {
                    clues.leading.push(few)
                }
                Number::Bare(few) if few < FEW.min(cost.max(2)) => clues.trailing.push(few),
                Number::Bare(points) | Number::Points(points) => clues.points.push(points),
            }
        }
        let (copies, doubt) = match clues.stated.first() {
            Some(&copies) => clues.confirm(copies)?,
            None if card.unique => clues.of_unique(),
            None => clues.of_common(self.after.first().is_some_and(|first| first.points().is_some())),
        };
        Ok((copies, doubt.or_else(|| clues.wrong_points(copies))))
    }
}

/// An entry's numbers, by what they may be.
#[derive(Default)]
struct Clues<'a> {
    name: &'a str,
    cost: usize,
    size: usize,
    running: Running,
    /// Those marked as counts.
    stated: Vec<usize>,
    /// Small ones with no mark, before and after the name.
    leading: Vec<usize>,
    trailing: Vec<usize>,
    points: Vec<usize>,
    figures: Option<usize>,
}

impl Clues<'_> {
    fn costs(&self, copies: usize) -> [usize; 2] {
        [copies * self.cost, self.running.points + copies * self.cost]
    }

    fn is_paid(&self, copies: usize) -> bool {
        self.points.iter().any(|points| self.costs(copies).contains(points))
    }

    fn is_figures(&self, number: usize, copies: usize) -> bool {
        [copies * self.size, self.running.figures + copies * self.size].contains(&number)
    }

    fn confirm(&self, copies: usize) -> Result<Count, BadInput> {
        let differs = |&&other: &&usize| ![1, copies, copies * self.size].contains(&other);
        match self.stated.iter().chain(&self.leading).find(differs) {
            Some(other) => {
                let problem = format!("{} has two counts, {copies} and {other}", self.name);
                Err(BadInput::new(problem, "Give it one, such as x2."))
            }
            None => Ok((copies, None)),
        }
    }

    fn of_unique(&self) -> Count {
        match self.leading.first().or(self.trailing.first().filter(|_| self.points.is_empty())) {
            // A 2 could as well be a doubled card.
            Some(&number) if number == self.size && number > 2 => {
                let doubt = format!(
                    "the {number} of {} is read as its figures, though a count is of cards.",
                    self.name
                );
                (1, Some(doubt))
            }
            number => (number.copied().unwrap_or(1), None),
        }
    }

    fn of_common(&self, points_come_first: bool) -> Count {
        let unmarked = || self.leading.iter().chain(&self.trailing).copied();
        let times =
            |total: usize, each: usize| (total > each && total.is_multiple_of(each)).then(|| total / each);
        let guess = |copies: usize, from: &str| {
            (copies, Some(format!("{} is read as x{copies}, from its {from}.", self.name)))
        };
        let all_figures = |copies| unmarked().all(|number| self.is_figures(number, copies));
        let is_running = self.points.contains(&self.costs(1)[1]);
        let by_points = self.points.iter().find_map(|&points| times(points, self.cost));
        let by_figures = self.figures.filter(|&figures| !self.is_figures(figures, 1) && !self.is_paid(1));

        if let Some(copies) = unmarked().filter(|&copies| self.is_paid(copies)).max() {
            (copies, None)
        } else if let Some(copies) = by_points.filter(|&copies| !is_running && all_figures(copies)) {
            guess(copies, "points")
        } else if let Some(copies) = unmarked().next() {
            let is_figures =
                points_come_first && self.leading.is_empty() && self.is_paid(1) && all_figures(1);
            if is_figures { guess(1, "points") } else { (copies, None) }
        } else {
            by_figures
                .and_then(|figures| times(figures, self.size))
                .map_or((1, None), |copies| guess(copies, "figures"))
        }
    }

    fn wrong_points(&self, copies: usize) -> Option<String> {
        let [cost, so_far] = self.costs(copies);
        let wrong = self.points.iter().find(|points| ![self.cost, cost, so_far].contains(points))?;
        let total = if so_far > cost { format!(", for a total of {so_far}") } else { String::new() };
        Some(format!("the list says {wrong} points at {}, but that costs {cost}{total}.", self.name))
    }
}
