//! The phrases that powers are written in. The reader and `norn list vocabulary` share these tables.

use super::{Fact, Span};

/// What a passive or a boost changes. Those from `Flies` on are either so or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Move,
    Range,
    Attack,
    SpecialDice,
    Defense,
    TargetDefense,
    DefenseCap,
    Skulls,
    Shields,
    Attacks,
    D20,
    Initiative,
    Figures,
    Movers,
    SwipeDice,
    LeapLevels,
    Climb,
    Charge,
    Flies,
    Ghost,
    Unswiped,
    Swims,
    LavaProof,
    Reserve,
    Held,
    Halted,
    CannotAttack,
    MustAttackAll,
    OnlySpecial,
    Taunts,
    Hidden,
    HiddenUnengaged,
    SafeFromAfar,
    DoubleSkulls,
    DoubleShields,
    Dodges,
    OneWound,
    Counters,
    Backfires,
    Rerolls,
    ValkyrieAttack,
    ValkyrieDefense,
    NoDefense,
    PerfectPierces,
    PerfectKills,
}

impl Stat {
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self as u8
    }

    pub fn is_number(self) -> bool {
        (self as u8) < Self::Flies as u8
    }

    /// Whether it is built into the figure before the game, so that it cannot come and go.
    pub fn is_fixed(self) -> bool {
        matches!(
            self,
            Self::Climb | Self::Flies | Self::Ghost | Self::Swims | Self::LavaProof | Self::Reserve
        )
    }

    /// Whether the rules ask for it with another figure in mind.
    pub fn has_target(self) -> bool {
        use Stat::*;
        !self.is_fixed()
            && !matches!(
                self,
                Move | Attacks
                    | D20
                    | Initiative
                    | Figures
                    | Movers
                    | LeapLevels
                    | Charge
                    | Unswiped
                    | Held
                    | Halted
                    | MustAttackAll
                    | OnlySpecial
                    | Taunts
                    | Hidden
                    | HiddenUnengaged
                    | SafeFromAfar
            )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    GameStart,
    MarkersPlaced,
    RoundEnd,
    BeforeTurn,
    BeforeMoving,
    Activated,
    Moved,
    AfterMoving,
    InsteadOfAttacking,
    SpecialAttack,
    AfterTurn,
    Approached,
    Targeting,
    Targeted,
    SkullsRolled,
    Wounding,
    AfterAttacking,
    AfterDefending,
    AfterWounding,
    Destroying,
    Destroyed,
}

impl Trigger {
    #[inline]
    pub const fn bit(self) -> u32 {
        1 << self as u8
    }

    /// Whether it is about one moment between two figures. Its conditions are then read at that moment, and
    /// otherwise when its turn comes among the powers that wait.
    pub fn is_between_figures(self) -> bool {
        self as u8 >= Self::Approached as u8
    }
}

type Phrases<T> = &'static [(&'static str, T, &'static str)];

