//! A card's written powers, with their words looked up once for a game.

use crate::games::heroscape::board::{Board, SpaceSet};
use crate::games::heroscape::content::effects::{
    Deed, Effect, Filter, Leap, Passive, Role, Stat, Test, Traits, Whom, Written,
};
use crate::games::heroscape::content::{Card, CardId, Powers};
use crate::games::heroscape::map::Terrain;

/// A power, by the form that has it and its place among that form's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PowerId {
    pub form: CardId,
    pub index: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    /// Each with the place of its power.
    pub passives: Vec<(u8, Passive)>,
    pub effects: Vec<(u8, Effect)>,
    pub leaps: Vec<(u8, Leap)>,
    /// By power, then as in its rule.
    pub(super) sieves: Vec<Vec<Sieve>>,
    /// A bit for each stat that it changes for itself, and for others.
    pub own: u64,
    pub gives: u64,
    /// A bit for each trigger that it has for itself, and for others.
    pub triggers: u32,
    pub watches: u32,
    /// Whether it matters to its passives who has moved.
    pub minds_moving: bool,
}

/// A filter, ready to be asked of a figure.
#[derive(Clone, Debug)]
pub(super) struct Sieve {
    /// By form, whether it passes every test of traits. Empty if there is none.
    pub forms: Vec<bool>,
    /// Each set of spaces that it must be on, or must not.
    pub grounds: Vec<(bool, SpaceSet)>,
    pub tests: Filter,
}

impl Sieve {
    fn new(filter: &Filter, traits: &[Traits], board: &Board) -> Self {
        let mut sieve = Self { forms: Vec::new(), grounds: Vec::new(), tests: Vec::new() };
        for (wanted, test) in filter {
            match test {
                Test::Traits(words) => {
                    sieve.forms.resize(traits.len(), true);
                    let forms = sieve.forms.iter_mut().zip(traits);
                    forms.for_each(|(fits, traits)| *fits &= traits.has_any(words) == *wanted);
                }
                Test::On(words) => {
                    let named: Vec<Terrain> = words.iter().filter_map(|word| Terrain::named(word)).collect();
                    let fits = |&space: &_| {
                        let terrain = board.terrain(space).map(Terrain::name);
                        named.iter().map(Terrain::name).any(|name| match name {
                            "water" => board.is_water(space),
                            "road" => board.is_road(space),
                            _ => Some(name) == terrain,
                        })
                    };
                    sieve.grounds.push((*wanted, board.spaces().filter(fits).collect()));
                }
                _ => sieve.tests.push((*wanted, test.clone())),
            }
        }
        sieve
    }

    #[inline]
    pub fn fits(&self, form: CardId) -> bool {
        self.forms.get(usize::from(form)).is_none_or(|&fits| fits)
    }

    pub fn has(&self, test: &Test) -> bool {
        self.tests.iter().any(|own| own.0 && own.1 == *test)
    }
}

impl Script {
    /// `traits` are those of every form.
    pub fn new(powers: &[Written], traits: &[Traits], board: &Board) -> Self {
        let mut script = Self::default();
        for (index, rule) in (0..).zip(powers.iter().map(|power| &power.rule)) {
            script.passives.extend(rule.passives.iter().map(|passive| (index, passive.clone())));
            script.effects.extend(rule.effects.iter().map(|effect| (index, effect.clone())));
            script.leaps.extend(rule.leaps.iter().map(|leap| (index, leap.clone())));
            script.sieves.push(rule.filters.iter().map(|filter| Sieve::new(filter, traits, board)).collect());
            script.minds_moving |= rule.filters.iter().flatten().any(|test| test.1 == Test::Moved);
        }
        for (_, passive) in &script.passives {
            *(if passive.whom.is_some() { &mut script.gives } else { &mut script.own }) |= passive.stat.bit();
        }
        for (_, effect) in &script.effects {
            *(if effect.whom.is_some() { &mut script.watches } else { &mut script.triggers }) |=
                effect.trigger.bit();
        }
        script
    }

    /// Whether it has no written power that acts during a game.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sieves.is_empty()
    }

    /// Whether a filter of one of its powers lets a form through, wherever that stands.
    #[inline]
    pub fn admits(&self, power: u8, filter: usize, form: CardId) -> bool {
        self.sieves[usize::from(power)][filter].fits(form)
    }

    pub fn is_for_enemies(&self, power: u8, filter: usize) -> bool {
        !self.sieves[usize::from(power)][filter].has(&Test::Own)
    }

    /// How far from the holder a filter reaches, if it is bounded, and whether it needs sight.
    pub fn radius(&self, power: u8, filter: usize) -> Option<(u8, bool)> {
        let sieve = &self.sieves[usize::from(power)][filter];
        let radius = sieve.tests.iter().find_map(|(wanted, test)| match *test {
            Test::Adjacent(Role::It | Role::Holder) if *wanted => Some(1),
            Test::Within(spaces, Role::It | Role::Holder) if *wanted => Some(spaces),
            _ => None,
        });
        radius.map(|radius| (radius, sieve.has(&Test::InSight(Role::It))))
    }

    /// Whether it bonds with a form, helps it, or needs it, by naming its traits.
    pub fn goes_with(&self, form: CardId) -> bool {
        let names = |power: u8, filter: usize| {
            let sieve = &self.sieves[usize::from(power)][filter];
            !sieve.forms.is_empty() && sieve.has(&Test::Own) && sieve.fits(form)
        };
        let is_help = |passive: &Passive| passive.stat != Stat::Held && passive.stat != Stat::Halted;
        let helps =
            self.passives.iter().any(|(power, it)| is_help(it) && it.whom.is_some_and(|f| names(*power, f)));
        let mut steps =
            self.effects.iter().flat_map(|(power, it)| it.steps.iter().map(move |step| (*power, step)));
        helps
            || steps.any(|(power, step)| match step.deed {
                Deed::TakeTurn { with: filter, .. }
                | Deed::Move { whom: Whom::Each(filter), .. }
                | Deed::Choose { among: filter, .. } => names(power, filter),
                _ => false,
            })
    }
}

/// Every card, then every card again for each way that a game can alter it. Form `card + n × cards` has lost its
/// powers if `n` is odd, and has guise `n / 2`, where 0 is its own. The guises are given too.
pub fn forms(cards: &[Card], roster: &[CardId], may_negate: bool) -> (Vec<Card>, Vec<Vec<String>>) {
    let rules = || {
        let powers = roster.iter().flat_map(|&card| &cards[usize::from(card)].powers.written);
        powers.map(|power| &power.rule)
    };
    let mut guises: Vec<Vec<String>> = rules().flat_map(|rule| rule.guises.clone()).collect();
    guises.sort();
    guises.dedup();
    let negates =
        rules().flat_map(|rule| &rule.effects).flat_map(|it| &it.steps).any(|it| it.deed == Deed::Negate);
    let copies =
        if guises.is_empty() { 1 + usize::from(negates || may_negate) } else { 2 + 2 * guises.len() };
    let altered = |card: &Card, way: usize| {
        let mut card = card.clone();
        if way % 2 == 1 {
            card.powers = Powers::default();
        }
        let words = (way / 2).checked_sub(1).into_iter().flat_map(|guise| guises[guise].iter().rev());
        for (field, word) in
            [&mut card.personality, &mut card.class, &mut card.species].into_iter().zip(words)
        {
            field.clone_from(word);
        }
        card
    };
    let forms = (0..copies).flat_map(|way| cards.iter().map(move |card| (card, way)));
    (forms.map(|(card, way)| altered(card, way)).collect(), guises)
}
