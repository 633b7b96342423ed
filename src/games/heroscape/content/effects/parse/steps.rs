//! Reads the steps of a sentence that has a trigger.

use super::{Read, Reader, misfit};
use crate::games::heroscape::content::effects::vocabulary::SPANS;
use crate::games::heroscape::content::effects::{
    Amount, Condition, Deed, Instruction, Placement, Role, Span, Trigger, Whom,
};
use crate::games::heroscape::content::{MAX_DICE, MAX_STAT};
use crate::input::slug;

/// The highest roll that a sentence can ask for. Bonuses take a d20 past 20.
const HIGHEST_ROLL: u8 = 40;
const MOST_STEPS: usize = 30;

const PLAIN: &[(&str, Deed, &str)] = &[
    ("stop", Deed::Stop, ""),
    ("roll again", Deed::RollAgain, ""),
    ("ignore the wounds", Deed::IgnoreWounds, ""),
    ("take another turn", Deed::AnotherTurn, ""),
    ("end the turn", Deed::EndTurn, ""),
    ("attack again", Deed::AttackAgain, ""),
    ("swap places", Deed::Swap, ""),
    ("remove a marker", Deed::RemoveMarkers { all: false }, ""),
    ("remove all markers", Deed::RemoveMarkers { all: true }, ""),
    ("take control", Deed::TakeControl, ""),
    ("defect this turn", Deed::Defect(Span::Turn), ""),
    ("defect for good", Deed::Defect(Span::Game), ""),
    ("negate", Deed::Negate, ""),
    ("remember", Deed::Remember, ""),
    ("reveal the decoy", Deed::RevealDecoy, ""),
];

impl Reader<'_, '_> {
    pub(super) fn steps(&mut self) -> Read<Vec<Instruction>> {
        let mut steps: Vec<Instruction> = Vec::new();
        loop {
            let conditions = self.guard()?;
            loop {
                let deed = self.deed()?;
                self.check(deed, &steps)?;
                steps.push(Instruction { conditions: conditions.clone(), deed });
                // In `may roll`, the next step follows with no comma.
                let runs_on = deed == Deed::May && !self.words.sees(",");
                if !self.words.eat("and") && !runs_on {
                    break;
                }
            }
            if !self.words.eat(",") {
                return Ok(steps);
            }
        }
    }

    /// Refuses a step that could do nothing where it stands.
    fn check(&self, deed: Deed, before: &[Instruction]) -> Read<()> {
        let loops = |deed| matches!(deed, Deed::Choose { .. } | Deed::ForEach(_));
        let repeats = |deed| match deed {
            Deed::Choose { times, .. } => times != Amount::of(1),
            _ => loops(deed),
        };
        let is_during =
            |triggers: &[Trigger]| self.trigger.is_some_and(|trigger| triggers.contains(&trigger));
        let outside_turns = [Trigger::GameStart, Trigger::MarkersPlaced, Trigger::RoundEnd];
        match deed {
            _ if before.len() >= MOST_STEPS => misfit("a sentence has over 30 steps", "Split it in two."),
            _ if repeats(deed) && before.iter().any(|step| repeats(step.deed)) => {
                misfit("a sentence goes through several figures only once", "Split it in two.")
            }
            Deed::IgnoreWounds if !is_during(&[Trigger::Wounding, Trigger::SkullsRolled]) => {
                misfit("there are no wounds to ignore at this point", "Use `when about to be wounded`.")
            }
            Deed::RollAgain if !self.has_rolled => {
                misfit("nothing has been rolled yet", "Put `roll` before it.")
            }
            Deed::AnotherTurn | Deed::EndTurn | Deed::AttackAgain | Deed::Defect(Span::Turn)
                if is_during(&outside_turns) =>
            {
                misfit("no turn is being taken at this point", "Use a trigger such as `after its turn`.")
            }
            Deed::Swap
            | Deed::RemoveMarkers { .. }
            | Deed::TakeControl
            | Deed::Negate
            | Deed::Become(_)
            | Deed::Remember
            | Deed::Attack(_)
                if !self.has_target =>
            {
                misfit("there is no target at this point", "Put `choose` or `for each` before it.")
            }
            _ => Ok(()),
        }
    }

    fn guard(&mut self) -> Read<Vec<Condition>> {
        let mut conditions = Vec::new();
        if self.words.eat("on") {
            if !self.has_rolled {
                return misfit("`on` has no roll to read", "Put `roll` before it.");
            }
            let is_open = self.words.peek().ends_with('+');
            let least = self.words.number("roll", 0..=HIGHEST_ROLL)?;
            let most = match self.words.eat("to") {
                true => self.words.number("to", least..=HIGHEST_ROLL)?,
                false if is_open => u8::MAX,
                false => least,
            };
            conditions.push(Condition::Roll(least, most));
        }
        if self.words.eat("if") {
            conditions.extend(self.conditions()?);
            self.words.expect("then")?;
        }
        Ok(conditions)
    }

    fn whom(&mut self) -> Read<Whom> {
        if self.words.eat("each") { self.figures().map(Whom::Each) } else { self.role().map(Whom::One) }
    }