/// A phrase comes before any other that it starts with.
#[rustfmt::skip]
pub(super) const STATS: Phrases<Stat> = &[
    ("move", Stat::Move, "Its Move."),
    ("range", Stat::Range, "The range of its normal attack."),
    ("attack", Stat::Attack, "The dice of its normal attack."),
    ("special dice", Stat::SpecialDice, "The dice of its special attacks that are written as powers."),
    ("defense at most", Stat::DefenseCap, "It rolls no more defense dice than this."),
    ("defense", Stat::Defense, "Its defense dice."),
    ("target's defense", Stat::TargetDefense, "The defense dice of a figure that it attacks."),
    ("skulls", Stat::Skulls, "Skulls that are added to its roll."),
    ("shields", Stat::Shields, "Shields that are added to its roll."),
    ("attacks", Stat::Attacks, "The normal attacks that it makes in a turn."),
    ("d20", Stat::D20, "Its rolls of the d20 for powers. `if rolling for POWER` narrows it."),
    ("initiative", Stat::Initiative, "Its owner's roll for initiative, once for the card."),
    ("figures", Stat::Figures, "The figures that its card moves and attacks with in a turn."),
    ("movers", Stat::Movers, "The figures that its card moves. Any of its figures may then make the usual number of attacks."),
    ("swipe dice", Stat::SwipeDice, "The dice that it rolls at a figure that leaves it."),
    ("leap levels", Stat::LeapLevels, "How far up or down its leaps go."),
    ("climb", Stat::Climb, "Its Height, for going up and down."),
    ("charge", Stat::Charge, "More Move, for a move that ends engaged."),
    ("flies", Stat::Flies, "It has Flying."),
    ("walks through figures", Stat::Ghost, "It has Ghost Walk."),
    ("is never swiped", Stat::Unswiped, "It leaves an engagement freely."),
    ("swims", Stat::Swims, "Water does not end its move."),
    ("resists lava", Stat::LavaProof, "Lava neither harms it nor ends its move."),
    ("starts in reserve", Stat::Reserve, "It is off the battlefield until a power places it."),
    ("cannot move", Stat::Held, "It cannot move or be moved."),
    ("must stop", Stat::Halted, "Under `for`: such a figure ends its move on entering a space that fits."),
    ("cannot attack normally", Stat::OnlySpecial, "It has only its special attacks."),
    ("cannot attack", Stat::CannotAttack, "It makes no attack, or none on the targets that `if` names."),
    ("must attack all adjacent", Stat::MustAttackAll, "It attacks each adjacent figure once, friends too."),
    ("draws attacks", Stat::Taunts, "An adjacent enemy can attack no other figure."),
    ("is hidden while unengaged", Stat::HiddenUnengaged, "The same as the next, while no enemy is adjacent."),
    ("is hidden", Stat::Hidden, "Only adjacent figures see it."),
    ("is safe from afar", Stat::SafeFromAfar, "Normal attacks on it must come from adjacent figures."),
    ("doubles skulls", Stat::DoubleSkulls, "Each skull counts twice."),
    ("doubles shields", Stat::DoubleShields, "Each shield counts twice."),
    ("dodges", Stat::Dodges, "One shield blocks everything."),
    ("softens blows", Stat::OneWound, "With one shield it takes at most one wound."),
    ("strikes back", Stat::Counters, "Each shield beyond the skulls wounds the attacker."),
    ("suffers spare shields", Stat::Backfires, "When it attacks, each shield beyond the skulls wounds it."),
    ("rerolls defense", Stat::Rerolls, "It rolls once more each defense die that shows no shield."),
    ("counts blanks as skulls", Stat::ValkyrieAttack, "Its attack dice hit on four faces."),
    ("counts blanks as shields", Stat::ValkyrieDefense, "Its defense dice block on three faces."),
    ("rolls no defense", Stat::NoDefense, "It rolls no defense dice at all."),
    ("pierces on all skulls", Stat::PerfectPierces, "If every die shows a skull, the target rolls no defense."),
    ("kills on all skulls", Stat::PerfectKills, "If every die shows a skull, the target is destroyed."),
];

