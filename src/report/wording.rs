//! Figures and lists as a person reads them.

use serde_json::Value;

use crate::stats::{Estimate, Scale};

const MOST_DECIMALS: usize = 4;

/// What a figure is, which decides how it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// A fraction, written as a percentage.
    Chance,
    /// A change in a chance, written in percentage points with its sign.
    Swing,
    /// Any other number.
    Number,
    /// A change in such a number, written with its sign.
    Change,
}

impl From<Scale> for Unit {
    fn from(scale: Scale) -> Self {
        match scale {
            Scale::Rate => Self::Chance,
            Scale::Swing => Self::Swing,
            Scale::Mean(..) => Self::Number,
        }
    }
}

impl Unit {
    /// The unit of a difference between two such figures.
    pub fn difference(self) -> Self {
        match self {
            Self::Chance | Self::Swing => Self::Swing,
            Self::Number | Self::Change => Self::Change,
        }
    }

    /// For a sentence: `53.5% (53.2% to 53.8%)`, or `+2.1 percentage points (+1.9 to +2.3)`.
    pub fn phrase(self, estimate: Estimate) -> String {
        format!("{} ({})", self.amount(estimate), self.interval(estimate))
    }

    /// The best guess with its unit: `53.5%`, or `+2.1 percentage points`.
    pub fn amount(self, estimate: Estimate) -> String {
        let mean = self.mean(estimate);
        match (self, mean.as_str()) {
            (Self::Swing, "+1" | "−1") => mean + " percentage point",
            (Self::Swing, _) => mean + " percentage points",
            _ => mean,
        }
    }

    /// The best guess alone, with no more digits than its interval supports.
    pub fn mean(self, estimate: Estimate) -> String {
        self.fixed(estimate.mean, self.decimals(estimate))
    }

    /// `53.2% to 53.8%`
    pub fn interval(self, estimate: Estimate) -> String {
        self.range(estimate, self.decimals(estimate))
    }

    /// The best guess as a headline has it: `71%` or `+11.8`. It has no more digits than [`Self::mean`].
    pub fn rounded(self, estimate: Estimate) -> String {
        let is_coarse = self == Self::Chance && (0.095..0.99).contains(&estimate.mean);
        let most = if is_coarse {
            0
        } else if (estimate.mean * self.factor()).abs() >= 0.1 {
            1
        } else {
            2
        };
        self.fixed(estimate.mean, self.decimals(estimate).min(most))
    }

    /// What follows a figure that stands alone, as in a table.
    pub(super) fn suffix(self) -> &'static str {
        if self == Self::Swing { " pp" } else { "" }
    }

    /// One number of decimals for figures that are read together: the median of what each supports, or more
    /// if that would round a range away, as it would a rare event's.
    pub(super) fn common_decimals(self, estimates: impl Iterator<Item = Estimate>) -> usize {
        let (exact, measured): (Vec<_>, Vec<_>) = estimates.partition(|found| found.low == found.high);
        let counted = if measured.is_empty() { exact } else { measured };
        let mut each: Vec<usize> = counted.iter().map(|&found| self.decimals(found)).collect();
        each.sort_unstable();
        let (median, most) =
            (each.get(each.len() / 2).copied().unwrap_or(0), each.last().copied().unwrap_or(0));
        let keeps_ranges = |&decimals: &usize| {
            counted.iter().all(|found| self.fixed(found.low, decimals) != self.fixed(found.high, decimals))
        };
        (median..most).find(keeps_ranges).unwrap_or(most.min(median + 2))
    }

    pub(super) fn range(self, estimate: Estimate, decimals: usize) -> String {
        if estimate.low == estimate.high {
            return "in every game".into();
        }
        format!("{} to {}", self.fixed(estimate.low, decimals), self.fixed(estimate.high, decimals))
    }

    /// A value that has no interval, such as a target or a tick.
    pub fn exact(self, value: f64) -> String {
        self.fixed(value, decimals_to_show(value * self.factor()))
    }

    fn factor(self) -> f64 {
        if matches!(self, Self::Chance | Self::Swing) { 100.0 } else { 1.0 }
    }

    /// Stops at the first digit that the interval leaves in doubt.
    pub(super) fn decimals(self, Estimate { mean, low, high, .. }: Estimate) -> usize {
        let arms = [mean - low, high - mean].map(|arm| arm * self.factor());
        match arms.into_iter().filter(|&arm| arm > 1e-9).reduce(f64::min) {
            Some(arm) => ((-arm.log10()).ceil() as usize).min(MOST_DECIMALS),
            None => decimals_to_show(mean * self.factor()),
        }
    }

    pub(super) fn fixed(self, value: f64, decimals: usize) -> String {
        // With its luck removed, a share can stray just outside its bounds.
        let value = if self == Self::Chance { value.clamp(0.0, 1.0) } else { value };
        let digits = format!("{:.decimals$}", (value * self.factor()).abs());
        let sign = match self {
            _ if digits.bytes().all(|digit| matches!(digit, b'0' | b'.')) => "",
            _ if value < 0.0 => "−",
            Self::Swing | Self::Change => "+",
            Self::Chance | Self::Number => "",
        };
        format!("{sign}{digits}{}", if self == Self::Chance { "%" } else { "" })
    }
}

