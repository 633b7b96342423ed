//! The smaller choices: targets, storm skulls, spirits and places to deploy.

use super::judge::{Judge, chance_of};
use crate::games::heroscape::board::Stance;
use crate::games::heroscape::rules::{Action, Blow, FigureId, Scene};

/// How much less a figure is missed for each hex from the nearest enemy.
const REAR: f32 = 0.01;
/// A card with this much punch in a turn is deployed neither forward nor back.
const RESERVE_PUNCH: f32 = 10.0;
/// The share of destroyed figures that one turn of Water Clone can hope to return.
const MOST_CLONED: f32 = 0.8;
/// The share of a friend's worth that each hex nearer the enemy is worth, when Erland brings it.
const SUMMONED_HEX: f32 = 0.02;

impl Judge<'_> {
    #[inline]
    pub fn attack_value(&self, figure: FigureId, target: FigureId) -> f32 {
        let field = self.field;
        let attack = Scene::attack(figure, target, Blow::Normal, field.are_adjacent(figure, target));
        let dice = [field.attack_dice(attack), field.defense_against(attack)];
        let value = self.exchange(figure, self.stake(target), dice, field.reading(attack));
        if self.enemies.contains(target) { value } else { -value }
    }

    pub fn special_value(&self, action: Action) -> f32 {
        self.field.special_attack(action).map_or(0.0, |special| self.blast_value(special, special.hit))
    }

    /// Scores the attack step. Grenades and Water Clone take the whole squad's turn, so they are held against it.
    pub fn rate_attacks(&self, legal: &[Action], scores: &mut [f32]) {
        let turn = &self.field.position.turn;
        let mut whole_squad = false;
        for (&action, score) in legal.iter().zip(scores.iter_mut()) {
            whole_squad |= matches!(action, Action::WaterClone | Action::Grenade { .. });
            *score = match action {
                Action::Attack { figure, target } => self.attack_value(figure, target),
                Action::Use { .. } => self.written_attack_value(action),
                Action::Pass | Action::WaterClone => 0.0,
                _ => self.special_value(action),
            };
        }
        if !whole_squad || turn.throwing_grenades {
            return;
        }
        let total = |grenades: bool| {
            let best = |actor: FigureId| {
                let own = legal.iter().zip(scores.iter()).filter(|(action, _)| match **action {
                    Action::Attack { figure, .. } => figure == actor && !grenades,
                    Action::Grenade { figure, .. } => figure == actor && grenades,
                    _ => false,
                });
                own.fold(0.0, |best, (_, &score)| score.max(best))
            };
            turn.actors.iter().map(|actor| best(actor.figure)).sum::<f32>()
        };
        let (shooting, throwing) = (total(false), total(true));
        let best = scores.iter().copied().fold(0.0, f32::max);
        for (action, score) in legal.iter().zip(scores) {
            match action {
                Action::Grenade { .. } => {
                    *score += best * (throwing - shooting - self.weights.grenade).signum()
                }
                Action::WaterClone => *score = best + self.clone_value() - shooting,
                _ => {}
            }
        }
    }

    fn clone_value(&self) -> f32 {
        let (field, card) = (self.field, self.field.position.turn.card);
        let chances = field.position.survivors(card).iter().filter_map(|figure| {
            let power = field.unit(figure).powers.water_clone?;
            Some(chance_of(if field.board().is_water(field.figure(figure).stance.0) {
                power.in_water
            } else {
                power.roll
            }))
        });
        let clones = chances.sum::<f32>().min(MOST_CLONED * field.position.destroyed(card).len() as f32);
        clones * self.weights.clone * self.precomputed.traits(field.position.card(card).unit).worth.figure
    }

    /// What the seat loses by one skull on a figure.
    #[inline]
    pub fn skull_cost(&self, figure: FigureId) -> f32 {
        let (traits, life) = (self.traits(figure), f32::from(self.field.figure(figure).life));
        // A wound is a step towards the last one.
        let cost = traits.wound + (traits.death + self.held_by(figure) + self.ice) / (life * life);
        cost / (1.0 + REAR * self.hexes_to_enemy(figure))
    }

    /// What a figure is expected to lose to lava by coming to a stance, and staying to the end of the round.
    #[inline]
    pub fn lava_cost(&self, figure: FigureId, on: Stance) -> f32 {
        if self.field.board().burning().is_empty() {
            0.0
        } else if self.field.enters_lava(figure, None, on) {
            self.stake(figure).whole()
        } else {
            let (stake, dice) = (self.stake(figure), self.field.lava_field_dice(figure, on));
            f32::from(dice) / 2.0 * (stake.wound + stake.death / f32::from(stake.life.max(1)))
        }
    }

    /// A spirit does most for the card that will roll the most dice.
    pub fn spirit_value(&self, spirit: FigureId, card: u8) -> f32 {
        let (position, heir) = (self.field.position, self.field.position.card(card));
        let figures = heir.figures - position.destroyed(card);
        let worth: f32 = figures.iter().map(|figure| self.worth(figure)).sum();
        let attacks = figures.len() as f32 * f32::from(self.field.game.unit(heir.unit).attacks());
        let uses = if self.field.unit(spirit).powers.attack_spirit.is_some() { attacks.sqrt() } else { 1.0 };
        if heir.owner == self.seat { worth * uses } else { -worth }
    }

    /// Erland pulls an enemy off a glyph, or brings up the friend that has most to gain by it.
    pub fn summon_value(&self, summoner: FigureId, figure: FigureId) -> f32 {
        if self.enemies.contains(figure) {
            return self.held_by(figure) - self.traits(figure).worth.punch;
        }
        let gained = self.hexes_to_enemy(figure) - self.hexes_to_enemy(summoner);
        gained * SUMMONED_HEX * self.worth(figure) - self.held_by(figure)
    }

    /// Cards that do most with a marker start in front, shooters on high ground, and squads together.
    pub fn deployment(&self, figure: FigureId) -> impl Fn(Stance) -> f32 {
        let (field, board, weights) = (self.field, self.field.board(), self.weights);
        let (unit, worth) = (field.unit(figure), self.traits(figure).worth);
        let punch = worth.punch * f32::from(unit.figures) * (1.0 + f32::from(worth.range) / 8.0);
        let forward = weights.deploy_forward * (punch - RESERVE_PUNCH) / punch.max(RESERVE_PUNCH);
        let height = weights.deploy_height * if worth.range > 1 { 1.0 } else { 0.5 };
        let to_front = &self.precomputed.to_front[self.seat.index()];
        let (to_mate, together) = match field.position.survivors(field.figure(figure).card).first() {
            Some(mate) => (board.range.row(field.figure(mate).stance.0), weights.deploy_together),
            None => (&to_front[..], 0.0),
        };
        // A card's first figure is its runner, for the glyph that is worth most.
        let prize = |index: usize| self.glyph_value(figure, index).unwrap_or(0.0);
        let glyphs = field.position.glyphs.iter().enumerate();
        let free = glyphs
            .filter(|(_, lying)| together == 0.0 && field.position.occupant(lying.space) == FigureId::NOBODY);
        let (to_glyph, runner) =
            match free.map(|(index, _)| index).max_by(|&a, &b| prize(a).total_cmp(&prize(b))) {
                Some(index) => (self.way_to_glyph(figure, index), weights.deploy_runner * prize(index)),
                None => (&to_front[..], 0.0),
            };
        let (levels, moves) = (board.levels(), unit.moves);
        move |on| {
            let at = on.0.index();
            let score = height * f32::from(levels[at])
                - forward * f32::from(to_front[at])
                - together * f32::from(to_mate[at])
                + if to_glyph[at] <= moves { runner } else { 0.0 }
                - self.lava_cost(figure, on);
            if !self.precomputed.has_glyph(on) {
                return score;
            }
            let under = field.position.glyphs.iter().enumerate().filter(|(_, lying)| on.covers(lying.space));
            under.fold(score, |score, (index, _)| {
                score + self.glyph_value(figure, index).unwrap_or(f32::NEG_INFINITY)
            })
        }
    }
}
