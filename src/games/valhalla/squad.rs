//! A player's warriors, and which of them a roll can activate.

use arrayvec::ArrayVec;
use serde::{Serialize, Serializer};

use super::cards::{Card, Cards};
use super::dice::{Dice, Face};
use super::need::{Covers, Need};

/// The warriors that a squad holds without Heimdall's help,
pub const SQUAD_SIZE: usize = 4;
/// and with it.
pub const LARGEST_SQUAD: usize = SQUAD_SIZE + 1;
/// The number of different [`Warriors`].
pub const PARTIES: usize = 1 << LARGEST_SQUAD;

/// Some of a squad's warriors, by their places in it. In JSON the places count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Warriors(pub u8);

impl Warriors {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % PARTIES
    }

    #[inline]
    pub fn has(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    #[inline]
    pub fn places(self) -> impl Iterator<Item = usize> {
        ones(self.0.into())
    }

    /// Every choice from among them, from none to all.
    pub fn selections(self) -> impl Iterator<Item = Self> {
        (0..=self.0).filter(move |some| some & !self.0 == 0).map(Self)
    }
}

impl Serialize for Warriors {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.places().map(|place| place + 1))
    }
}

/// The places of the set bits.
#[inline]
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// For each [`Warriors`], a bit for each smaller choice from among them.
const PARTS: [u32; PARTIES] = {
    let mut parts = [0; PARTIES];
    let mut pair = 0;
    while pair < PARTIES * PARTIES {
        let (whole, part) = (pair / PARTIES, pair % PARTIES);
        if part != whole && part & !whole == 0 {
            parts[whole] |= 1 << part;
        }
        pair += 1;
    }
    parts
};

// In this order, `key` is one load.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squad {
    cards: [Card; LARGEST_SQUAD],
    len: u8,
    /// Those whose ability covers symbols on the others.
    covering: Warriors,
    /// A bit for each clan in it.
    pub clans: u32,
}

