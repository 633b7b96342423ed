//! Normal and special attacks.

use super::{
    Action, AttackKind, Cause, Event, Field, FigureId, FigureSet, Heroscape, Play, Roll, Step, dice,
};
use crate::engine::Observer;
use crate::games::heroscape::board::Space;
use crate::games::heroscape::content::MAX_FIGURES;

impl Field<'_> {
    pub(super) fn list_attacks(self, legal: &mut Vec<Action>) {
        let (turn, card) = (&self.position.turn, self.position.card(self.position.turn.card));
        let (unit, untried) =
            (self.game.unit(card.unit), turn.actors.iter().all(|actor| actor.target.is_none()));
        legal.push(Action::Pass);
        if unit.powers.water_clone.is_some() && untried && self.next_to_clone().is_some() {
            legal.push(Action::WaterClone);
        }
        // Grenades are the whole squad's attack, or nobody's.
        let grenade =
            unit.powers.grenade.filter(|_| turn.throwing_grenades || untried && !card.grenade_spent);
        for actor in &turn.actors {
            let figure = actor.figure;
            if actor.attacks_left == 0 || !self.position.standing.contains(figure) {
                continue;
            }
            if let Some(grenade) = grenade {
                legal.extend(
                    self.grenade_targets(figure, grenade)
                        .iter()
                        .map(|target| Action::Grenade { figure, target }),
                );
            }
            if turn.throwing_grenades {
                continue;
            }
            legal.extend(self.normal_targets(figure).iter().map(|target| Action::Attack { figure, target }));
            if let Some(explosion) = unit.powers.explosion.filter(|_| actor.target.is_none()) {
                let targets = self.explosion_targets(figure, explosion);
                legal.extend(targets.iter().map(|target| Action::Explosion { figure, target }));
            }
            if let Some(line) = unit.powers.fire_line.filter(|_| actor.target.is_none()) {
                self.list_fire_lines(figure, line.range, legal);
            }
        }
    }

    /// A line must hit an enemy, and if he is engaged, one that he is engaged with.
    fn list_fire_lines(self, figure: FigureId, length: u8, legal: &mut Vec<Action>) {
        let (me, engaged) = (self.figure(figure), self.engaged_with(figure));
        let wanted = if engaged.is_empty() { self.position.enemies(me.owner) } else { engaged };
        for from in me.stance.spaces() {
            let lines = (0..).zip(self.fire_lines(figure, from, length));
            let hitting = lines.filter(|&(_, hit)| !(hit & wanted).is_empty());
            legal.extend(hitting.map(|(direction, _)| Action::FireLine { figure, from, direction }));
        }
    }

    /// The dice of a special attack, and the figures that it hits.
    pub fn special_attack(self, action: Action) -> Option<Special> {
        let blast = |figure, kind, dice, target| Special { figure, kind, dice, hit: self.blast(target) };
        let line = |figure, from: Space, direction: u8| {
            let power = self.unit(figure).powers.fire_line?;
            let hit = self.fire_lines(figure, from, power.range)[usize::from(direction)];
            Some(Special { figure, kind: AttackKind::FireLine, dice: power.dice, hit })
        };
        match action {
            Action::Grenade { figure, target } => {
                Some(blast(figure, AttackKind::Grenade, self.unit(figure).powers.grenade?.dice, target))
            }
            Action::Explosion { figure, target } => {
                Some(blast(figure, AttackKind::Explosion, self.unit(figure).powers.explosion?.dice, target))
            }
            Action::FireLine { figure, from, direction } => line(figure, from, direction),
            _ => None,
        }
    }

    /// Whether shields beyond the skulls of an adjacent normal attack would wound the attacker.
    #[inline]
    pub fn counter_strikes(self, defender: FigureId, attacker: FigureId) -> bool {
        self.unit(defender).powers.counter_strike && !self.unit(attacker).samurai
    }
}

#[derive(Clone, Copy)]
pub struct Special {
    pub figure: FigureId,
    pub kind: AttackKind,
    pub dice: u8,
    pub hit: FigureSet,
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    #[inline]
    pub(super) fn attack(&mut self, action: Action) {
        match action {
            Action::Attack { figure, target } => self.normal_attack(figure, target),
            Action::WaterClone => {
                self.state.position.turn.ready = self.actors();
                self.state.position.step = Step::RollClone;
            }
            _ => match self.field().special_attack(action) {
                Some(special) => self.special_attack(special),
                None => self.state.position.step = Step::EndTurn,
            },
        }
    }

    fn normal_attack(&mut self, figure: FigureId, target: FigureId) {
        let field = self.field();
        let adjacent = field.are_adjacent(figure, target);
        let attack_dice = field.base_attack(figure) + field.attack_bonus(figure, target, adjacent);
        let (defense_dice, counters) = (
            field.defense_dice(target, figure) + field.cover_against(target, figure, true),
            field.counter_strikes(target, figure),
        );
        self.spend_attacks(figure, target, 1);
        let attack = dice::skulls(&mut self.state.dice, attack_dice);
        let defense = self.defend(figure, target, AttackKind::Normal, attack, defense_dice, adjacent);
        if adjacent && counters && defense.hits > attack.hits {
            let wounds = defense.hits - attack.hits;
            let event = Event::CounterStruck { figure, by: target, wounds };
            self.wound(figure, wounds, event, Cause::CounterStrike, Some(target));
        }
    }

    /// One roll hits them all at once, so each defends with the bonuses that it had before any fell.
    fn special_attack(&mut self, Special { figure, kind, dice, hit }: Special) {
        let mut defense_dice = [0; MAX_FIGURES];
        hit.iter().for_each(|target| {
            defense_dice[target.index()] =
                self.field().defense_dice(target, figure) + self.field().cover_against(target, figure, false)
        });
        let near = self.field().blast(figure);
        self.spend_attacks(figure, figure, u8::MAX);
        if kind == AttackKind::Grenade {
            let position = &mut self.state.position;
            position.turn.throwing_grenades = true;
            position.cards[usize::from(position.turn.card)].grenade_spent = true;
        }
        self.emit(Event::Unleashed { figure, kind });
        let attack = dice::skulls(&mut self.state.dice, dice);
        for target in hit {
            self.defend(figure, target, kind, attack, defense_dice[target.index()], near.contains(target));
        }
    }

    #[inline]
    fn spend_attacks(&mut self, figure: FigureId, target: FigureId, attacks: u8) {
        let position = &mut self.state.position;
        for actor in position.turn.actors.iter_mut().filter(|actor| actor.figure == figure) {
            (actor.attacks_left, actor.target) = (actor.attacks_left.saturating_sub(attacks), Some(target));
        }
        if position.turn.actors.iter().all(|actor| actor.attacks_left == 0) {
            position.step = Step::EndTurn;
        }
    }

    #[inline]
    fn defend(
        &mut self,
        figure: FigureId,
        target: FigureId,
        kind: AttackKind,
        attack: Roll,
        dice: u8,
        adjacent: bool,
    ) -> Roll {
        let defense = dice::shields(&mut self.state.dice, dice);
        let dodged = self.unit(target).powers.stealth_dodge && !adjacent && defense.hits > 0;
        let wounds = if dodged { 0 } else { attack.hits.saturating_sub(defense.hits) };
        let cause = if kind == AttackKind::Normal { Cause::Attack } else { Cause::SpecialAttack };
        self.wound(
            target,
            wounds,
            Event::Attacked { figure, target, kind, attack, defense, wounds },
            cause,
            Some(figure),
        );
        defense
    }
}
