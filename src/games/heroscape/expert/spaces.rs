//! Where to move a figure, or to put one down.

use super::Scene;
use super::position::{lateness, skulls_to_come};
use super::snapshot::{FAR_STEPS, Fighter, Largest, USUAL_WORTH, greater, lesser, nearness};
use crate::games::heroscape::board::{Space, Stance};
use crate::games::heroscape::bots::Survey;
use crate::games::heroscape::content::{Ending, Glyph};
use crate::games::heroscape::rules::FigureId;
use crate::learn::features;

features! {
    /// The figure, imagined on one space. Harm is the worth that is expected to be destroyed, in usual figures.
    pub struct SpaceFeatures {
        guess,
        stays,
        /// The harm of the swipes and falls on the way.
        risk,
        /// Its best attack from there: whether it has one, its harm, its chance to destroy, and its second best.
        can_attack,
        attack,
        kill,
        second_attack,
        /// Whether that attack is made from above or from below, and what its target threatens and holds.
        attacks_down,
        attacks_up,
        target_threat,
        target_marked,
        target_holds_glyph,
        /// The same with its special attacks and powers, and what auras give and take there.
        attack_with_powers,
        support,
        /// The greatest harm that one enemy marker could do to it: of a marked card, of any card, and without moving.
        danger,
        any_danger,
        standing_danger,
        /// The harm that it can expect from the enemies' next turns, and from all that they have left in this round.
        next_danger,
        round_danger,
        /// The harm of all marked cards that must come adjacent, and of all that shoot.
        melee_danger,
        shooting_danger,
        /// The part of the danger from enemies who have nobody else to attack.
        new_danger,
        /// The danger as a share of what the figure has left.
        peril,
        /// The best attack that it could make in its next turn, if the enemies stayed, and the same from above.
        next_attack,
        next_attack_down,
        /// The enemies that it would be engaged with: all, those that shoot, and those that stand higher.
        engaged,
        pins,
        engaged_below,
        /// Its level: against the present one, against the nearest enemy's, and against the neighbouring spaces'.
        climb,
        above_enemy,
        summit,
        overlooked,
        /// The move that it would need to attack: the change in that, whether one turn is enough, and its nearness.
        closing,
        attacks_next,
        nearness,
        /// The hexes to the nearest enemy, and how much nearer that is than the friend who is furthest forward.
        enemy_distance,
        out_in_front,
        /// How much farther than their reach the enemies are.
        margin,
        /// The friends beside it and near it, and the hexes to the nearest of its own card and to its army's middle.
        friends_beside,
        friends_near,
        from_squad,
        from_army,
        /// The glyphs that it would stand on, and the heuristic's value of them.
        dice_glyph,
        other_glyph,
        shelter,
        glyph_value,
        /// How near it would be to a free glyph, to an enemy's, to shelter that its seat lacks, and to shelter that it has.
        near_free_glyph,
        near_enemy_glyph,
        near_shelter,
        guards_shelter,
        /// The ice and snow, as the last round nears.
        on_ice,
        near_ice,
        /// The move to the enemies' start zones and the glyphs, while armies deploy.
        from_front,
        /// Ground that is slow to leave.
        rough,
    }
}

/// What is the same for each space that one figure might go to.
pub struct Mover<'a> {
    scene: &'a Scene<'a>,
    survey: &'a Survey,
    pub figure: Fighter<'a>,
    /// The hexes from the enemy of its most forward friend.
    front_line: i32,
    steps_now: i32,
    level_now: i32,
}

impl<'a> Mover<'a> {
    pub fn new(scene: &'a Scene<'a>, survey: &'a Survey, id: FigureId) -> Self {
        let (snapshot, figure) = (scene.snapshot, scene.snapshot.describe(id));
        let stands = snapshot.judge.field.position.standing.contains(id);
        let friends = snapshot
            .fighters
            .iter()
            .zip(&scene.prospects.fighters)
            .filter(|(other, _)| other.seat == figure.seat && other.id != id);
        let front_line = friends.map(|(_, prospect)| prospect.hexes).min().unwrap_or(0);
        let steps_now = if stands { scene.prospects.fighters[snapshot.place(id)].steps } else { 10 };
        Self {
            scene,
            survey,
            figure,
            front_line,
            steps_now,
            level_now: if stands { figure.level.into() } else { 2 },
        }
    }

