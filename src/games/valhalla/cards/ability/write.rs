//! An ability in words, which read back as the same effects.

use super::read::FAVOURS;
use super::{Ability, Change, Condition, Count, Effect, Moment, Place, Thing, What, Whose};
use crate::games::valhalla::cards::Kind;

impl Ability {
    /// As a sheet writes it on a card of `kind`.
    pub fn written(&self, kind: Kind, clans: &[String]) -> String {
        let (mut rest, mut clauses) = (self.effects(), Vec::new());
        while let [effect, others @ ..] = rest {
            let (clause, taken) = shorthand(effect, others.first(), kind, clans)
                .unwrap_or_else(|| (clause(effect, kind, clans), 1));
            clauses.push(clause);
            rest = &rest[taken..];
        }
        if clauses.is_empty() { "none".to_owned() } else { clauses.join(", ") }
    }
}

/// The short way to write `effect`, perhaps with the `next`, and how many effects that takes in.
fn shorthand(
    effect: &Effect,
    next: Option<&Effect>,
    kind: Kind,
    clans: &[String],
) -> Option<(String, usize)> {
    let is_strength = |effect: &Effect| {
        effect.what == What::Change(Change::Strength)
            && !effect.on_opponent
            && moment(effect, kind).is_empty()
    };
    let amount = is_strength(effect).then_some(effect.amount)?;
    match (effect.conditions, effect.each) {
        ([None, None], Some(count)) if count == Count::of(Whose::Own, Thing::Clans) => {
            Some((format!("per-clan {amount:+}"), 1))
        }
        ([None, None], Some(count)) if !effect.has_number => {
            Some((format!("{}-squad-strength", if count.whose == Whose::Own { "own" } else { "enemy" }), 1))
        }
        ([Some(condition), None], None) => {
            let Thing::OfClan(clan) = condition.count.thing else { return None };
            let [allies, enemies] =
                [Whose::Others, Whose::Opponents].map(|w| Count::of(w, Thing::OfClan(clan)));
            if condition == Condition::at_least(1, enemies) {
                return Some((format!("enemy {} {amount:+}", clan.name(clans)), 1));
            }
            let more = next.filter(|next| is_strength(next) && next.each.is_none())?;
            let is_ally = condition == Condition::exactly(1, allies)
                && more.conditions == [Some(Condition::at_least(2, allies)), None];
            is_ally.then(|| (format!("ally {} {amount:+}/{:+}", clan.name(clans), more.amount), 2))
        }
        _ => None,
    }
}

fn clause(effect: &Effect, kind: Kind, clans: &[String]) -> String {
    let mut words = match effect.what {
        What::Cover(cover, weapon) => format!("{} {}", cover.name(), weapon.name()),
        What::Favour(favour) => FAVOURS[favour as usize].0.to_owned(),
        What::Change(change) => {
            format!("{}{}", if effect.on_opponent { "opponent " } else { "" }, changed(effect, change))
        }
    };
    if let Some(count) = effect.each {
        words += &format!(" for each {}", counted(count, false, clans));
    }
    words += moment(effect, kind);
    for (index, &own) in effect.conditions.iter().flatten().enumerate() {
        let opener = if own.is_negated { "unless" } else { ["if", "and"][index] };
        let is_after_unless = index > 0 && effect.conditions[0].is_some_and(|first| first.is_negated);
        let opener = if is_after_unless && !own.is_negated { "and if" } else { opener };
        words += &format!(" {opener} {}", condition(own, clans));
    }
    words
}

fn changed(effect: &Effect, change: Change) -> String {
    let (amount, is_one) = (effect.amount, effect.amount.abs() == 1);
    let verb = |verb: &str| {
        let number = if effect.has_number { format!(" {amount}") } else { String::new() };
        format!("{verb}{}{number}", if effect.on_opponent { "s" } else { "" })
    };
    match (change, effect.has_number) {
        (Change::Strength, _) => format!("strength {amount:+}"),
        (Change::Glory, _) => format!("glory {amount:+}"),
        (Change::Dice, false) => "extra-die".to_owned(),
        (Change::Dice, true) => format!("{amount:+} {}", if is_one { "die" } else { "dice" }),
        (Change::Rerolls, false) => "reroll".to_owned(),
        (Change::Rerolls, true) => format!("{amount:+} {}", if is_one { "reroll" } else { "rerolls" }),
        (Change::DieTurns, false) => "turn-die".to_owned(),
        (Change::DieTurns, true) => format!("turn-die {amount:+}"),
        (Change::NoRerolls, _) => "cannot reroll".to_owned(),
        (Change::Draw, _) => verb("draw"),
        (Change::Steal, _) => verb("steal"),
        (Change::Discard, _) => verb("discard"),
    }
}

fn moment(effect: &Effect, kind: Kind) -> &'static str {
    match effect.when {
        Moment::BeforeBattle if kind != Kind::Heimdall => " before the battle",
        Moment::Used | Moment::Shown | Moment::BeforeBattle => "",
        Moment::Won => " if you win",
        Moment::Lost => " if you lose",
        Moment::End => " at the end",
    }
}

fn condition(Condition { count, least, most, .. }: Condition, clans: &[String]) -> String {
    let is_up = most > 0;
    let with = |bound: &str, number: i8| format!("{bound} {number} {}", counted(count, number != 1, clans));
    match count.thing {
        Thing::Attacking => if is_up { "attacking" } else { "defending" }.to_owned(),
        Thing::Lead => if is_up { "ahead" } else { "behind" }.to_owned(),
        _ if count.whose == Whose::Difference => {
            format!(
                "{} {} than the opponent",
                if is_up { "more" } else { "fewer" },
                counted(count, true, clans)
            )
        }
        _ if least == most => with("exactly", least),
        _ if most == i8::MAX => with("at least", least),
        _ if most == 0 => format!("no {}", counted(count, true, clans)),
        _ => with("at most", most),
    }
}

fn counted(count: Count, is_plural: bool, clans: &[String]) -> String {
    let owner = match count.whose {
        Whose::Own | Whose::Difference => "",
        Whose::Others => "other ",
        Whose::Opponents => "enemy ",
    };
    let thing = match count.thing {
        Thing::Cards(Kind::Thor) => "thor card".to_owned(),
        Thing::Cards(kind) => kind.name().to_owned(),
        Thing::OfClan(clan) => format!("{} warrior", clan.name(clans)),
        Thing::Clans => "clan".to_owned(),
        Thing::Symbols(Some(weapon)) => format!("{} symbol", weapon.name()),
        Thing::Symbols(None) => "symbol".to_owned(),
        Thing::CapturedShields => "captured shield".to_owned(),
        Thing::Shields | Thing::Attacking | Thing::Lead => "shield".to_owned(),
    };
    let place = if count.place == Place::Valhalla { " in valhalla" } else { "" };
    format!("{owner}{thing}{}{place}", if is_plural { "s" } else { "" })
}
