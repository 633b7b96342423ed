//! Powers that are written out in Norn's vocabulary: for whom, when, if, how often, and what.
//!
//! A power is one or more sentences. Each is a [`Passive`], which changes what a rule's query answers, or an
//! [`Effect`], whose steps are taken when its trigger comes.

mod library;
mod parse;
#[cfg(test)]
mod tests;
mod traits;
mod vocabulary;
mod words;

pub use library::{LIBRARY, Written};
pub use traits::{Traits, check_traits};
pub use vocabulary::{Stat, Trigger, vocabulary};

/// The most sentences with a trigger on one card.
pub const MAX_EFFECTS: usize = 16;

/// What a power's text means.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rule {
    pub passives: Vec<Passive>,
    pub effects: Vec<Effect>,
    pub leaps: Vec<Leap>,
    /// The figures that its sentences speak of, each by its place here.
    pub filters: Vec<Filter>,
    /// The traits that `becomes` gives, each list by its place here.
    pub guises: Vec<Vec<String>>,
}

impl Rule {
    /// Whether it speaks of destroyed figures, which `place` then brings back.
    pub fn revives(&self) -> bool {
        self.filters.iter().flatten().any(|test| *test == (true, Test::Destroyed))
    }
}

/// A place in [`Rule::filters`].
pub type FilterId = usize;

/// The figures that pass every test, or fail those that are paired with `false`.
pub type Filter = Vec<(bool, Test)>;

/// A figure that a sentence can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The figure that has the power.
    Holder,
    /// The figure that the sentence is for: the holder, unless it starts with `for`.
    It,
    /// The other figure in an attack, or the last one chosen.
    Target,
    /// The target before the last `choose`.
    Former,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    /// Its card has any of these as its name, species, class, general, personality, size, rarity, kind or power.
    Traits(Vec<String>),
    On(Vec<String>),
    Near(Vec<String>),
    Own,
    Fellow(Role),
    Is(Role),
    Adjacent(Role),
    Within(u8, Role),
    InSight(Role),
    Lower,
    Level,
    /// Its base is at most so far above the head of `it`, and so far below its base.
    Reachable(u8, u8),
    LevelsApart(u8),
    Engaged,
    Wounded(u8),
    Markers(u8),
    Moved,
    Attacked,
    Chosen,
    /// It is adjacent to at least so many such figures.
    Touching(u8, FilterId),
    /// It was at least so far from `it` as the turn began.
    BeganAway(u8),
    PassedOver,
    Destroyed,
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Is(Role, FilterId),
    AtLeast(u8, FilterId),
    NoneOf(FilterId),
    EveryCard(FilterId),
    EveryMarker(FilterId),
    Roll(u8, u8),
    Wounds(u8),
    Skulls(u8),
    Tokens(u8),
    Marker(u8),
    Round(u8),
    /// The d20 is for a power that the filter names as its one trait.
    RollingFor(FilterId),
    Fact(bool, Fact),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Attack,
    Normal,
    Special,
    ThisAttack,
    Swipe,
    Lethal,
    AllSkulls,
    Revealed,
    Bonded,
    Unharmed,
    Defended,
    Blank,
    Opening,
    Tokenless,
}

/// `each`, times a count if there is one, and no further from 0 than `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub each: i8,
    pub per: Option<Count>,
    pub most: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Figures(FilterId),
    WoundsOn(FilterId),
    /// The wounds of the attack, and those that the turn's attacks have dealt the target.
    Wounds,
    WoundsThisTurn,
    Spaces,
    Height,
    Tokens,
    Markers,
    Rolled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passive {
    /// With none, it is for the holder.
    pub whom: Option<FilterId>,
    pub conditions: Vec<Condition>,
    pub stat: Stat,
    pub amount: Amount,
    /// Whether it speaks of the other figure or of the attack.
    pub needs_target: bool,
    /// Whether several holders of one card each give it.
    pub stacks: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    pub whom: Option<FilterId>,
    pub trigger: Trigger,
    pub conditions: Vec<Condition>,
    pub limit: Option<Span>,
    pub stacks: bool,
    pub special: Option<Special>,
    pub steps: Vec<Instruction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Turn,
    /// Until its owner next reveals a marker, or it leaves its space.
    Marker,
    Round,
    Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Special {
    pub range: u8,
    /// The fewest and the most that may be chosen.
    pub dice: [u8; 2],
    pub times: u8,
    /// The dice that a turn's attacks share, or 0.
    pub pool: u8,
    pub at: Option<FilterId>,
    /// Others that the same roll hits.
    pub splash: Option<FilterId>,
    /// So many other figures of the turn must give up their attacks.
    pub partners: Option<(u8, FilterId)>,
    pub needs_sight: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub conditions: Vec<Condition>,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whom {
    One(Role),
    Each(FilterId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// The owner may stop here.
    May,
    Stop,
    /// The steps after it are taken for each choice.
    Choose {
        among: FilterId,
        times: Amount,
        optional: bool,
        different: bool,
    },
    ForEach(FilterId),
    /// A d20. Nothing more is done on less than `least`.
    Roll {
        least: u8,
        bonus: Option<Amount>,
    },
    RollAgain,
    RollDice {
        dice: Amount,
        valkyrie: bool,
    },
    Wound(Whom, Amount),
    Heal(Whom, Amount),
    Destroy(Whom),
    IgnoreWounds,
    Boost {
        whom: Whom,
        stat: Stat,
        amount: Amount,
        span: Span,
    },
    TakeTurn {
        with: FilterId,
        times: u8,
        optional: bool,
    },
    AnotherTurn,
    EndTurn,
    AttackAgain,
    Move {
        whom: Whom,
        figures: u8,
        spaces: Option<Amount>,
        unswiped: bool,
        clear: bool,
    },
    Place(Role, Placement),
    Swap,
    RemoveMarkers {
        all: bool,
    },
    TakeControl,
    /// An opponent takes the holder's card, for the turn or for good.
    Defect(Span),
    Negate,
    Become(usize),
    Remember,
    RevealDecoy,
    Tokens(Amount),
    /// The special attack also hits up to so many such figures, or those on a line from the target.
    AlsoHit {
        among: FilterId,
        most: u8,
    },
    AlsoLine(u8),
    /// The special attack is rolled.
    Strike,
    /// An attack of so many dice on the target, as a special attack.
    Attack(u8),
}

impl Deed {
    /// Whether it does something that a replay tells of.
    pub fn is_seen(self) -> bool {
        !matches!(
            self,
            Self::May | Self::Stop | Self::Choose { .. } | Self::ForEach(_) | Self::Tokens(_) | Self::EndTurn
        )
    }
}

/// Where a figure may be put.
#[derive(Clone, Debug, Copy, PartialEq, Eq)]
pub struct Placement {
    pub around: Role,
    /// 1 is adjacent, and 0 is where a destroyed figure stood.
    pub spaces: u8,
    pub in_sight: bool,
    pub same_level: bool,
    pub no_higher: bool,
    /// A filter of terrain alone.
    pub ground: Option<FilterId>,
    pub swiped: bool,
}

/// A way to move in place of the normal one, over figures and obstacles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leap {
    pub conditions: Vec<Condition>,
    pub spaces: u8,
    pub up: u8,
    pub down: u8,
    pub ground: Option<FilterId>,
    pub swiped: bool,
}
