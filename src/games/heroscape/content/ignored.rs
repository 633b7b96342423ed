//! The keys that can have no effect on a setup, so that `tune` need not search them.

use super::setup::{Army, Setup};
use crate::input::{Settings, slug};

impl Setup {
    pub(super) fn note_ignored_keys(&self, settings: &Settings) {
        let (mut typed_cards, mut all_typed) = (Vec::new(), true);
        for (number, side) in (1..).zip(&self.sides) {
            if let Army::Typed(cards) = &side.army {
                settings.ignore(
                    &format!("points.{number}"),
                    "that seat's army is typed, and points buy it nothing",
                );
                typed_cards.extend(cards.iter().map(|&card| usize::from(card)));
            } else {
                all_typed = false;
            }
        }
        if all_typed {
            settings.ignore("points_spread", "every army is typed");
            for (_, card) in self.cards.iter().enumerate().filter(|(index, _)| !typed_cards.contains(index)) {
                settings.ignore(&format!("unit.{}", slug(&card.name)), "no army has that card");
            }
        }
        if self.storm.roll == 0 {
            settings.ignore("storm.dice", "the storm never comes while `storm.roll` is 0");
        }
    }
}
