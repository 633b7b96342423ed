//! The parts of an effect: when it acts, on what conditions, on whom, and what it changes by how much.

use crate::games::valhalla::cards::{Clan, Design, Kind};
use crate::games::valhalla::dice::Face;
use crate::games::valhalla::need::Cover;

/// No "for each" takes an effect past this, so that totals cannot overflow.
const LARGEST_EFFECT: i32 = 999;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub when: Moment,
    pub conditions: [Option<Condition>; 2],
    pub on_opponent: bool,
    pub what: What,
    pub amount: i8,
    /// Whether the amount was written as a number, which a study may then change.
    pub has_number: bool,
    /// The amount applies once for each of these.
    pub each: Option<Count>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moment {
    /// As a tactic or a Thor card is played, or a warrior is activated.
    #[default]
    Used,
    /// As a battle is declared: for a warrior in either squad, and for Heimdall's bonus.
    BeforeBattle,
    /// The first time in a roll that the dice show a warrior's symbols. Its effects on its own side's dice
    /// act then, because activation ends the rolling.
    Shown,
    Won,
    Lost,
    /// At the end of the game, for a card in Valhalla.
    End,
}

impl Moment {
    #[inline]
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    Change(Change),
    Cover(Cover, Face),
    Favour(Favour),
}

impl Default for What {
    fn default() -> Self {
        Self::Change(Change::Strength)
    }
}

/// What an effect gives or takes so many of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Strength,
    Dice,
    Rerolls,
    DieTurns,
    NoRerolls,
    Draw,
    Steal,
    Discard,
    Glory,
}

impl Change {
    pub const COUNT: usize = 9;
    pub const ALL: [Self; Self::COUNT] = [
        Self::Strength,
        Self::Dice,
        Self::Rerolls,
        Self::DieTurns,
        Self::NoRerolls,
        Self::Draw,
        Self::Steal,
        Self::Discard,
        Self::Glory,
    ];

    pub fn is_of_dice(self) -> bool {
        matches!(self, Self::Dice | Self::Rerolls | Self::DieTurns | Self::NoRerolls)
    }
}

/// The bonuses that only Heimdall gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Favour {
    DrawMore,
    LargerSquad,
    SecondAction,
    Muster,
    ChooseSymbol,
    SendFromHand,
}

/// Holds when a count is within a range, or when it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub count: Count,
    /// The ends of `i8` stand for no limit.
    pub least: i8,
    pub most: i8,
    pub is_negated: bool,
}

impl Condition {
    pub(super) fn at_least(least: i8, count: Count) -> Self {
        Self { count, least, most: i8::MAX, is_negated: false }
    }

    pub(super) fn at_most(most: i8, count: Count) -> Self {
        Self { count, least: i8::MIN, most, is_negated: false }
    }

    pub(super) fn exactly(number: i8, count: Count) -> Self {
        Self { count, least: number, most: number, is_negated: false }
    }

    #[inline]
    pub fn admits(self, number: i16) -> bool {
        let number = number.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        (self.least..=self.most).contains(&number) != self.is_negated
    }
}

/// Something on the table that can be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub thing: Thing,
    pub whose: Whose,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Cards(Kind),
    OfClan(Clan),
    /// Different clans.
    Clans,
    /// Printed symbols: of one weapon, or all.
    Symbols(Option<Face>),
    Shields,
    CapturedShields,
    /// 1 for the attacker, and 0 for the defender.
    Attacking,
    /// Glory, less the best rival's.
    Lead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Own,
    /// One's own, without the card that has the effect.
    Others,
    Opponents,
    /// One's own, less the opponent's.
    Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Squad,
    Valhalla,
}

impl Thing {
    #[inline]
    pub fn is_on_cards(self) -> bool {
        matches!(self, Self::Cards(_) | Self::OfClan(_) | Self::Clans | Self::Symbols(_))
    }

    #[inline]
    fn on(self, card: &Design) -> i16 {
        match self {
            Self::Cards(kind) => (card.kind == kind).into(),
            Self::OfClan(clan) => (card.clan == clan).into(),
            Self::Symbols(Some(weapon)) => card.weapons.exact.showing(weapon).into(),
            Self::Symbols(None) => card.weapons.dice().into(),
            _ => 0,
        }
    }
}

impl Count {
    pub(super) fn of(whose: Whose, thing: Thing) -> Self {
        Self { thing, whose, place: Place::Squad }
    }

    pub(super) fn is_of_own_squad(self) -> bool {
        self.thing.is_on_cards()
            && self.place == Place::Squad
            && matches!(self.whose, Whose::Own | Whose::Others)
    }

    /// Counts on `cards`. `bearer` is the card with the effect, if it is one of them.
    #[inline]
    pub fn among<'a>(self, cards: impl Iterator<Item = &'a Design>, bearer: Option<&Design>) -> i16 {
        let bearer = bearer.filter(|_| self.whose == Whose::Others);
        if self.thing == Thing::Clans {
            let clans = cards.fold(0, |clans, card| clans | card.clan.bit());
            return (clans & !bearer.map_or(0, |card| card.clan.bit())).count_ones() as i16;
        }
        cards.map(|card| self.thing.on(card)).sum::<i16>() - bearer.map_or(0, |card| self.thing.on(card))
    }
}

impl Effect {
    /// Its amount where `count` tells how many there are of each thing: 0 if a condition fails.
    #[inline]
    pub fn size(&self, count: impl Fn(Count) -> i16) -> i16 {
        if !self.conditions.iter().flatten().all(|condition| condition.admits(count(condition.count))) {
            return 0;
        }
        let times = self.each.map_or(1, count);
        (i32::from(self.amount) * i32::from(times)).clamp(-LARGEST_EFFECT, LARGEST_EFFECT) as i16
    }

    /// Whether it means nothing without an opponent, as at Ragnarok and at the end.
    pub fn needs_battle(&self) -> bool {
        let needs_battle = |count: Count| {
            matches!(count.whose, Whose::Opponents | Whose::Difference) || count.thing == Thing::Attacking
        };
        self.on_opponent || self.what == What::Change(Change::Steal) || self.counts().any(needs_battle)
    }

    pub(super) fn counts(&self) -> impl Iterator<Item = Count> {
        self.conditions.into_iter().flatten().map(|condition| condition.count).chain(self.each)
    }
}
