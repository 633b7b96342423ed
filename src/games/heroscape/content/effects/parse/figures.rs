//! Reads which figures are meant, conditions on them, and amounts that count them.

use super::{Read, Reader, misfit};
use crate::games::heroscape::content::MAX_STAT;
use crate::games::heroscape::content::effects::vocabulary::{FACTS, TRIGGERS};
use crate::games::heroscape::content::effects::{Amount, Condition, Count, Filter, FilterId, Role, Test};
use crate::input::slug;

/// The words that end a list of tests, since they start another part of the sentence.
const ENDINGS: [&str; 26] = [
    "",
    ",",
    ".",
    ":",
    ")",
    "if",
    "and",
    "then",
    "once",
    "unstacked",
    "at",
    "hitting",
    "with",
    "times",
    "pool",
    "unseen",
    "unswiped",
    "ending",
    "dice",
    "valkyrie",
    "spaces",
    "this",
    "until",
    "for",
    "by",
    "repeats",
];
const MOST_BRACKETS: u8 = 3;

impl Reader<'_, '_> {
    pub(super) fn eat_role(&mut self) -> Read<Option<Role>> {
        let roles = [
            ("holder", Role::Holder, ""),
            ("it", Role::It, ""),
            ("target", Role::Target, ""),
            ("former", Role::Former, ""),
        ];
        match self.words.eat_any(&roles) {
            Some(Role::Target | Role::Former) if !self.has_target => {
                misfit("there is no target at this point", "Put `choose` or `for each` before it.")
            }
            role => Ok(role),
        }
    }

    pub(super) fn role(&mut self) -> Read<Role> {
        self.eat_role()?.ok_or_else(|| self.words.wanted("`it`, `holder` or `target`"))
    }

    /// The role that follows `link`, or with no link `it`.
    fn anchor(&mut self, link: &str) -> Read<Role> {
        if self.words.eat(link) { self.role() } else { Ok(Role::It) }
    }

    pub(super) fn add(&mut self, filter: Filter) -> FilterId {
        self.rule.filters.push(filter);
        self.rule.filters.len() - 1
    }

    pub(super) fn figures(&mut self) -> Read<FilterId> {
        if self.words.eat("(") {
            self.depth += 1;
            if self.depth > MOST_BRACKETS {
                return misfit("its brackets go too deep", "Use at most three inside each other.");
            }
            let inner = self.figures()?;
            self.depth -= 1;
            return self.words.expect(")").map(|()| inner);
        }
        let (mut filter, any) = (Filter::new(), self.words.eat("any"));
        while let Some(test) = self.test()? {
            filter.push(test);
        }
        if filter.is_empty() && !any {
            return Err(self.words.wanted("a kind of figure such as `enemy hero`"));
        }
        // Sight is the dearest test, so it is asked of the fewest.
        filter.sort_by_key(|(_, test)| matches!(test, Test::InSight(_) | Test::Touching(..)));
        Ok(self.add(filter))
    }

    fn test(&mut self) -> Read<Option<(bool, Test)>> {
        let mut wanted = !self.words.eat("not");
        let test = if let Some(role) = self.eat_role()? {
            Test::Is(role)
        } else if let Some(test) = self.test_with_parts()? {
            test
        } else if ENDINGS.contains(&self.words.peek())
            || self.words.at_number()
            || TRIGGERS.iter().any(|phrase| self.words.sees(phrase.0))
        {
            return if wanted { Ok(None) } else { Err(self.words.wanted("a kind of figure")) };
        } else {
            let word = self.words.take();
            let bare = word.strip_prefix("non-").unwrap_or(&word);
            wanted ^= (bare != word) ^ ["enemy", "other", "unengaged"].contains(&bare);
            match bare {
                "own" | "friendly" | "enemy" => Test::Own,
                "other" => Test::Is(Role::Holder),
                "fellow" if self.words.eat("of") => Test::Fellow(self.role()?),
                "fellow" => Test::Fellow(Role::Holder),
                "adjacent" => Test::Adjacent(self.anchor("to")?),
                "engaged" | "unengaged" => Test::Engaged,
                "wounded" => Test::Wounded(1),
                "lower" => Test::Lower,
                "level" => Test::Level,
                "moved" => Test::Moved,
                "attacked" => Test::Attacked,
                "chosen" => Test::Chosen,
                "destroyed" => Test::Destroyed,
                "waiting" => Test::Waiting,
                _ => Test::Traits(names(bare)),
            }
        };
        Ok(Some((wanted, test)))
    }