impl Squad {
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.len()]
    }

    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.len).min(LARGEST_SQUAD)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn all(&self) -> Warriors {
        Warriors((1 << self.len) - 1)
    }

    #[inline]
    pub fn covering(&self) -> Warriors {
        self.covering
    }

    /// A number that no other squad has.
    #[inline]
    pub fn key(&self) -> u64 {
        let [a, b, c, d, e] = self.cards.map(|card| card.index() as u8);
        u64::from_le_bytes([a, b, c, d, e, self.len, self.covering.0, 0])
    }

    #[inline]
    pub fn add(&mut self, card: Card, cards: &Cards) {
        self.covering.0 |= u8::from(cards[card].ability.cover().is_some()) << self.len;
        self.clans |= cards[card].clan.bit();
        self.cards[self.len()] = card;
        self.len += 1;
    }

    #[inline]
    pub fn without(&self, leaving: Warriors, cards: &Cards) -> Self {
        let mut rest = Self::default();
        for place in Warriors(self.all().0 & !leaving.0).places() {
            rest.covering.0 |= u8::from(self.covering.has(place)) << rest.len;
            rest.cards[rest.len()] = self.cards[place];
            rest.clans |= cards[self.cards[place]].clan.bit();
            rest.len += 1;
        }
        rest
    }

    /// Blanks the covering ability of the warrior that joined last, for a fork that measures its worth.
    pub fn blank_newest(&mut self) {
        self.covering.0 &= self.all().0 >> 1;
    }

    /// What the warrior at `place` adds once activated, in any battle. `Valhalla::outward_strength` is the rest.
    #[inline]
    pub fn strength(&self, place: usize, cards: &Cards) -> i16 {
        let warrior = &cards[self.cards[place]];
        let squad = self.cards().iter().map(|&card| &cards[card]);
        i16::from(warrior.strength) + warrior.ability.strength_among(warrior, squad)
    }

    #[inline]
    pub fn glory(&self, warriors: Warriors, cards: &Cards) -> i16 {
        warriors.places().map(|place| i16::from(cards[self.cards[place]].glory)).sum()
    }

    /// Calls `visit` with each way in which at most `dice` dice might activate some warriors.
    /// `chooses_symbol` is Heimdall's leave to point a covering ability at any weapon.
    #[inline]
    pub fn ways(&self, cards: &Cards, dice: u8, chooses_symbol: bool, mut visit: impl FnMut(Warriors, Need)) {
        if self.covering == Warriors::NONE {
            return self.sums(&[0, 1, 2, 3, 4][..self.len()], cards, |warriors, need| {
                if need.dice() <= dice {
                    visit(warriors, need);
                }
            });
        }
        let start = Led { leaders: Warriors::NONE, need: Need::default(), covers: Covers::default() };
        let followers: ArrayVec<usize, LARGEST_SQUAD> =
            Warriors(self.all().0 & !self.covering.0).places().collect();
        self.ways_after(start, &Limits { cards, dice, chooses_symbol, followers: &followers }, &mut visit);
    }

    /// A Warrior of Asgard helps only those activated after it, so every order of them is tried. The
    /// other warriors go last.
    fn ways_after(&self, led: Led, limits: &Limits<'_>, visit: &mut impl FnMut(Warriors, Need)) {
        let Limits { cards, dice, chooses_symbol, .. } = *limits;
        if led.leaders != Warriors::NONE {
            visit(led.leaders, led.need);
        }
        self.sums(limits.followers, cards, |followers, printed| {
            let need = led.need + led.covers.ease(printed).0;
            if need.dice() <= dice {
                visit(Warriors(led.leaders.0 | followers.0), need);
            }
        });
        for place in Warriors(self.covering.0 & !led.leaders.0).places() {
            let warrior = &cards[self.cards[place]];
            let (own, covers) = led.covers.ease(warrior.weapons);
            let (leaders, need) = (Warriors(led.leaders.0 | 1 << place), led.need + own);
            let (Some((cover, printed)), true) = (warrior.ability.cover(), need.dice() <= dice) else {
                continue;
            };
            self.ways_after(Led { leaders, need, covers: covers.with(cover, printed) }, limits, visit);
            if chooses_symbol {
                let waiting = Warriors(self.all().0 & !leaders.0).places();
                let symbols =
                    waiting.fold(Dice::NONE, |sum, other| sum + cards[self.cards[other]].weapons.exact);
                for weapon in Face::WEAPONS.into_iter().filter(|&w| w != printed && symbols.showing(w) > 0) {
                    self.ways_after(Led { leaders, need, covers: covers.with(cover, weapon) }, limits, visit);
                }
            }
        }
    }

    /// Calls `visit` with the printed symbols of each choice of one or more of the warriors at `places`.
    #[inline(always)]
    fn sums(&self, places: &[usize], cards: &Cards, mut visit: impl FnMut(Warriors, Need)) {
        // In the order of a Gray code, where each choice differs from the last by one warrior.
        let (mut some, mut need) = (0u8, Need::default());
        for step in 1..1u32 << places.len() {
            let place = places[step.trailing_zeros() as usize];
            some ^= 1 << place;
            need = need.toggle(cards[self.cards[place]].weapons, Warriors(some).has(place));
            visit(Warriors(some), need);
        }
    }

    /// Each choice of warriors that `dice` activate and that no other warrior could join. It is the empty
    /// choice if they activate nobody.
    #[inline]
    pub fn activations(
        &self,
        cards: &Cards,
        dice: Dice,
        chooses_symbol: bool,
    ) -> impl Iterator<Item = Warriors> + use<> {
        let (mut met, mut lesser) = (1u32, 0);
        self.ways(cards, dice.count(), chooses_symbol, |warriors, need| {
            let is_met = u32::from(need.is_met_by(dice));
            met |= is_met << warriors.index();
            lesser |= is_met * PARTS[warriors.index()];
        });
        ones(met & !lesser).map(|warriors| Warriors(warriors as u8))
    }
}

/// The Warriors of Asgard that have been activated, what that took, and what they give.
#[derive(Clone, Copy)]
struct Led {
    leaders: Warriors,
    need: Need,
    covers: Covers,
}

/// What stays the same through the search of [`Squad::ways`].
struct Limits<'a> {
    cards: &'a Cards,
    dice: u8,
    chooses_symbol: bool,
    /// The places of the warriors that cover nothing.
    followers: &'a [usize],
}
