//! A sweep of one key as curves, and of two as heat maps.

use indexmap::IndexMap;

use super::reading::{Case, FEW, Reading, extremes, seat_wins, shown};
use super::wins;
use crate::report::chart::{Figure, Point, Series};
use crate::report::page::Page;
use crate::report::wording::Unit;
use crate::stats::Estimate;

/// The game's first headline figures are drawn against the sweep. The table has the others.
const MOST_FINDINGS: usize = 4;

pub(super) struct Sweep<'a> {
    reading: &'a Reading<'a>,
    /// The one or two keys that take several values.
    keys: Vec<&'a str>,
    /// The cells of each `[[variant]]`.
    families: IndexMap<&'a str, Vec<&'a Case<'a>>>,
}

/// Picks a figure from a variant.
type Pick<'p> = &'p dyn Fn(&Case) -> Option<Estimate>;

impl<'a> Sweep<'a> {
    /// `None` unless one or two keys vary.
    pub fn of(reading: &'a Reading<'a>) -> Option<Self> {
        let first = &reading.cases.first()?.variant.swept;
        let varies = |key: &&String| reading.cases.iter().any(|case| case.variant.swept[*key] != first[*key]);
        let keys: Vec<&str> = first.keys().filter(varies).map(String::as_str).collect();
        let mut families: IndexMap<&str, Vec<&Case>> = IndexMap::new();
        reading.cases.iter().for_each(|case| families.entry(&case.variant.family).or_default().push(case));
        matches!(keys.len(), 1 | 2).then_some(Self { reading, keys, families })
    }

    fn number(&self, case: &Case) -> Option<f64> {
        case.variant.swept[self.keys[0]].as_f64()
    }

    /// A swept key, in the game's words.
    fn name(&self, key: usize) -> &str {
        self.reading.focus().setting_name(self.keys[key])
    }

    fn is_curve(&self) -> bool {
        self.keys.len() == 1 && self.reading.cases.iter().all(|case| self.number(case).is_some())
    }

    /// How the first seat's wins follow the sweep, in each of the first families.
    pub fn tell(&self, page: &mut Page) {
        for cases in self.families.values().take(FEW) {
            let wins: Vec<(&Case, Estimate)> =
                cases.iter().filter_map(|&case| Some((case, case.get(&seat_wins(1))?))).collect();
            let Some((least, most)) = extremes(&wins, |(_, win)| win.mean) else { continue };
            let (first, last) = if least.0.index < most.0.index { (least, most) } else { (most, least) };
            let told =
                |(case, win): (&Case, Estimate)| format!("{} in {}", Unit::Chance.phrase(win), case.quoted());
            let crossing = self.crossing(cases).unwrap_or_default();
            page.answer(match least.0.index == most.0.index {
                true => format!("Player 1 wins {}, and the same across the sweep.", told(first)),
                false => format!("Player 1’s wins run from {} to {}.{crossing}", told(first), told(last)),
            });
        }
    }

    /// The values between which the first seat's wins clearly pass their fair share.
    fn crossing(&self, cases: &[&Case]) -> Option<String> {
        let clear_side = |case: &&Case| {
            let (win, share) = (case.get(&seat_wins(1))?, self.reading.results.fair.share(0, case.seats()));
            (!win.contains(share)).then_some((self.number(case)?, win.mean > share))
        };
        let mut sides: Vec<(f64, bool)> =
            cases.iter().filter(|_| self.is_curve()).filter_map(clear_side).collect();
        sides.sort_by(|a, b| a.0.total_cmp(&b.0));
        let pair = sides.windows(2).find(|pair| pair[0].1 != pair[1].1)?;
        Some(format!(" They pass a fair share between {} = {} and {}.", self.name(0), pair[0].0, pair[1].0))
    }

    /// A swing at its lowest and its highest, in a sentence.
    pub fn span(&self, label: &str, metric: &str) -> Option<String> {
        let (least, most) = extremes(&self.reading.measuring(metric), |(_, estimate)| estimate.mean)?;
        let unit = most.0.unit(metric);
        let told = |(case, own): (&Case, Estimate)| {
            format!("{}{} in {}", unit.rounded(own), unit.suffix(), case.quoted())
        };
        Some(match least.1.high < most.1.low {
            true => format!("The change in “{label}” runs from {} to {}.", told(least), told(most)),
            false => format!("The change in “{label}” does not clearly differ across the sweep."),
        })
    }

    /// The wins in the focus's family.
    pub fn wins_in_focus(&self) -> Figure {
        let family = self.reading.focus().variant.family.as_str();
        self.wins(family, &self.families[family])
    }

