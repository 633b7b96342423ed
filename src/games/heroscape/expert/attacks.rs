//! Whom to attack, and which power to use.

use super::Scene;
use super::lookahead::{Lookahead, hits, normal_attack};
use super::snapshot::{USUAL_WORTH, helps};
use crate::games::heroscape::content::effects::Stat;
use crate::games::heroscape::rules::{Action, FigureId};
use crate::learn::features;

features! {
    pub struct ActionFeatures {
        guess,
        /// The change in the seat's chance to win that the learned value expects, over the exact odds of the dice.
        value_gain,
        passes,
        /// Whether it is a special attack, and whether it is no attack at all.
        is_special,
        is_power,
        /// The worth that it is expected to destroy, of enemies and of friends, and the wounds and figures.
        harm,
        friendly_harm,
        wounds,
        kills,
        /// The target: what is left of it, what it and its card threaten, its markers and its glyphs.
        target_worth,
        target_life,
        target_threat,
        card_threat,
        target_markers,
        /// What its card is expected to do with the turns that it has left in this round.
        planned_threat,
        /// The chance that the card is destroyed with markers on it.
        wastes_markers,
        target_holds_glyph,
        target_shoots,
        target_helps,
        /// The chance to win of the target's seat, against the other rivals'.
        target_leads,
        /// The other attacks that the attacker has, and that the target is open to.
        other_targets,
        other_attackers,
        /// What the attacker is expected to lose to a target that strikes back.
        backlash,
        /// The heuristic's worth of a written power, with the attacks that it repeats and what follows from it.
        written,
    }
}

impl Scene<'_> {
    /// A change in the seat's chance as a feature. It is scaled by how open the game is, since a decided game still has
    /// better and worse moves.
    pub fn gain_feature(&self, change: f32) -> f32 {
        let chance = self.chances[self.seat.index()];
        8.0 * change / (chance * (1.0 - chance) + 0.01)
    }

    pub fn action_features(&self, lookahead: &Lookahead, action: Action, legal: &[Action]) -> ActionFeatures {
        let (snapshot, judge, field) = (self.snapshot, self.snapshot.judge, self.snapshot.judge.field);
        let written = 3.0 * judge.written_attack_value(action) / USUAL_WORTH;
        let Some((attacker, hits)) = hits(snapshot, action) else {
            let passes = f32::from(action == Action::Pass);
            return ActionFeatures { passes, is_power: 1.0 - passes, written, ..ActionFeatures::default() };
        };
        let mut features = ActionFeatures {
            is_special: f32::from(!matches!(action, Action::Attack { .. })),
            written,
            ..Default::default()
        };
        if let Action::Attack { figure, target } = action {
            let (attack, [dice, defense]) = normal_attack(field, figure, target);
            if field.reading(attack).has(Stat::Counters) {
                features.backlash = 3.0 * judge.backlash(figure, dice, defense) / USUAL_WORTH;
            }
        }
        let mut main: Option<(f32, FigureId, f32)> = None;
        for &(figure, blow) in &hits {
            let target = &snapshot.fighters[snapshot.place(figure)];
            let harm = 3.0 * target.loss(blow);
            features.value_gain +=
                self.gain_feature(lookahead.change(snapshot, figure, blow)[self.seat.index()]);
            if target.seat == self.seat {
                features.friendly_harm += harm;
                continue;
            }
            features.harm += harm;
            features.wounds += 2.0 * blow.wounds;
            features.kills += 3.0 * blow.kills;
            main = main.filter(|main| main.0 >= harm).or(Some((harm, figure, blow.kills)));
        }
        let Some((_, figure, kills)) = main else { return features };
        let (place, card) = (snapshot.place(figure), field.figure(figure).card);
        let (target, markers) = (&snapshot.fighters[place], f32::from(field.position.card(card).markers));
        let squad = snapshot.squads.iter().position(|squad| squad.card == card).unwrap_or(0);
        for other in legal.iter().filter(|&&other| other != action) {
            if let &Action::Attack { figure: by, target: on } = other {
                features.other_targets += f32::from(by == attacker);
                features.other_attackers += f32::from(on == figure);
            }
        }
        let rivals_chance = 1.0 - self.chances[self.seat.index()];
        ActionFeatures {
            target_worth: target.worth().sqrt(),
            target_life: f32::from(target.life) / 3.0,
            target_threat: 2.0 * self.prospects.fighters[place].threat,
            card_threat: self.prospects.squads[squad],
            planned_threat: snapshot.squads[squad].turns * self.prospects.squads[squad],
            target_markers: markers / 2.0,
            wastes_markers: 2.0 * markers * kills / field.position.survivors(card).len() as f32,
            target_holds_glyph: judge.held_by(figure) / USUAL_WORTH,
            target_shoots: f32::from(target.shoots()),
            target_helps: f32::from(helps(field.unit(figure))),
            target_leads: 2.0 * self.chances[target.seat.index()] / (rivals_chance + 0.001) - 2.0,
            other_targets: features.other_targets.sqrt(),
            other_attackers: features.other_attackers.sqrt(),
            ..features
        }
    }
}
