//! Which die covers which symbol. The rules need only know that some assignment exists; a referee wants one.

use serde::Serialize;

use crate::games::valhalla::cards::Design;
use crate::games::valhalla::dice::{Dice, Face};
use crate::games::valhalla::need::Cover;

/// One symbol of an activated warrior, and its die: none if a Warrior of Asgard makes it free.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Covered {
    /// The warrior's place among those activated, from 1.
    pub warrior: usize,
    pub symbol: &'static str,
    pub die: Option<Face>,
}

/// A partial assignment.
#[derive(Clone)]
struct Search<'a> {
    waiting: Vec<(usize, &'a Design)>,
    dice: Dice,
    /// What the Warriors of Asgard that are covered already can still give.
    covers: Vec<(Cover, Face)>,
    chooses_symbol: bool,
    found: Vec<Covered>,
}

/// One way in which `dice` activate all of `warriors`, if there is one.
pub fn assign(warriors: &[&Design], dice: Dice, chooses_symbol: bool) -> Option<Vec<Covered>> {
    let waiting = (1..).zip(warriors.iter().copied()).collect();
    let mut found =
        Search { waiting, dice, covers: Vec::new(), chooses_symbol, found: Vec::new() }.next_warrior()?;
    found.sort_by_key(|covered| covered.warrior);
    Some(found)
}

impl Search<'_> {
    /// The Warriors of Asgard go first, in any order, since each helps only those after it.
    fn next_warrior(&self) -> Option<Vec<Covered>> {
        if self.waiting.is_empty() {
            return Some(self.found.clone());
        }
        let covers = |index: &usize| self.waiting[*index].1.ability.cover().is_some();
        let leaders: Vec<usize> = (0..self.waiting.len()).filter(covers).collect();
        (if leaders.is_empty() { vec![0] } else { leaders }).into_iter().find_map(|index| {
            let mut next = self.clone();
            let warrior = next.waiting.remove(index);
            next.next_symbol(warrior, &warrior.1.weapons.exact.faces().collect::<Vec<_>>())
        })
    }

    fn next_symbol(&self, warrior: (usize, &Design), symbols: &[Face]) -> Option<Vec<Covered>> {
        let [symbol, rest @ ..] = symbols else { return self.finish(warrior) };
        let help = |cover| self.covers.iter().position(|&own| own == (cover, *symbol));
        let with = |die: Option<Face>, spent: Option<usize>| {
            let mut next = self.clone();
            next.dice -= Some(die.map_or(Dice::NONE, Dice::one)).filter(|&die| self.dice.contains(die))?;
            next.found.push(Covered { warrior: warrior.0, symbol: symbol.name(), die });
            if let Some(spent) = spent {
                next.covers.remove(spent);
            }
            next.next_symbol(warrior, rest)
        };
        if help(Cover::Free).is_some() {
            return with(None, None);
        }
        let others = Face::ALL.into_iter().filter(|face| face != symbol);
        with(Some(*symbol), None).or_else(|| {
            others.into_iter().find_map(|face| match face {
                Face::X => help(Cover::X).and_then(|_| with(Some(face), None)),
                _ if help(Cover::Any).is_some() => with(Some(face), None),
                _ => with(Some(face), Some(help(Cover::One)?)),
            })
        })
    }

    /// Covers the warrior's `same` symbols, and lets its own ability help the rest.
    fn finish(&self, (place, warrior): (usize, &Design)) -> Option<Vec<Covered>> {
        let alike = warrior.weapons.dice() - warrior.weapons.exact.count();
        let weapons = Face::WEAPONS.into_iter().filter(|&weapon| self.dice.showing(weapon) >= alike);
        weapons.take(if alike == 0 { 1 } else { Face::WEAPONS.len() }).find_map(|weapon| {
            let mut next = self.clone();
            next.dice -= Dice::of(weapon, alike);
            next.found.extend((0..alike).map(|_| Covered {
                warrior: place,
                symbol: "same",
                die: Some(weapon),
            }));
            let Some((cover, printed)) = warrior.ability.cover() else { return next.next_warrior() };
            let chosen = Face::WEAPONS.into_iter().filter(|&other| self.chooses_symbol && other != printed);
            [printed].into_iter().chain(chosen).find_map(|symbol| {
                Search { covers: [&next.covers[..], &[(cover, symbol)]].concat(), ..next.clone() }
                    .next_warrior()
            })
        })
    }
}