#[rustfmt::skip]
pub(super) const TRIGGERS: Phrases<Trigger> = &[
    ("at the start of the game", Trigger::GameStart, "Once for the card, when the armies stand."),
    ("after markers are placed", Trigger::MarkersPlaced, "Once for the card in each round, once initiative is rolled."),
    ("at the end of the round", Trigger::RoundEnd, "Once for the card, before any storm."),
    ("before its turn", Trigger::BeforeTurn, "Once for the card. Bonding comes here."),
    ("before moving", Trigger::BeforeMoving, "Once for the card, after any bonding."),
    ("when activated", Trigger::Activated, "For each figure, as it is picked to move."),
    ("after its move", Trigger::Moved, "For each figure, as soon as it has moved or stayed."),
    ("after moving", Trigger::AfterMoving, "Once for the card, between moving and attacking."),
    ("instead of attacking", Trigger::InsteadOfAttacking, "A figure may do this in place of its attack."),
    ("after its turn", Trigger::AfterTurn, "Once for the card."),
    ("when approached", Trigger::Approached, "An enemy, the target, ends a move newly adjacent to it."),
    ("when targeting", Trigger::Targeting, "It has named the target of a normal attack, and not yet rolled."),
    ("when targeted", Trigger::Targeted, "The target has named it for a normal attack, and not yet rolled."),
    ("when skulls are rolled at it", Trigger::SkullsRolled, "An attack on it shows a skull, and it has not yet defended."),
    ("when about to be wounded", Trigger::Wounding, "Wounds are about to be put on it, from any cause."),
    ("after attacking", Trigger::AfterAttacking, "It has attacked the target."),
    ("after defending", Trigger::AfterDefending, "The target has attacked it, whether or not it lives."),
    ("after wounding", Trigger::AfterWounding, "Its attack or swipe has wounded the target."),
    ("after destroying", Trigger::Destroying, "It has destroyed the target, in any way."),
    ("when destroyed", Trigger::Destroyed, "It has been destroyed, by the target if there is one."),
];

#[rustfmt::skip]
pub(super) const FACTS: Phrases<Fact> = &[
    ("in an attack", Fact::Attack, "It is a normal or a special attack."),
    ("in a normal attack", Fact::Normal, "It is a normal attack."),
    ("in a special attack", Fact::Special, "It is a special attack."),
    ("in this attack", Fact::ThisAttack, "It is the special attack of this same power."),
    ("in a swipe", Fact::Swipe, "It is a leaving engagement attack."),
    ("lethal", Fact::Lethal, "The wounds are enough to destroy."),
    ("all skulls", Fact::AllSkulls, "Every attack die shows a skull."),
    ("revealed", Fact::Revealed, "The turn is the one that a marker gave, not an extra one."),
    ("bonded", Fact::Bonded, "Another card has taken a turn within this one."),
    ("unharmed", Fact::Unharmed, "The attack deals no wound."),
    ("defended", Fact::Defended, "Defense dice were rolled against the attack."),
    ("a blank", Fact::Blank, "An attack die of this power's special attack shows its blank face."),
    ("opening", Fact::Opening, "Nobody has attacked yet in this turn."),
    ("tokenless", Fact::Tokenless, "The holder's card has no token."),
];

#[rustfmt::skip]
pub(super) const SPANS: Phrases<Span> = &[
    ("this turn", Span::Turn, "Until the present turn ends."),
    ("until the next marker", Span::Marker, "Until its owner next reveals a marker, or it leaves its space."),
    ("this round", Span::Round, "Until the round ends."),
    ("for good", Span::Game, "For the rest of the game."),
];

