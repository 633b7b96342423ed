//! Normal and special attacks.

use super::combat::height_advantage;
use super::effects::{Harm, Strike, Task};
use super::{
    Action, Actor, AttackKind, Blow, Cause, Event, Field, FigureId, FigureSet, Heroscape, Play, Roll, Scene,
    Step, dice,
};
use crate::engine::Observer;
use crate::games::heroscape::board::Space;
use crate::games::heroscape::content::MAX_FIGURES;
use crate::games::heroscape::content::effects::{Stat, Trigger};

impl Field<'_> {
    pub(super) fn list_attacks(self, legal: &mut Vec<Action>) {
        let (turn, card) = (&self.position.turn, self.position.card(self.position.turn.card));
        let Some(first) = turn.actors.first() else { return legal.push(Action::Pass) };
        let (unit, attackers) =
            (self.unit(first.figure), turn.actors.iter().filter(|it| it.target.is_some()).count());
        let (untried, is_full) =
            (attackers == 0, turn.attackers.is_some_and(|most| attackers >= most.into()));
        if self.may_gain(first.figure, Stat::MustAttackAll.bit()) && self.list_forced_attacks(legal) {
            return;
        }
        legal.push(Action::Pass);
        if unit.powers.water_clone.is_some() && untried && self.next_to_clone().is_some() {
            legal.push(Action::WaterClone);
        }
        // Grenades are the whole squad's attack, or nobody's.
        let grenade =
            unit.powers.grenade.filter(|_| turn.throwing_grenades || untried && !card.grenade_spent);
        for actor in &turn.actors {
            let figure = actor.figure;
            if actor.attacks_left == 0
                || !self.position.army(self.position.seat).contains(figure)
                || is_full && actor.target.is_none()
                || self.has(Stat::CannotAttack, figure)
                || self.has(Stat::MustAttackAll, figure)
            {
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
            if !unit.script.is_empty() {
                self.list_written_attacks(actor, legal);
                if actor.special.is_some() {
                    continue;
                }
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

    /// Lists the attacks that must be made. Returns whether there are any.
    fn list_forced_attacks(self, legal: &mut Vec<Action>) -> bool {
        let before = legal.len();
        for &Actor { figure, attacked, .. } in &self.position.turn.actors {
            if self.position.standing.contains(figure) && self.has(Stat::MustAttackAll, figure) {
                let targets = self.neighbours(figure) - attacked;
                legal.extend(targets.iter().map(|target| Action::Attack { figure, target }));
            }
        }
        legal.len() > before
    }

    /// Whether a normal attack can still be made, after the powers that its naming set off.
    pub(super) fn may_attack(self, figure: FigureId, target: FigureId) -> bool {
        self.position.standing.contains(figure)
            && (self.normal_targets(figure).contains(target)
                || self.has(Stat::MustAttackAll, figure) && self.neighbours(figure).contains(target))
    }

    /// The dice that one of the figures that a special attack hits defends with.
    #[inline]
    pub fn special_defense(self, special: Special, target: FigureId, adjacent: bool) -> u8 {
        let (them, me) = (self.figure(target), self.figure(special.figure));
        let advantage = |level| height_advantage(them.level, level, me.height);
        let more = special.lowest.map_or(0, |lowest| advantage(lowest).saturating_sub(advantage(me.level)));
        self.defense_against(Scene::attack(special.figure, target, Blow::of(special.kind), adjacent)) + more
    }

    /// A line must hit an enemy, and if he is engaged, one that he is engaged with and free to attack.
    fn list_fire_lines(self, figure: FigureId, length: u8, legal: &mut Vec<Action>) {
        let (me, engaged) = (self.figure(figure), self.targets(figure, 1, |_| true));
        let wanted = if engaged.is_empty() { self.position.enemies(me.owner) } else { engaged };
        for from in me.stance.spaces() {
            let lines = (0..).zip(self.fire_lines(figure, from, length));
            let hitting = lines.filter(|&(_, hit)| !(hit & wanted).is_empty());
            legal.extend(hitting.map(|(direction, _)| Action::FireLine { figure, from, direction }));
        }
    }

    /// The dice of a special attack, and the figures that it hits.
    pub fn special_attack(self, action: Action) -> Option<Special> {
        let blast = |figure, kind, dice, target| Special {
            figure,
            kind,
            dice,
            hit: self.blast(target),
            lowest: None,
        };
        let line = |figure, from: Space, direction: u8| {
            let power = self.unit(figure).powers.fire_line?;
            let hit = self.fire_lines(figure, from, power.range)[usize::from(direction)];
            Some(Special { figure, kind: AttackKind::FireLine, dice: power.dice, hit, lowest: None })
        };
        match action {
            Action::Grenade { figure, target } => {
                Some(blast(figure, AttackKind::Grenade, self.unit(figure).powers.grenade?.dice, target))
            }
            Action::Explosion { figure, target } => {
                Some(blast(figure, AttackKind::Explosion, self.unit(figure).powers.explosion?.dice, target))
            }
            Action::FireLine { figure, from, direction } => line(figure, from, direction),
            Action::Use { figure, power, target, dice } => self.written_attack(figure, power, target?, dice),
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
    /// The level of the lowest of those who join in it.
    pub lowest: Option<u8>,
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    #[inline]
    pub(super) fn attack(&mut self, action: Action) {
        match action {
            Action::Attack { figure, target } => self.normal_attack(figure, target),
            Action::Use { figure, power, target, dice } => self.use_as_attack(figure, power, target, dice),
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
        let scene = Scene::between(figure, target, Blow::Normal);
        let triggers = [(Trigger::Targeted, scene.reversed()), (Trigger::Targeting, scene)];
        if !self.defer(Task::Aim { figure, target }, &triggers) {
            self.roll_attack(figure, target);
        }
    }

    pub(super) fn roll_attack(&mut self, figure: FigureId, target: FigureId) {
        let field = self.field();
        let adjacent = field.are_adjacent(figure, target);
        let scene = Scene::attack(figure, target, Blow::Normal, adjacent);
        let (attack_dice, defense_dice) = (field.attack_dice(scene), field.defense_against(scene));
        let blanks_hit = field.gain_in(Stat::ValkyrieAttack, scene) > 0;
        self.spend_attacks(figure, target, u8::from(!field.has(Stat::MustAttackAll, figure)));
        let mut attack = dice::skulls(&mut self.state.dice, attack_dice);
        if blanks_hit {
            attack.hits += self.blanks(attack);
        }
        let kind = AttackKind::Normal;
        self.defend(Strike { figure, target, kind, attack, defense_dice, adjacent, is_ignored: false });
    }

    /// One of the three faces with no skull is blank.
    fn blanks(&mut self, attack: Roll) -> u8 {
        dice::one_in(&mut self.state.dice, 3, attack.dice - attack.hits)
    }

    fn special_attack(&mut self, special: Special) {
        self.spend_attacks(special.figure, special.figure, u8::MAX);
        if special.kind == AttackKind::Grenade {
            let position = &mut self.state.position;
            position.turn.throwing_grenades = true;
            position.cards[usize::from(position.turn.card)].grenade_spent = true;
        }
        self.unleash(special);
    }

    /// One roll hits them all at once, so each defends with the bonuses that it had before any fell.
    pub(super) fn unleash(&mut self, special: Special) {
        let Special { figure, kind, dice, hit, .. } = special;
        let mut defense_dice = [0; MAX_FIGURES];
        let near = self.field().blast(figure);
        for target in hit {
            defense_dice[target.index()] =
                self.field().special_defense(special, target, near.contains(target));
        }
        self.emit(Event::Unleashed { figure, kind });
        let attack = dice::skulls(&mut self.state.dice, dice);
        if let AttackKind::Written(_) = kind {
            self.state.position.turn.rolled_blank = self.blanks(attack) > 0;
        }
        for target in hit {
            let (defense_dice, adjacent) = (defense_dice[target.index()], near.contains(target));
            self.defend(Strike { figure, target, kind, attack, defense_dice, adjacent, is_ignored: false });
        }
    }

    #[inline]
    pub(super) fn note_attack(&mut self, figure: FigureId, target: FigureId) {
        for actor in self.state.position.turn.actors.iter_mut().filter(|actor| actor.figure == figure) {
            actor.target = Some(target);
            actor.attacked |= FigureSet::only(target);
        }
    }

    #[inline]
    pub(super) fn spend_attacks(&mut self, figure: FigureId, target: FigureId, attacks: u8) {
        self.note_attack(figure, target);
        let actors = &mut self.state.position.turn.actors;
        for actor in actors.iter_mut().filter(|actor| actor.figure == figure) {
            actor.attacks_left = actor.attacks_left.saturating_sub(attacks);
        }
        if actors.iter().all(|actor| actor.attacks_left == 0) {
            *self.next_step() = Step::EndTurn;
        }
    }

    #[inline]
    fn defend(&mut self, strike: Strike) {
        if strike.attack.hits > 0 && self.state.position.powers.awaits(Trigger::SkullsRolled) {
            let scene = Scene { skulls: strike.attack.hits, ..strike.scene().reversed() };
            if self.defer(Task::Strike(strike), &[(Trigger::SkullsRolled, scene)]) {
                return;
            }
        }
        self.roll_defense(strike);
    }

    #[inline]
    pub(super) fn roll_defense(&mut self, strike: Strike) {
        let Strike { figure, target, kind, attack, is_ignored, .. } = strike;
        let reading = self.field().reading(strike.scene());
        let dice = if is_ignored || reading.pierces(attack) { 0 } else { strike.defense_dice };
        let stream = &mut self.state.dice;
        let mut roll = |dice: u8| match dice::shields(stream, dice).hits {
            // One of the four faces with no shield is blank.
            shields if reading.has(Stat::ValkyrieDefense) => {
                shields + dice::one_in(stream, 4, dice - shields)
            }
            shields => shields,
        };
        let mut defense = Roll { dice, hits: roll(dice) };
        if reading.has(Stat::Rerolls) {
            defense.hits += roll(dice - defense.hits);
        }
        let life = self.state.position[target].life;
        let [wounds, backlash] = if is_ignored { [0, 0] } else { reading.wounds(attack, defense.hits, life) };
        let cause = if kind == AttackKind::Normal { Cause::Attack } else { Cause::SpecialAttack };
        let event = Event::Attacked { figure, target, kind, attack, defense, wounds };
        if reading.kills(attack) {
            // No power that ignores wounds saves a figure from being destroyed.
            self.land(Harm { figure: target, wounds, event, cause, by: Some(figure) });
        } else {
            self.wound(target, wounds, event, cause, Some(figure));
        }
        if backlash > 0 {
            let event = Event::CounterStruck { figure, by: target, wounds: backlash };
            self.wound(figure, backlash, event, Cause::CounterStrike, Some(target));
        }
    }
}

impl Strike {
    #[inline]
    fn scene(&self) -> Scene {
        Scene::attack(self.figure, self.target, Blow::of(self.kind), self.adjacent)
    }
}