    pub fn features(&self, on: Stance, risk: u8) -> SpaceFeatures {
        let (field, figure) = (self.scene.snapshot.judge.field, &self.figure);
        let (board, level) = (field.board(), field.board().level(on.0));
        let (mut higher, mut lower) = (0, 0);
        for link in board.links(on.0) {
            (higher, lower) = (
                higher + u8::from(board.level(link.to) > level),
                lower + u8::from(board.level(link.to) < level),
            );
        }
        let (attack_with_powers, support) = self.survey.attack_and_support(on);
        let mut features = SpaceFeatures {
            risk: f32::from(risk) * (figure.wound + figure.death / f32::from(figure.life)),
            attack_with_powers: 3.0 * attack_with_powers / USUAL_WORTH,
            support: support / 2.0,
            climb: (i32::from(level) - self.level_now).clamp(-6, 6) as f32 / 2.0,
            summit: f32::from(lower) / 3.0,
            overlooked: f32::from(higher.min(3)) / 2.0,
            rough: f32::from(board.is_water(on.0) | board.is_slow(on.0)),
            ..SpaceFeatures::default()
        };
        self.add_enemies(on, &mut features);
        self.add_friends(on.0, &mut features);
        self.add_goals(on, &mut features);
        features
    }

    #[inline]
    fn add_enemies(&self, on: Stance, features: &mut SpaceFeatures) {
        let (snapshot, prospects) = (self.scene.snapshot, self.scene.prospects);
        let (field, judge) = (snapshot.judge.field, snapshot.judge);
        let (space, level, unit) = (on.0, i32::from(field.board().level(on.0)), field.unit(self.figure.id));
        let engaged = field.neighbours_in(self.figure.id, on) - field.position.army(self.figure.seat);
        let me = Fighter {
            hexes: field.board().range.row(space),
            approach: judge.approaches(unit)[0].row(space),
            sight: field.game.atlas.sight.onto(unit.eye, space),
            needs_adjacency: unit.powers.thorian_speed
                || unit.powers.glacier_camouflage && field.board().is_beside_glacier(space, unit.height),
            ..self.figure
        };
        let (mut least_steps, mut nearest, mut margin) = (FAR_STEPS, (FAR_STEPS, 0), FAR_STEPS);
        for (squad, squad_threat) in
            snapshot.squads.iter().zip(&prospects.squads).filter(|(squad, _)| squad.seat != me.seat)
        {
            let (mut danger, mut standing, mut new) = (Largest::new(squad.activated), 0.0, 0.0);
            for (enemy, prospect) in snapshot.fighters[squad.fighters.clone()]
                .iter()
                .zip(&prospects.fighters[squad.fighters.clone()])
            {
                let (hexes, rise) =
                    (i32::from(me.hexes[enemy.space.index()]), level - i32::from(enemy.level));
                let is_adjacent = engaged.contains(enemy.id);
                let (steps, their_steps) = if is_adjacent {
                    (0, 0)
                } else {
                    (me.steps_to_attack(enemy, enemy.space), enemy.steps_to_attack(&me, space))
                };
                (least_steps, nearest) = (least_steps.min(steps), nearest.min((hexes, rise)));
                margin = margin.min(their_steps - i32::from(enemy.moves));
                if is_adjacent {
                    features.engaged += 0.5;
                    features.pins += f32::from(enemy.shoots()) * 0.7;
                    features.engaged_below += f32::from(rise < 0) * 0.7;
                }
                if is_adjacent | (steps == 0) & engaged.is_empty() & me.can_shoot(enemy) {
                    let blow = snapshot.blow(&me, enemy, rise, !is_adjacent);
                    let harm = 3.0 * enemy.loss(blow) * me.attacks;
                    features.second_attack = greater(features.second_attack, lesser(harm, features.attack));
                    if harm > features.attack {
                        (features.can_attack, features.attack, features.kill) = (1.0, harm, 2.0 * blow.kills);
                        (features.attacks_down, features.attacks_up) =
                            (f32::from(rise > 0), f32::from(rise < 0));
                        (features.target_threat, features.target_marked) =
                            (*squad_threat, f32::from(squad.markers) / 2.0);
                    }
                    features.target_holds_glyph =
                        greater(features.target_holds_glyph, judge.held_by(enemy.id) / USUAL_WORTH);
                }
                if steps <= i32::from(me.moves) {
                    let harm = 3.0 * enemy.loss(snapshot.blow(&me, enemy, 0, me.can_shoot(enemy))) * me.attacks;
                    features.next_attack = greater(features.next_attack, harm);
                    features.next_attack_down = greater(features.next_attack_down, f32::from(rise > 0) * harm);
                }
                if their_steps <= i32::from(enemy.moves) {
                    let harm = me.loss(snapshot.blow(enemy, &me, -rise, enemy.can_shoot(&me) & !is_adjacent))
                        * enemy.attacks;
                    // An enemy that is engaged with another must take a swipe to come.
                    let harm = if (prospect.hexes == 1) & !is_adjacent { harm / 2.0 } else { harm };
                    danger.add(harm);
                    standing += if their_steps == 0 { harm } else { 0.0 };
                    new += greater(harm - prospect.threat, 0.0);
                }
            }
            let (danger, is_marked) = (danger.sum(), f32::from(squad.markers > 0));
            if danger > 0.0 {
                features.next_danger += 2.0 * squad.goes_next * danger;
                features.round_danger += squad.turns * danger;
                features.any_danger = greater(features.any_danger, danger);
                features.danger = greater(features.danger, is_marked * danger);
                features.standing_danger = greater(features.standing_danger, standing);
                features.new_danger += new * (0.5 + is_marked);
                let shoots = snapshot.fighters[squad.fighters.start].shoots();
                *(if shoots { &mut features.shooting_danger } else { &mut features.melee_danger }) +=
                    is_marked * danger;
            }
        }
        let (hexes, rise) = nearest;
        features.peril = lesser(features.any_danger / me.worth(), 2.0);
        features.margin = margin.clamp(-6, 6) as f32 / 4.0;
        features.above_enemy = rise.signum() as f32;
        features.closing = (self.steps_now - least_steps).clamp(-12, 12) as f32 / 3.0;
        features.attacks_next = f32::from(least_steps <= i32::from(me.moves));
        features.nearness = 2.0 * nearness(least_steps, me.moves);
        features.enemy_distance = (hexes as f32).sqrt() - 2.0;
        features.out_in_front = (self.front_line - hexes).clamp(-4, 8) as f32 / 3.0;
    }