/// The phrases with parts, which the reader knows by their first words.
#[rustfmt::skip]
const FORMS: &[(&str, &str, &str)] = &[
    ("sentence", "[for FIGURES] [WHEN] [if CONDITION and ...] [once a turn/round/game]: WHAT, WHAT", "With a WHEN, each WHAT is a step. With none, each is a change that always holds. A full stop starts another sentence."),
    ("sentence", "unstacked", "Before the colon: several holders of one card count as one."),
    ("sentence", "special attack range N dice N [to N] [times N] [pool N] [unseen] [at FIGURES] [hitting FIGURES] [with N FIGURES]", "A special attack. `pool` shares dice among a turn's attacks, `hitting` adds others to the roll, and `with` takes other figures' attacks."),
    ("sentence", "leaps N spaces up N down N [onto TERRAIN] [unswiped]", "In place of its move, it goes straight there."),
    ("role", "holder, it, target, former", "The figure with the power; the one that the sentence is for; the other figure, or the last one chosen; the target before that choice."),
    ("figures", "own, enemy, other, fellow [of ROLE], chosen", "By side; not the holder; of the holder's own card; remembered by it. Words side by side must all hold."),
    ("figures", "orc, small/medium, non-soulborg, flying", "Any name, species, class, general, personality, size, rarity, kind or power, or `ranged` for a Range of 4 or more. A slash means or."),
    ("figures", "adjacent [to ROLE], within N [of ROLE], in sight [of ROLE]", "Counted from `it` unless a role is named."),
    ("figures", "engaged, wounded, moved, attacked, destroyed, waiting", "`moved` and `attacked` mean in this turn. `non-` or `not` turns any test round. `non-destroyed` takes in figures that wait in reserve."),
    ("figures", "having N wounds, having N markers, on TERRAIN, near OBSTACLE", "At least so many wounds, or unrevealed markers on its card."),
    ("figures", "lower, level, up to N levels apart, reachable N above N below", "Its base against that of `it`. `above` is counted from the head."),
    ("figures", "touching N (FIGURES), from N away, passed over", "Adjacent to at least so many; that far off as the turn began; under its flight."),
    ("condition", "ROLE is FIGURES, there is [no] FIGURES, there are N FIGURES", "`are N` means at least N."),
    ("condition", "every card is FIGURES, every marker is on FIGURES", "Of its owner's living cards, and unrevealed markers."),
    ("condition", "N wounds, N skulls, N tokens, marker N, round N, rolling for POWER", "The first three mean at least N."),
    ("amount", "N [per FIGURES | per wound on FIGURES | per wound | per wound this turn | per space | per level of height | per token | per marker | per hit] [at most N]", "`per wound` is of the attack, `per space` is to the target, and `per hit` is of the dice last rolled."),
    ("step", "may, stop", "Its owner may stop here; nothing more is done for this choice."),
    ("step", "[may] choose [up to AMOUNT] [repeats] FIGURES, for each FIGURES", "The steps after it are taken for each, as the target."),
    ("step", "roll [N+] [plus AMOUNT], roll again, roll AMOUNT [valkyrie] dice", "A d20, stopping below N; back to that roll; dice that count skulls, or blanks."),
    ("step", "on N [to N] STEP and STEP, on N+ STEP, if CONDITION then STEP", "Steps that depend on the roll, or on a condition."),
    ("step", "wound WHO AMOUNT, heal WHO AMOUNT, destroy WHO, ignore the wounds", "WHO is a role, or `each (FIGURES)`."),
    ("step", "give WHO CHANGE HOW-LONG", "Any change that is not built into a figure."),
    ("step", "[may] take a turn with [up to N] FIGURES, take another turn, end the turn, attack again", "Extra turns and attacks."),
    ("step", "move WHO [AMOUNT spaces] [unswiped] [ending unengaged], move up to N FIGURES ...", "Moves outside the usual one."),
    ("step", "place ROLE adjacent to ROLE | within N of ROLE | in place of ROLE [in sight] [level] [no higher] [onto TERRAIN] [swiped], swap places", "A destroyed or waiting figure comes in with all its Life."),
    ("step", "remove a marker, remove all markers, take control, negate, becomes TRAITS, remember", "Each is done to the target's card. TRAITS is a personality, or species/class/personality."),
    ("step", "defect HOW-LONG, reveal the decoy, tokens AMOUNT", "Each is done to the holder's card."),
    ("step", "also up to N FIGURES, also a line of N, attack with N dice", "The first two follow `special attack`, and add to those that it hits."),
];

/// Every phrase, with its part in a sentence and its meaning.
pub fn vocabulary() -> Vec<[String; 3]> {
    fn rows<T>(part: &str, phrases: Phrases<T>, tail: fn(&T) -> &str) -> Vec<[String; 3]> {
        let row = |(words, it, meaning): &(&str, T, &str)| {
            [part.to_owned(), format!("{words}{}", tail(it)), (*meaning).to_owned()]
        };
        phrases.iter().map(row).collect()
    }
    [
        FORMS.iter().map(|form| [form.0, form.1, form.2].map(str::to_owned)).collect(),
        rows("when", TRIGGERS, |_| ""),
        rows("condition", FACTS, |_| ""),
        rows("change", STATS, |stat| if stat.is_number() { " AMOUNT" } else { "" }),
        rows("how long", SPANS, |_| ""),
    ]
    .concat()
}