/// The fewest decimals that show `value` exactly, or else enough for three digits.
fn decimals_to_show(value: f64) -> usize {
    let is_exact = |&decimals: &usize| {
        let shifted = value * 10f64.powi(decimals as i32);
        (shifted - shifted.round()).abs() < 1e-6
    };
    (0..=MOST_DECIMALS).find(is_exact).unwrap_or(((2.0 - value.abs().log10().floor()) as usize).min(6))
}

/// `12,500`
pub(crate) fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 game`, `12,500 games`
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `a, b and c`. Past `most` items, the rest are counted.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > most + 1 {
        let rest = items.split_off(most).len();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// A setting's value, without the brackets and quotes of a file.
pub(super) fn in_words(value: &Value) -> String {
    match value {
        Value::Bool(on) => if *on { "yes" } else { "no" }.into(),
        Value::String(text) => text.clone(),
        Value::Array(list) if list.is_empty() => "none".into(),
        Value::Array(list) => listed(list.iter().map(in_words), usize::MAX - 1),
        other => other.to_string(),
    }
}

/// `text` with its first letter as a capital.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `text` with a small first letter.
pub(super) fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// Text on one line, without the control characters that XML forbids and terminals obey.
pub(super) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// The parts of `text`, each with whether it stands between backticks. An odd backtick leaves it all as text.
pub(super) fn code_spans(text: &str) -> Vec<(&str, bool)> {
    let parts: Vec<(&str, bool)> = text.split('`').zip([false, true].into_iter().cycle()).collect();
    let is_sound = parts.len() % 2 == 1 && parts.iter().all(|&(part, is_code)| !is_code || !part.is_empty());
    if is_sound { parts } else { vec![(text, false)] }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn phrase(unit: Unit, mean: f64, low: f64, high: f64) -> String {
        unit.phrase(Estimate { mean, low, high, n: 1 })
    }

    #[test]
    fn a_figure_has_no_more_digits_than_its_interval_supports() {
        assert_eq!(phrase(Unit::Chance, 0.534_698, 0.503_7, 0.565_4), "53% (50% to 57%)");
        assert_eq!(phrase(Unit::Chance, 0.534_698, 0.531_6, 0.537_8), "53.5% (53.2% to 53.8%)");
        assert_eq!(phrase(Unit::Number, 120.901_9, 120.87, 120.93), "120.90 (120.87 to 120.93)");
    }

    #[test]
    fn a_rare_event_is_not_rounded_to_never() {
        assert_eq!(phrase(Unit::Chance, 0.003, 0.001, 0.025), "0.3% (0.1% to 2.5%)");
        assert_eq!(phrase(Unit::Chance, 0.0, 0.0, 0.003_8), "0.0% (0.0% to 0.4%)");
    }

    #[test]
    fn a_change_has_its_sign_unless_it_rounds_to_nothing() {
        assert_eq!(phrase(Unit::Swing, -0.000_1, -0.004, 0.004), "0.0 percentage points (−0.4 to +0.4)");
        assert_eq!(phrase(Unit::Swing, 0.011, -0.009, 0.031), "+1 percentage point (−1 to +3)");
        assert_eq!(phrase(Unit::Change, 0.0, 0.0, 0.0), "0 (in every game)");
    }

    #[test]
    fn a_column_keeps_the_digits_of_a_rare_event() {
        let column = [(0.5, 0.02), (0.4, 0.02), (0.002, 0.001)];
        let column = column.map(|(mean, arm)| Estimate { mean, low: mean - arm, high: mean + arm, n: 1 });
        assert_eq!(Unit::Chance.common_decimals(column.into_iter()), 1);
    }

    #[test]
    fn an_exact_value_drops_its_trailing_zeros() {
        assert_eq!([0.5, 0.075, 1.0 / 3.0].map(|value| Unit::Chance.exact(value)), ["50%", "7.5%", "33.3%"]);
    }

    #[test]
    fn a_long_list_counts_the_rest() {
        assert_eq!(listed(1..=3, 2), "1, 2 and 3");
        assert_eq!(listed(1..=9, 2), "1, 2 and 7 more");
    }
}