    #[inline]
    fn add_friends(&self, space: Space, features: &mut SpaceFeatures) {
        let (snapshot, me) = (self.scene.snapshot, &self.figure);
        let (hexes, card) =
            (snapshot.judge.field.board().range.row(space), snapshot.judge.field.figure(me.id).card);
        let (mut beside, mut near, mut total, mut count, mut from_squad) = (0u8, 0u8, 0u32, 0u32, u8::MAX);
        for squad in snapshot.squads.iter().filter(|squad| squad.seat == me.seat) {
            for friend in snapshot.fighters[squad.fighters.clone()].iter().filter(|friend| friend.id != me.id)
            {
                let hexes = hexes[friend.space.index()];
                (beside, near) = (beside + u8::from(hexes == 1), near + u8::from(hexes <= 4));
                (total, count) = (total + u32::from(hexes), count + 1);
                from_squad = if squad.card == card { from_squad.min(hexes) } else { from_squad };
            }
        }
        features.friends_beside = f32::from(beside) / 2.0;
        features.friends_near = f32::from(near).sqrt() - 1.0;
        features.from_squad = if from_squad == u8::MAX { 0.0 } else { f32::from(from_squad).sqrt() - 1.0 };
        features.from_army = total as f32 / count.max(1) as f32 / 3.0 - 1.5;
    }

    #[inline]
    fn add_goals(&self, on: Stance, features: &mut SpaceFeatures) {
        let (snapshot, me, at) = (self.scene.snapshot, &self.figure, on.0.index());
        let (judge, position, setup) =
            (snapshot.judge, snapshot.judge.field.position, &snapshot.judge.field.game.setup);
        for (index, lying) in position.glyphs.iter().enumerate().filter(|(_, lying)| !lying.removed) {
            let steps = if on.covers(lying.space) { 0 } else { judge.way_to_glyph(me.id, index)[at] };
            let near = 3.0 * nearness(steps.into(), me.moves);
            let holder = Some(position.occupant(lying.space))
                .filter(|&holder| holder != FigureId::NOBODY && holder != me.id);
            let is_friends = holder.is_some_and(|holder| position[holder].owner == me.seat);
            let shelters = lying.glyph == Some(Glyph::Brandar) && setup.brandar.shelters;
            let storm = if shelters { skulls_to_come(snapshot).min(1.0) } else { 0.0 };
            match (shelters, is_friends) {
                (true, true) => features.guards_shelter = near * storm,
                (true, false) => features.near_shelter = near * storm,
                (false, true) => {}
                (false, false) if holder.is_some() => {
                    features.near_enemy_glyph = greater(features.near_enemy_glyph, near)
                }
                (false, false) => features.near_free_glyph = greater(features.near_free_glyph, near),
            }
            if on.covers(lying.space) {
                features.glyph_value += judge.glyph_value(me.id, index).unwrap_or(0.0) / 12.0;
                match lying.glyph {
                    _ if shelters => features.shelter = 2.0 * storm,
                    Some(Glyph::Astrid | Glyph::Gerda) => features.dice_glyph = 1.0,
                    _ => features.other_glyph = 1.0,
                }
            }
        }
        let field = judge.field;
        if matches!(setup.ending, Ending::IceAndSnow { .. }) {
            let (late, steps) = (lateness(snapshot), judge.lore.to_ice(field.unit(me.id).gait)[at]);
            features.on_ice = 3.0 * late * f32::from(on.spaces().any(|space| field.board().is_frozen(space)));
            features.near_ice = 3.0 * late * nearness(steps.into(), me.moves);
        }
        if position.round == 0 {
            features.from_front = f32::from(judge.lore.to_front[me.seat.index()][at].min(30)) / 4.0 - 2.0;
        }
    }
}