    fn deed(&mut self) -> Read<Deed> {
        let optional = self.words.eat("may");
        if self.words.eat("choose") {
            let many = self.words.eat("up to");
            let times = if many { self.amount("figures", 1)? } else { Amount::of(1) };
            let (different, among) = (!self.words.eat("repeats"), self.figures()?);
            self.has_target = true;
            return Ok(Deed::Choose { among, times, optional: optional || many, different });
        }
        if self.words.eat("take a turn with") {
            let many = self.words.eat("up to");
            let times = if many { self.words.number("turns", 1..=8)? } else { 1 };
            return Ok(Deed::TakeTurn { with: self.figures()?, times, optional: optional || many });
        }
        if optional {
            return Ok(Deed::May);
        }
        if let Some(deed) = self.words.eat_any(PLAIN) {
            return Ok(deed);
        }
        Ok(if self.words.eat("for each") {
            let among = self.figures()?;
            self.has_target = true;
            Deed::ForEach(among)
        } else if self.words.eat("roll") {
            let deed = self.roll()?;
            self.has_rolled = true;
            deed
        } else if self.words.eat("wound") {
            Deed::Wound(self.whom()?, self.amount("wounds", 0)?)
        } else if self.words.eat("heal") {
            Deed::Heal(self.whom()?, self.amount("heal", 0)?)
        } else if self.words.eat("destroy") {
            Deed::Destroy(self.whom()?)
        } else if self.words.eat("give") {
            self.boost()?
        } else if self.words.eat("move") {
            self.movement()?
        } else if self.words.eat("place") {
            Deed::Place(self.role()?, self.placement()?)
        } else if self.words.eat("tokens") {
            Deed::Tokens(self.amount("tokens", -(MAX_STAT as i8))?)
        } else if self.words.eat("becomes") {
            self.rule.guises.push(self.words.take().split('/').map(slug).collect());
            Deed::Become(self.rule.guises.len() - 1)
        } else if self.words.eat("attack with") {
            let dice = self.words.number("dice", 1..=MAX_DICE)?;
            self.words.expect("dice").map(|()| Deed::Attack(dice))?
        } else {
            let starts =
                ["choose", "roll", "wound", "heal", "destroy", "give", "move", "place", "take a turn with"];
            let choices = PLAIN.iter().map(|phrase| phrase.0).chain(starts);
            return Err(self.words.wanted_among("a step such as `wound target 1`", choices));
        })
    }

    fn roll(&mut self) -> Read<Deed> {
        if self.words.at_number() && !self.words.peek().ends_with('+') {
            let (dice, valkyrie) = (self.amount("dice", 1)?, self.words.eat("valkyrie"));
            if !self.words.eat("dice") && !self.words.eat("die") {
                return Err(self.words.wanted("`dice`, or for a d20 a plus sign as in `roll 16+`,"));
            }
            return Ok(Deed::RollDice { dice, valkyrie });
        }
        let least = if self.words.at_number() { self.words.number("roll", 1..=HIGHEST_ROLL)? } else { 0 };
        let bonus = if self.words.eat("plus") { Some(self.amount("bonus", -20)?) } else { None };
        Ok(Deed::Roll { least, bonus })
    }

    fn boost(&mut self) -> Read<Deed> {
        let (whom, (stat, amount)) = (self.whom()?, self.change()?);
        if stat.is_fixed() || stat == super::Stat::Halted {
            return misfit(
                "this change cannot be given during a game",
                "Write it as a sentence with no trigger.",
            );
        }
        let spans = SPANS.iter().map(|phrase| phrase.0);
        let span = self.words.eat_any(SPANS);
        let span =
            span.ok_or_else(|| self.words.wanted_among("`this turn`, `this round` or `for good`", spans))?;
        Ok(Deed::Boost { whom, stat, amount, span })
    }

    fn movement(&mut self) -> Read<Deed> {
        let (figures, whom) = match self.words.eat("up to") {
            true => (self.words.number("figures", 1..=MAX_STAT)?, Whom::Each(self.figures()?)),
            false => (u8::MAX, self.whom()?),
        };
        let spaces = if self.words.at_number() { Some(self.amount("spaces", 1)?) } else { None };
        if spaces.is_some() && !self.words.eat("space") {
            self.words.expect("spaces")?;
        }
        let (unswiped, clear) = (self.words.eat("unswiped"), self.words.eat("ending unengaged"));
        Ok(Deed::Move { whom, figures, spaces, unswiped, clear })
    }

    fn placement(&mut self) -> Read<Placement> {
        let spaces = if self.words.eat("adjacent to") {
            1
        } else if self.words.eat("in place of") {
            0
        } else {
            self.words.expect("within")?;
            let spaces = self.words.number("within", 2..=MAX_STAT)?;
            self.words.expect("of").map(|()| spaces)?
        };
        let around: Role = self.role()?;
        let [in_sight, same_level, no_higher] =
            ["in sight", "level", "no higher"].map(|it| self.words.eat(it));
        let (ground, swiped) = (self.ground()?, self.words.eat("swiped"));
        Ok(Placement { around, spaces, in_sight, same_level, no_higher, ground, swiped })
    }

    /// What a special attack may hit besides its target.
    pub(super) fn also(&mut self) -> Read<Deed> {
        if self.words.eat("also a line of") {
            return Ok(Deed::AlsoLine(self.words.number("line", 1..=MAX_STAT)?));
        }
        self.words.expect("also up to")?;
        Ok(Deed::AlsoHit { most: self.words.number("figures", 1..=8)?, among: self.figures()? })
    }
}
