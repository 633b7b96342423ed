//! Reads a power's sentences.

mod figures;
mod steps;

use super::vocabulary::{STATS, TRIGGERS};
use super::words::Words;
use super::{
    Amount, Condition, Count, Deed, Effect, Fact, FilterId, Instruction, Leap, Passive, Role, Rule, Span,
    Special, Stat, Test, Trigger,
};
use crate::games::heroscape::content::{MAX_DICE, MAX_STAT};
use crate::input::BadInput;

type Read<T> = Result<T, BadInput>;

/// The highest that a leap can go.
const MOST_LEVELS: u8 = 100;

struct Reader<'a, 'b> {
    words: &'a mut Words<'b>,
    rule: Rule,
    /// The trigger of the sentence that is being read, and whether it has a target by now.
    trigger: Option<Trigger>,
    has_target: bool,
    has_rolled: bool,
    /// How many brackets are open.
    depth: u8,
}

/// What comes before a sentence's colon.
#[derive(Default)]
struct Heading {
    whom: Option<FilterId>,
    conditions: Vec<Condition>,
    limit: Option<Span>,
    unstacked: bool,
}

pub(super) fn rule(words: &mut Words<'_>) -> Read<Rule> {
    let mut reader =
        Reader { words, rule: Rule::default(), trigger: None, has_target: true, has_rolled: false, depth: 0 };
    loop {
        reader.sentence()?;
        let stopped = reader.words.eat(".");
        if reader.words.peek().is_empty() {
            return Ok(reader.rule);
        }
        if !stopped {
            return Err(reader.words.wanted("a comma or a full stop"));
        }
    }
}

fn misfit<T>(problem: &str, cure: &str) -> Read<T> {
    Err(BadInput::new(problem, cure))
}

impl Reader<'_, '_> {
    fn sentence(&mut self) -> Read<()> {
        (self.trigger, self.has_target, self.has_rolled) = (None, true, false);
        if self.words.eat("does nothing") {
            return Ok(());
        }
        let heading = if self.words.sentence_has(":") { self.heading()? } else { Heading::default() };
        let Heading { whom, ref conditions, limit, unstacked } = heading;
        let mut special = None;
        if self.trigger.is_none() && self.words.eat("special attack") {
            (self.trigger, special) = (Some(Trigger::SpecialAttack), Some(self.special()?));
        }
        let Some(trigger) = self.trigger else { return self.passives(heading) };
        if whom.is_some() && matches!(trigger, Trigger::SpecialAttack | Trigger::InsteadOfAttacking) {
            return misfit("an attack cannot be given to other figures", "Leave out `for`.");
        }
        let mut steps = Vec::new();
        if special.is_some() {
            while self.words.eat(",") {
                steps.push(Instruction { conditions: vec![], deed: self.also()? });
            }
            steps.push(Instruction { conditions: vec![], deed: Deed::Strike });
        } else {
            steps = self.steps()?;
        }
        let conditions = conditions.clone();
        self.rule.effects.push(Effect {
            whom,
            trigger,
            conditions,
            limit,
            stacks: !unstacked,
            special,
            steps,
        });
        Ok(())
    }

    fn heading(&mut self) -> Read<Heading> {
        let mut heading = Heading::default();
        if self.words.eat("for") {
            heading.whom = Some(self.figures()?);
            self.words.eat(",");
        }
        self.trigger = self.words.eat_any(TRIGGERS);
        self.has_target = self.trigger.is_none_or(Trigger::is_between_figures);
        while !self.words.eat(":") {
            let spans = [
                ("once a turn", Span::Turn, ""),
                ("once a round", Span::Round, ""),
                ("once a game", Span::Game, ""),
            ];
            if self.words.eat("if") {
                heading.conditions.extend(self.conditions()?);
            } else if let Some(span) = self.words.eat_any(&spans) {
                heading.limit = Some(span);
            } else if self.words.eat("unstacked") {
                heading.unstacked = true;
            } else if !self.words.eat(",") {
                let triggers = TRIGGERS.iter().map(|phrase| phrase.0);
                return Err(self.words.wanted_among("a trigger, `if` or a colon", triggers));
            }
        }
        Ok(heading)
    }

