//! One scenario's verdicts with random, drafted and best armies, side by side.

use super::description::differs_only_in;
use super::reading::{Case, Reading};
use crate::games::ArmyChoice;
use crate::report::brief::{Neighbours, Purpose, WithArmies};
use crate::report::page::{Badge, Page};
use crate::report::table::{Cell, Table};
use crate::report::wording::{Unit, capitalised, listed};

/// The verdicts that a report has for its focus: its own variants', or those of a study beside it.
#[derive(Default)]
pub(super) struct ArmyChoices<'n> {
    pub verdicts: Vec<WithArmies>,
    /// The folder of that other study.
    pub source: Option<&'n str>,
}

/// The study's own variants, if they differ in nothing but how the armies are picked.
pub(super) fn compared(reading: &Reading) -> Vec<WithArmies> {
    let verdict = |case: &Case| {
        let choice = case.about().army_choice?;
        differs_only_in(reading.focus(), case, &["setup.armies", "setup.search"]).then(|| WithArmies {
            variant: case.variant.fingerprint.clone(),
            choice,
            balance: case.verdict.balance,
            wins: case.wins().into_iter().map(|(_, win)| win).collect(),
        })
    };
    let verdicts: Vec<WithArmies> =
        reading.cases.iter().map(verdict).collect::<Option<_>>().unwrap_or_default();
    if verdicts.iter().any(|verdict| verdict.choice != verdicts[0].choice) { verdicts } else { Vec::new() }
}

impl<'n> ArmyChoices<'n> {
    pub fn of(reading: &Reading, neighbours: &'n Neighbours) -> Self {
        let (own, focus) = (compared(reading), reading.focus());
        if !own.is_empty() {
            return Self { verdicts: own, source: None };
        }
        let beside = neighbours.briefs.iter().find_map(|(folder, brief)| {
            let Purpose::Study { armies, .. } = &brief.purpose else { return None };
            let mut verdicts = armies.clone();
            // The report must not give two figures for its own focus.
            let same = verdicts.iter_mut().find(|verdict| verdict.variant == focus.variant.fingerprint)?;
            same.balance = focus.verdict.balance;
            same.wins = focus.wins().into_iter().map(|(_, win)| win).collect();
            Some(Self { verdicts, source: Some(folder) })
        });
        beside.unwrap_or_default()
    }

    pub fn best(&self) -> Option<&WithArmies> {
        self.verdicts.iter().find(|verdict| verdict.choice == ArmyChoice::Best)
    }

    /// What another study found with the other armies, in a sentence.
    pub fn tell(&self, reading: &Reading, page: &mut Page) {
        let focus = reading.focus();
        let others = self.verdicts.iter().filter(|verdict| verdict.variant != focus.variant.fingerprint);
        let told = |verdict: &WithArmies| {
            let wins = verdict.wins.iter().take(if focus.seats() == 2 { 1 } else { usize::MAX });
            format!(
                "{} with {}",
                listed(wins.map(|&win| Unit::Chance.rounded(win)), 6),
                verdict.choice.words()
            )
        };
        if self.source.is_some() {
            let who = if focus.seats() == 2 { "Player 1 wins" } else { "The seats win" };
            page.answer(format!("{who} {}.", others.map(told).collect::<Vec<_>>().join(", and ")));
        }
    }

    pub fn tabulate(&self, page: &mut Page) {
        let Some(first) = self.verdicts.first() else { return };
        let seats = (1..=first.wins.len()).map(|seat| format!("Player {seat} wins"));
        let heads = ["Armies".to_owned(), "Verdict".to_owned()].into_iter().chain(seats);
        let mut table = Table::new("army-choices", "Wins by how the armies are picked", heads);
        for WithArmies { choice, balance, wins, .. } in &self.verdicts {
            let start = [capitalised(choice.words()).into(), Badge(*balance).words().into()];
            table.row(start.into_iter().chain(wins.iter().map(|&win| Cell::Figure(win, Unit::Chance))));
        }
        page.table(table);
    }
}
