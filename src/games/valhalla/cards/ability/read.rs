//! The grammar of abilities.
//!
//! Commas divide clauses. A clause is effects joined by `and`, which share its conditions. A condition that
//! opens a sentence holds for all of that sentence.

use super::words::Words;
use super::{
    Ability, Change, Condition, Count, Effect, Favour, MOST_EFFECTS, Moment, Place, Thing, What, Whose,
};
use crate::games::valhalla::cards::{Clan, Kind};
use crate::games::valhalla::dice::Face;
use crate::games::valhalla::need::Cover;
use crate::input::{BadInput, slug};

pub(super) const FAVOURS: [(&str, Favour); 6] = [
    ("draw-more", Favour::DrawMore),
    ("larger-squad", Favour::LargerSquad),
    ("second-action", Favour::SecondAction),
    ("muster", Favour::Muster),
    ("choose-symbol", Favour::ChooseSymbol),
    ("send-from-hand", Favour::SendFromHand),
];

const CHANGES: [(&str, Change); Change::COUNT] = [
    ("strength", Change::Strength),
    ("die|dice|extra die|extra dice", Change::Dice),
    ("reroll|rerolls|re roll|free reroll|free rerolls|reroll for free", Change::Rerolls),
    ("turn-die|turn a die|turn dice", Change::DieTurns),
    ("cannot reroll|cant reroll|may not reroll|no rerolls", Change::NoRerolls),
    ("draw|draws", Change::Draw),
    ("steal|steals", Change::Steal),
    ("discard|discards", Change::Discard),
    ("glory", Change::Glory),
];

const MOMENTS: [(&str, Moment); 5] = [
    ("when activated|if activated|when played", Moment::Used),
    ("before the battle|before battle|at start of battle|in every battle", Moment::BeforeBattle),
    ("if you win|when you win|if winning|when winning|on a win|on win|after winning|if won", Moment::Won),
    ("if you lose|when you lose|if losing|when losing|on a loss|on loss|after losing|if lost", Moment::Lost),
    ("at the end|at end of game|at game end", Moment::End),
];

/// The abilities that have a word of their own, though they are made of the same parts as any other.
#[derive(Clone, Copy)]
enum Shorthand {
    Ally,
    PerClan,
    SquadStrength(Whose),
    Cover(Cover),
    Favour(Favour),
}

/// When, and on what conditions, the effects of a clause act.
#[derive(Clone, Default)]
struct Terms {
    when: Option<Moment>,
    conditions: Vec<Condition>,
}

struct Reader<'a> {
    words: Words<'a>,
    kind: Kind,
    clans: &'a [String],
}

impl Ability {
    /// Reads an ability of a card of `kind`, in any letter case and spacing. `clans` are the sheet's.
    pub fn parse(text: &str, kind: Kind, clans: &[String]) -> Result<Self, BadInput> {
        let mut ability = Self::default();
        if matches!(slug(text).as_str(), "" | "none") {
            return Ok(ability);
        }
        let mut reader = Reader { words: Words::new(text), kind, clans };
        while !reader.words.is_done() {
            reader.sentence(&mut ability)?;
        }
        Ok(ability)
    }
}