    /// Draws the wins and the game's first figures, but for what the first screen has.
    pub fn draw(&self, has_wins: bool, has: impl Fn(&str) -> bool, page: &mut Page) {
        if !has_wins {
            page.figure(self.wins_in_focus());
        }
        let others = self.families.iter().filter(|own| *own.0 != self.reading.focus().variant.family);
        page.folded(
            "Wins in the other variants",
            others.take(FEW).map(|own| self.wins(own.0, own.1)).collect(),
        );
        for metric in self.reading.findings().into_keys().take(MOST_FINDINGS).filter(|metric| !has(metric)) {
            if let Some(figure) = self.chart_of(metric) {
                page.figure(figure);
            }
        }
    }

    /// One figure across the sweep.
    pub fn chart_of(&self, metric: &str) -> Option<Figure> {
        let mut found = self.reading.measuring(metric);
        let family = extremes(&found, |(_, estimate)| estimate.mean)?.1.0.variant.family.as_str();
        // A heat map has room for one family, and its title speaks of that one alone.
        found.retain(|own| self.keys.len() == 1 || own.0.variant.family == family);
        let (least, most) = extremes(&found, |(_, estimate)| estimate.mean)?;
        let (label, unit, name) = (most.0.label(metric), most.0.unit(metric), format!("sweep-{metric}"));
        let decimals = unit.common_decimals(found.iter().map(|own| own.1));
        let [low, high] = [least.1, most.1].map(|end| unit.fixed(end.mean, decimals));
        let title = match least.1.high < most.1.low {
            true => format!("{label}: from {low} up to {high}{} in {}", unit.suffix(), most.0.quoted()),
            false => format!("{label}: no clear change across the sweep"),
        };
        let pick = |case: &Case| case.get(metric);
        let figure = if self.keys.len() == 2 {
            self.heat_map(&name, title, &self.families[family], &pick)
        } else {
            let line = |(family, cases): (&&str, &Vec<&Case>)| {
                self.series(if self.families.len() > 1 { family } else { "" }, cases, &pick)
            };
            self.lines(&name, title, self.families.iter().map(line).collect())
        };
        let cases: Vec<&Case> = found.iter().map(|found| found.0).collect();
        Some(
            self.with_printed(figure).axes(self.name(0), label, unit).footnote(self.reading.footnote(&cases)),
        )
    }

    /// Marks the values that the game prints, if it prints one for each swept key.
    fn with_printed(&self, figure: Figure) -> Figure {
        let printed = |key: &&str| {
            self.reading.focus().about().setting(key).filter(|setting| setting.is_printed)?;
            self.reading.results.defaults.get(*key).map(shown)
        };
        match self.keys.iter().map(printed).collect::<Option<Vec<String>>>() {
            Some(values) => figure.printed(values),
            None => figure,
        }
    }

    fn wins(&self, family: &str, cases: &[&Case]) -> Figure {
        let (title, key) = (wins::title(self.reading, cases), self.name(0));
        let seats = cases.iter().map(|case| case.seats()).max().unwrap_or(0);
        let figure = if self.keys.len() == 1 {
            let line =
                |seat| self.series(&format!("Player {seat}"), cases, &|case| case.get(&seat_wins(seat)));
            let figure = self.lines("wins-by-seat", title, (1..=seats).map(line).collect());
            wins::with_fair_range(figure.axes(key, "Share of wins", Unit::Chance), self.reading, cases)
        } else if seats == 2 {
            self.heat_map("wins-by-seat", title, cases, &|case| case.get(&seat_wins(1)))
                .axes(key, "Player 1’s share of wins", Unit::Chance)
                .reference(self.reading.results.fair.share(0, 2), "a fair share")
        } else {
            self.heat_map("wins-by-seat", title, cases, &|case| case.verdict.gap)
                .axes(key, "Wins over or under a fair share, for the seat that is furthest off", Unit::Swing)
                .reference(0.0, "a fair share")
        };
        let variant =
            if self.families.len() > 1 { format!("Variant “{family}”. ") } else { String::new() };
        self.with_printed(figure).footnote(variant + &self.reading.footnote(cases))
    }

    /// A point for each value of the first key.
    fn series(&self, label: &str, cases: &[&Case], pick: Pick) -> Series {
        let point = |case: &&Case| {
            let point = Point::new(shown(&case.variant.swept[self.keys[0]]), pick(case)?);
            Some(Point { x: self.number(case).unwrap_or(0.0), ..point })
        };
        Series::new(label, cases.iter().filter_map(point))
    }

    /// Curves, or bars if the values are not numbers.
    fn lines(&self, name: &str, title: String, series: Vec<Series>) -> Figure {
        if self.is_curve() { Figure::curves(name, title, series) } else { Figure::bars(name, title, series) }
    }

    fn heat_map(&self, name: &str, title: String, cases: &[&Case], pick: Pick) -> Figure {
        let mut rows: IndexMap<String, Vec<&Case>> = IndexMap::new();
        cases
            .iter()
            .for_each(|case| rows.entry(shown(&case.variant.swept[self.keys[1]])).or_default().push(case));
        let rows = rows.iter().map(|(label, cases)| self.series(label, cases, pick)).collect();
        Figure::heat_map(name, title, self.name(1), rows)
    }
}