    fn test_with_parts(&mut self) -> Read<Option<Test>> {
        let reach = 0..=MAX_STAT;
        Ok(Some(if self.words.eat("within") {
            Test::Within(self.words.number("within", reach)?, self.anchor("of")?)
        } else if self.words.eat("in sight") {
            Test::InSight(self.anchor("of")?)
        } else if self.words.eat("on") {
            Test::On(names(&self.words.take()))
        } else if self.words.eat("near") {
            Test::Near(names(&self.words.take()))
        } else if self.words.eat("passed over") {
            Test::PassedOver
        } else if self.words.eat("touching") {
            Test::Touching(self.words.number("touching", 1..=12)?, self.figures()?)
        } else if self.words.eat("from") {
            let spaces = self.words.number("away", reach)?;
            self.words.expect("away").map(|()| Test::BeganAway(spaces))?
        } else if self.words.eat("up to") {
            let levels = self.words.number("levels", reach)?;
            self.words.expect("levels apart").map(|()| Test::LevelsApart(levels))?
        } else if self.words.eat("reachable") {
            let above = self.words.number("above", reach.clone())?;
            self.words.expect("above")?;
            let below = self.words.number("below", reach)?;
            self.words.expect("below").map(|()| Test::Reachable(above, below))?
        } else if self.words.eat("having") {
            let is_wounds = self.words.at_number_of(&["wound", "wounds"]);
            if !is_wounds && !self.words.at_number_of(&["marker", "markers"]) {
                return Err(self.words.wanted("a number of wounds or markers"));
            }
            let least = self.words.number(if is_wounds { "wounds" } else { "markers" }, reach)?;
            self.words.take();
            if is_wounds { Test::Wounded(least) } else { Test::Markers(least) }
        } else {
            return Ok(None);
        }))
    }

    /// `onto water`, or `onto non-water`.
    pub(super) fn ground(&mut self) -> Read<Option<FilterId>> {
        if !self.words.eat("onto") {
            return Ok(None);
        }
        let word = self.words.take();
        let bare = word.strip_prefix("non-").unwrap_or(&word);
        Ok(Some(self.add(vec![(bare == word, Test::On(names(bare)))])))
    }

    pub(super) fn conditions(&mut self) -> Read<Vec<Condition>> {
        let mut conditions = vec![self.condition()?];
        while self.words.eat("and") {
            conditions.push(self.condition()?);
        }
        Ok(conditions)
    }

    fn condition(&mut self) -> Read<Condition> {
        let wanted = !self.words.eat("not");
        if let Some(fact) = self.words.eat_any(FACTS) {
            return Ok(Condition::Fact(wanted, fact));
        }
        if !wanted {
            return Err(self.words.wanted_among("a fact such as `lethal`", FACTS.iter().map(|fact| fact.0)));
        }
        let counted = [
            ("wounds", Condition::Wounds as fn(_) -> _),
            ("skulls", Condition::Skulls),
            ("tokens", Condition::Tokens),
        ];
        for (name, condition) in counted {
            if self.words.at_number_of(&[name, name.trim_end_matches('s')]) {
                let least = self.words.number(name, 0..=MAX_STAT)?;
                self.words.take();
                return Ok(condition(least));
            }
        }
        Ok(if let Some(role) = self.eat_role()? {
            self.words.expect("is")?;
            Condition::Is(role, self.figures()?)
        } else if self.words.eat("there is no") {
            Condition::NoneOf(self.figures()?)
        } else if self.words.eat("there is") {
            Condition::AtLeast(1, self.figures()?)
        } else if self.words.eat("there are") {
            Condition::AtLeast(self.words.number("count", 1..=MAX_STAT)?, self.figures()?)
        } else if self.words.eat("every card is") {
            Condition::EveryCard(self.figures()?)
        } else if self.words.eat("every marker is on") {
            Condition::EveryMarker(self.figures()?)
        } else if self.words.eat("marker") {
            Condition::Marker(self.words.number("marker", 1..=3)?)
        } else if self.words.eat("round") {
            Condition::Round(self.words.number("round", 1..=100)?)
        } else if self.words.eat("rolling for") {
            let powers = names(&self.words.take());
            Condition::RollingFor(self.add(vec![(true, Test::Traits(powers))]))
        } else {
            let facts = FACTS.iter().map(|fact| fact.0);
            return Err(self.words.wanted_among("a condition such as `target is adjacent`", facts));
        })
    }

    pub(super) fn amount(&mut self, name: &str, least: i8) -> Read<Amount> {
        let mut amount = Amount::of(self.words.signed(name, least..=MAX_STAT as i8)?);
        if !self.words.eat("per") {
            return Ok(amount);
        }
        let counts = [
            ("wound this turn", Count::WoundsThisTurn, ""),
            ("wound", Count::Wounds, ""),
            ("space", Count::Spaces, ""),
            ("level of height", Count::Height, ""),
            ("token", Count::Tokens, ""),
            ("marker", Count::Markers, ""),
            ("hit", Count::Rolled, ""),
        ];
        amount.per = Some(if self.words.eat("wound on") {
            Count::WoundsOn(self.figures()?)
        } else if let Some(count) = self.words.eat_any(&counts) {
            count
        } else {
            Count::Figures(self.figures()?)
        });
        let is_known = match amount.per {
            Some(Count::Rolled) => self.has_rolled,
            Some(Count::Wounds) => self.trigger.is_some_and(|trigger| trigger.is_between_figures()),
            _ => true,
        };
        if !is_known {
            let cure =
                "`per hit` follows a roll of dice, and `per wound` an attack. Or write `per wound on it`.";
            return misfit("there is nothing to count at this point", cure);
        }
        if self.words.eat("at most") {
            amount.most = self.words.number("most", 0..=MAX_STAT)?;
        }
        Ok(amount)
    }
}

fn names(word: &str) -> Vec<String> {
    word.split('/').map(slug).collect()
}