impl Reader<'_> {
    fn sentence(&mut self, ability: &mut Ability) -> Result<(), BadInput> {
        let mut opening = Terms::default();
        while self.term(&mut opening)? {}
        self.words.take(",|:");
        loop {
            let mut effects = Vec::new();
            while effects.is_empty() || self.words.take("and|&|+") {
                let start = self.words.next;
                effects.extend(self.effects()?.into_iter().map(|effect| (start, effect)));
            }
            let mut terms = opening.clone();
            while self.term(&mut terms)? {}
            for (start, effect) in effects {
                let effect = self.settle(effect, &terms, ability);
                ability.push(effect.map_err(|cure| self.words.fault(start, cure))?);
            }
            if self.words.take(";|.") || self.words.is_done() {
                return Ok(());
            } else if !self.words.take(",|, and|, then|and") {
                return Err(self.words.unknown());
            }
        }
    }

    /// One effect, or the two of `ally`.
    fn effects(&mut self) -> Result<Vec<Effect>, BadInput> {
        let start = self.words.next;
        let shorthands = [
            ("ally", Shorthand::Ally),
            ("per-clan", Shorthand::PerClan),
            ("own-squad-strength", Shorthand::SquadStrength(Whose::Own)),
            ("enemy-squad-strength", Shorthand::SquadStrength(Whose::Opponents)),
        ];
        let covers = Cover::ALL.map(|cover| (cover.name(), Shorthand::Cover(cover)));
        let favours = FAVOURS.map(|(name, favour)| (name, Shorthand::Favour(favour)));
        let plain = Effect { amount: 1, ..Effect::default() };
        let strength = |amount, condition, each| Effect {
            amount,
            has_number: true,
            conditions: [condition, None],
            each,
            ..plain
        };
        if self.words.take("enemy") {
            if let Some(clan) = self.clan() {
                let has_one = Condition::at_least(1, Count::of(Whose::Opponents, Thing::OfClan(clan)));
                return Ok(vec![strength(self.number("enemy bear +3")?, Some(has_one), None)]);
            }
            self.words.next = start;
        }
        Ok(match self.words.choose(shorthands.into_iter().chain(covers).chain(favours)) {
            Some(Shorthand::Ally) => {
                let example = "ally wolf +2/+5";
                let clan = self.clan().ok_or_else(|| self.words.unknown())?;
                let (allies, one) = (Count::of(Whose::Others, Thing::OfClan(clan)), self.number(example)?);
                if !self.words.take("/") {
                    return Err(self.like(example));
                }
                vec![
                    strength(one, Some(Condition::exactly(1, allies)), None),
                    strength(self.number(example)?, Some(Condition::at_least(2, allies)), None),
                ]
            }
            Some(Shorthand::PerClan) => {
                vec![strength(self.number("per-clan +1")?, None, Some(Count::of(Whose::Own, Thing::Clans)))]
            }
            Some(Shorthand::SquadStrength(whose)) => {
                vec![Effect { each: Some(Count::of(whose, Thing::Cards(Kind::Warrior))), ..plain }]
            }
            Some(Shorthand::Cover(cover)) => {
                let weapons = Face::WEAPONS.map(|face| (format!("{0}|{0}s", face.name()), face));
                let weapon = self.words.choose(weapons).ok_or_else(|| self.words.unknown())?;
                vec![Effect { what: What::Cover(cover, weapon), ..plain }]
            }
            Some(Shorthand::Favour(favour)) => vec![Effect { what: What::Favour(favour), ..plain }],
            None => vec![self.change()?],
        })
    }

    /// Such as `opponent -1 die`, `draw 2 cards` or `strength +1 for each wolf`.
    fn change(&mut self) -> Result<Effect, BadInput> {
        let targets = [("opponent|opponents|your opponent|enemy|enemys", true), ("you|your", false)];
        let on_opponent = self.words.choose(targets).unwrap_or(false);
        let sign = self.words.choose([("gain|gains|get|gets", 1), ("lose|loses", -1)]).unwrap_or(1);
        self.words.take("a|an");
        let before = self.words.number()?;
        let change = self.words.choose(CHANGES).ok_or_else(|| self.words.unknown())?;
        let number = if before.is_some() { before } else { self.words.number()? };
        if matches!(change, Change::Draw | Change::Steal | Change::Discard) {
            self.words.take("cards|card|a card");
            self.words.take("at random");
        } else if number.is_none() && matches!(change, Change::Strength | Change::Glory) {
            return Err(self.like(if change == Change::Glory { "glory +1" } else { "strength +2" }));
        }
        let amount = if sign < 0 { -number.unwrap_or(1).abs() } else { number.unwrap_or(1) };
        let each =
            if self.words.take("for each|for every|per") { Some(self.count(Whose::Own)?) } else { None };
        let has_number = number.is_some() || amount != 1;
        Ok(Effect { on_opponent, what: What::Change(change), amount, has_number, each, ..Effect::default() })
    }

    /// Reads a moment or a condition into `terms`, if one is next.
    fn term(&mut self, terms: &mut Terms) -> Result<bool, BadInput> {
        let start = self.words.next;
        if let Some(moment) = self.words.choose(MOMENTS) {
            return match terms.when.replace(moment) {
                Some(_) => {
                    Err(self.words.fault(start, "An effect acts at one moment. Write it twice for two."))
                }
                None => Ok(true),
            };
        }
        if self.words.take("against|vs") {
            self.words.take("a|an");
            terms.conditions.push(Condition::at_least(1, self.count(Whose::Opponents)?));
            return Ok(true);
        }
        let openers = [("if|when|while|with|and if", false), ("unless|if not", true)];
        if let Some(is_negated) = self.words.choose(openers) {
            terms.conditions.push(Condition { is_negated, ..self.condition()? });
            return Ok(true);
        }
        // After `and` may come another condition, or else another clause.
        if (terms.when.is_some() || !terms.conditions.is_empty()) && self.words.take("and") {
            let after = self.words.next;
            let is_effect = self.effects().is_ok();
            self.words.next = if is_effect { start } else { after };
            if !is_effect {
                terms.conditions.push(self.condition()?);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn condition(&mut self) -> Result<Condition, BadInput> {
        let own = |thing| Count::of(Whose::Own, thing);
        let warriors = |whose| Count::of(whose, Thing::Cards(Kind::Warrior));
        let subjects = [
            ("you have|you|youre|your squad has|squad has|there", Whose::Own),
            ("opponent has|your opponent has|enemy has|enemy squad has|opposing squad has", Whose::Opponents),
        ];
        let whose = self.words.choose(subjects).unwrap_or(Whose::Own);
        let states = [
            ("attacking|attack|attacker", Condition::exactly(1, own(Thing::Attacking))),
            ("defending|defend|defender|attacked", Condition::exactly(0, own(Thing::Attacking))),
            ("ahead|leading", Condition::at_least(1, own(Thing::Lead))),
            ("behind|trailing", Condition::at_most(-1, own(Thing::Lead))),
            ("outnumbered", Condition::at_most(-1, warriors(Whose::Difference))),
            ("outnumbering", Condition::at_least(1, warriors(Whose::Difference))),
            ("alone", Condition::exactly(1, warriors(Whose::Own))),
        ];
        if let Some(state) = self.words.choose(states.into_iter().filter(|_| whose == Whose::Own)) {
            return Ok(state);
        }
        type Bound = fn(i8, Count) -> Condition;
        let bounds: [(&str, Bound); 5] = [
            ("at least", Condition::at_least),
            ("at most", Condition::at_most),
            ("exactly|only", Condition::exactly),
            ("more than", |number, count| Condition::at_least(number + 1, count)),
            ("fewer than|less than", |number, count| Condition::at_most(number - 1, count)),
        ];
        if let Some(bound) = self.words.choose(bounds) {
            return Ok(bound(self.number("if at least 2 wolves")?, self.count(whose)?));
        }
        if let Some(number) = self.words.number()? {
            let bounds: [(&str, Bound); 2] =
                [("or more|+", Condition::at_least), ("or fewer|or less", Condition::at_most)];
            let cure = format!("Write `at least {number}`, `at most {number}` or `exactly {number}`.");
            let bound =
                self.words.choose(bounds).ok_or_else(|| self.words.fault(self.words.next - 1, cure))?;
            return Ok(bound(number, self.count(whose)?));
        }
        if let Some(is_more) = self.words.choose([("more", true), ("fewer|less", false)]) {
            let count = self.count(whose)?;
            self.words.take("than opponent|than your opponent|than enemy|than you");
            let difference = Count { whose: Whose::Difference, ..count };
            return Ok(match is_more == (count.whose != Whose::Opponents) {
                true => Condition::at_least(1, difference),
                false => Condition::at_most(-1, difference),
            });
        }
        if self.words.take("no") {
            return Ok(Condition::at_most(0, self.count(whose)?));
        }
        self.words.take("a|an|any");
        Ok(Condition::at_least(1, self.count(whose)?))
    }

    /// Such as `other wolves`, `enemy shields` or `tactics in valhalla`.
    fn count(&mut self, whose: Whose) -> Result<Count, BadInput> {
        let owners = [
            ("other|another|ally|allied", Whose::Others),
            ("enemy|enemys|opposing|opponent|opponents", Whose::Opponents),
            ("your|own|your own|of your", Whose::Own),
        ];
        let start = self.words.next;
        let owner = self.words.choose(owners);
        if whose == Whose::Opponents && owner.is_some_and(|owner| owner != whose) {
            return Err(self.words.fault(start, "Leave this word out: the opponent's are being counted."));
        }
        let things = [
            ("warrior|warriors", Thing::Cards(Kind::Warrior)),
            ("tactic|tactics", Thing::Cards(Kind::Tactic)),
            ("thor card|thor cards", Thing::Cards(Kind::Thor)),
            ("clan|clans|different clan|different clans", Thing::Clans),
            ("symbol|symbols|weapon symbol|weapon symbols", Thing::Symbols(None)),
            ("shield|shields|shield left|shields left", Thing::Shields),
            ("captured shield|captured shields|shield captured|shields captured", Thing::CapturedShields),
        ];
        let symbols = Face::WEAPONS.map(|weapon| {
            let name = weapon.name();
            let bare = if weapon == Face::Shield { String::new() } else { format!("|{name}|{name}s") };
            (format!("{name} symbol|{name} symbols{bare}"), Thing::Symbols(Some(weapon)))
        });
        let clans = self.clan_names().map(|(names, clan)| (names, Thing::OfClan(clan)));
        let all: Vec<_> =
            clans.chain(things.map(|(names, thing)| (names.to_owned(), thing))).chain(symbols).collect();
        let thing = self.words.choose(all).ok_or_else(|| self.words.unknown())?;
        let places = [
            ("in your squad|in squad", (None, Place::Squad)),
            (
                "in the enemy squad|in opposing squad|in opponents squad",
                (Some(Whose::Opponents), Place::Squad),
            ),
            ("in valhalla|in your valhalla", (None, Place::Valhalla)),
        ];
        let place = self.words.choose(places.into_iter().filter(|_| thing.is_on_cards()));
        let (holder, place) = place.unwrap_or((None, Place::Squad));
        if place == Place::Squad && matches!(thing, Thing::Cards(Kind::Tactic | Kind::Thor)) {
            return Err(self.words.fault(start, "Only warriors are in a squad. Add `in valhalla`."));
        }
        Ok(Count { thing, whose: holder.or(owner).unwrap_or(whose), place })
    }

    fn clan_names(&self) -> impl Iterator<Item = (String, Clan)> {
        self.clans.iter().filter_map(|name| {
            let plural = name.strip_suffix('f').map_or(format!("{name}es"), |stem| format!("{stem}ves"));
            let names = format!("{name}|{name}s|{plural}|{name} warrior|{name} warriors");
            Some((names, Clan::find(name, self.clans)?))
        })
    }

    fn clan(&mut self) -> Option<Clan> {
        let names: Vec<_> = self.clan_names().collect();
        self.words.choose(names)
    }

    fn number(&mut self, example: &str) -> Result<i8, BadInput> {
        self.words.number()?.ok_or_else(|| self.like(example))
    }

    fn like(&self, example: &str) -> BadInput {
        self.words.fault(self.words.next, format!("Write it like `{example}`."))
    }

    /// Gives an effect its terms. Fails with the reason if the card could never do it.
    fn settle(&self, mut effect: Effect, terms: &Terms, so_far: &Ability) -> Result<Effect, String> {
        use Moment::{BeforeBattle, End, Lost, Shown, Used, Won};
        let kind = self.kind;
        let cannot = |what: &str| Err(format!("Change it: a {} card cannot {what}.", kind.name()));
        if so_far.effects().len() == MOST_EFFECTS {
            return Err(format!("A card has at most {MOST_EFFECTS} effects, and `ally` counts as two."));
        }
        for &condition in &terms.conditions {
            let free = effect.conditions.iter_mut().find(|place| place.is_none());
            *free.ok_or("An effect has at most two conditions.")? = Some(condition);
        }
        let change = match effect.what {
            What::Change(change) => change,
            What::Cover(..) if kind != Kind::Warrior => return cannot("cover symbols"),
            What::Cover(..) if so_far.cover.is_some() => return cannot("cover in two ways"),
            What::Favour(_) if kind != Kind::Heimdall => return cannot("have this bonus of Heimdall's"),
            _ if terms.when.is_some() || !terms.conditions.is_empty() => {
                return Err("This effect takes no condition. Put a comma after it.".to_owned());
            }
            _ => return Ok(effect),
        };
        effect.when = match (terms.when.unwrap_or(Used), kind) {
            (Used, Kind::Heimdall) => BeforeBattle,
            (Used, Kind::Warrior) if change.is_of_dice() && !effect.on_opponent => Shown,
            (BeforeBattle, Kind::Thor) => Used,
            (BeforeBattle, Kind::Tactic) => {
                return cannot("act before the battle, as it is played during one");
            }
            (End, Kind::Heimdall) => return cannot("act at the end, as it never goes to Valhalla"),
            (when, _) => when,
        };
        let is_of_cards = matches!(change, Change::Draw | Change::Steal | Change::Discard);
        let refusal = match effect.when {
            Won | Lost if change != Change::Glory && !is_of_cards => {
                "Strength and dice cannot change once a battle is won or lost. For the lead in glory, write \
                 `if ahead` or `if behind`."
            }
            End if change != Change::Glory => "Only glory can change at the end.",
            End if effect.needs_battle() => "At the end there is no battle, and no opponent.",
            End if effect.counts().any(|count| count.thing.is_on_cards() && count.place == Place::Squad) => {
                "At the end, cards are counted in Valhalla. Add `in valhalla`."
            }
            _ if is_of_cards && effect.amount < 0 => {
                "Cards are counted from 0 up. To lose one, write `discard`."
            }
            _ => return Ok(effect),
        };
        Err(refusal.to_owned())
    }
}