    fn passives(&mut self, Heading { whom, conditions, limit, unstacked }: Heading) -> Read<()> {
        if limit.is_some() {
            return misfit(
                "a change that always holds has no limit on uses",
                "Give the sentence a trigger before its one colon, as in `after moving, once a game: heal it 2`.",
            );
        }
        if whom.is_none() && self.words.eat("leaps") {
            return self.leap(conditions);
        }
        loop {
            let (stat, amount) = self.change()?;
            if stat.is_fixed()
                && (whom.is_some()
                    || !conditions.is_empty()
                    || !matches!(amount.per, None | Some(Count::Height)))
            {
                return misfit(
                    "this change is built into a figure",
                    "Write it with no `for`, `if` or `per`.",
                );
            }
            let needs_target = conditions.iter().any(|&condition| self.needs_target(condition))
                || whom.is_some_and(|whom| self.speaks_of_target(whom))
                || match amount.per {
                    Some(Count::Figures(filter) | Count::WoundsOn(filter)) => self.speaks_of_target(filter),
                    per => matches!(per, Some(Count::Spaces | Count::WoundsThisTurn)),
                };
            if needs_target && !stat.has_target() {
                return misfit("this change has no target or attack to depend on", "Leave that part out.");
            }
            if stat == Stat::Halted && whom.is_none() {
                return misfit("`must stop` does not say who must", "Start with `for enemy within 2:`.");
            }
            let conditions = conditions.clone();
            self.rule.passives.push(Passive {
                whom,
                conditions,
                stat,
                amount,
                needs_target,
                stacks: !unstacked,
            });
            if !self.words.eat(",") && !self.words.eat("and") {
                return Ok(());
            }
        }
    }

    fn change(&mut self) -> Read<(Stat, Amount)> {
        let Some(&(phrase, stat, _)) = STATS.iter().find(|phrase| self.words.eat(phrase.0)) else {
            let phrases = STATS.iter().map(|phrase| phrase.0);
            return Err(self.words.wanted_among("a change such as `attack +1`", phrases));
        };
        let name = match stat {
            Stat::DefenseCap | Stat::TargetDefense => "defense",
            Stat::D20 => "bonus",
            _ => phrase.rsplit(' ').next().unwrap_or(phrase),
        };
        let least = match stat {
            Stat::DefenseCap => 1,
            Stat::Charge | Stat::Movers | Stat::Climb => 0,
            _ => -(MAX_STAT as i8),
        };
        Ok((stat, if stat.is_number() { self.amount(name, least)? } else { Amount::of(1) }))
    }

    fn needs_target(&self, condition: Condition) -> bool {
        match condition {
            Condition::Is(role, filter) => role == Role::Target || self.speaks_of_target(filter),
            Condition::AtLeast(_, filter) | Condition::NoneOf(filter) => self.speaks_of_target(filter),
            Condition::Fact(_, fact) => {
                !matches!(fact, Fact::Revealed | Fact::Bonded | Fact::Opening | Fact::Tokenless)
            }
            _ => false,
        }
    }

    fn speaks_of_target(&self, filter: FilterId) -> bool {
        self.rule.filters[filter].iter().any(|(_, test)| match *test {
            Test::Is(role)
            | Test::Fellow(role)
            | Test::Adjacent(role)
            | Test::Within(_, role)
            | Test::InSight(role) => role == Role::Target,
            Test::Touching(_, inner) => self.speaks_of_target(inner),
            _ => false,
        })
    }

    fn special(&mut self) -> Read<Special> {
        self.words.expect("range")?;
        let range = self.words.number("range", 1..=MAX_STAT)?;
        self.words.expect("dice")?;
        let least = self.words.number("dice", 1..=MAX_DICE)?;
        let most = if self.words.eat("to") { self.words.number("dice", least..=least + 3)? } else { least };
        let mut special = Special {
            range,
            dice: [least, most],
            times: 1,
            pool: 0,
            at: None,
            splash: None,
            partners: None,
            needs_sight: true,
        };
        loop {
            if self.words.eat("times") {
                special.times = self.words.number("times", 1..=MAX_DICE)?;
            } else if self.words.eat("pool") {
                special.pool = self.words.number("pool", least..=MAX_STAT)?;
            } else if self.words.eat("unseen") {
                special.needs_sight = false;
            } else if self.words.eat("at") {
                special.at = Some(self.figures()?);
            } else if self.words.eat("hitting") {
                special.splash = Some(self.figures()?);
            } else if self.words.eat("with") {
                special.partners = Some((self.words.number("partners", 1..=7)?, self.figures()?));
            } else {
                return Ok(special);
            }
        }
    }

    fn leap(&mut self, conditions: Vec<Condition>) -> Read<()> {
        let spaces = self.words.number("spaces", 1..=MAX_STAT)?;
        self.words.expect("spaces up")?;
        let up = self.words.number("up", 0..=MOST_LEVELS)?;
        self.words.expect("down")?;
        let down = self.words.number("down", 0..=MOST_LEVELS)?;
        let (ground, swiped) = (self.ground()?, !self.words.eat("unswiped"));
        self.rule.leaps.push(Leap { conditions, spaces, up, down, ground, swiped });
        Ok(())
    }
}

impl Amount {
    pub const fn of(each: i8) -> Self {
        Self { each, per: None, most: u8::MAX }
    }
}
