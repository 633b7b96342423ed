//! Where to move a figure, or to put one down.

use arrayvec::ArrayVec;

use super::Scene;
use super::exposure::Exposure;
use super::goals::{lateness, skulls_to_come};
use super::lanes::Lanes;
use super::relief::Relief;
use super::snapshot::{FAR_STEPS, Fighter, USUAL_WORTH, greater, lesser, nearness};
use crate::games::heroscape::board::Stance;
use crate::games::heroscape::bots::Survey;
use crate::games::heroscape::content::{Ending, Glyph, MAX_GLYPHS};
use crate::games::heroscape::rules::{FigureId, GlyphInPlay};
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
        /// The same of the enemies' next turns, and of all that they have left in this round.
        new_next_danger,
        new_round_danger,
        /// The harm of the attacks that could come from above, and whether any attack could come at all.
        danger_from_above,
        exposed,
        target_shoots,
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
        /// Whether no neighbour is as high, and the levels that one more move could gain.
        is_peak,
        next_climb,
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
        /// The dice that the terrain gives it against shooters, the harm of a lava field, and whether it is on a road.
        cover,
        lava,
        road,
        /// What its card gains by not moving.
        patience,
        /// The spaces that it would look down on, those that would look down on it, and the most of the first in a move.
        commands,
        commanded,
        next_command,
        /// The harm that the enemies whom it ties down would have done to others, in the turns that they have left.
        pinned_threat,
        /// What its friends threaten on its best target.
        target_danger,
    }
}

/// What is the same for each space that one figure might go to.
pub struct Mover<'a> {
    scene: &'a Scene<'a>,
    survey: &'a Survey,
    figure: Fighter<'a>,
    friends: f32,
    /// The hexes from the enemy of its most forward friend.
    front_line: f32,
    steps_now: f32,
    level_now: i32,
    glyphs: ArrayVec<GlyphGoal<'a>, MAX_GLYPHS>,
    /// How much shelter from the storm matters, and the scenario's way of scoring, each from 0 to 1.
    storm: f32,
    lateness: f32,
}

/// A glyph on the battlefield, as the mover sees it.
struct GlyphGoal<'a> {
    lying: GlyphInPlay,
    /// The move to it from each space.
    steps: &'a [u8],
    shelters: bool,
    /// Whether the other figure that holds it is a friend, if there is one.
    holder_is_friend: Option<bool>,
    value: f32,
}

impl<'a> Mover<'a> {
    pub fn new(scene: &'a Scene<'a>, survey: &'a Survey, figure: Fighter<'a>) -> Self {
        let (snapshot, id) = (scene.snapshot, figure.id);
        let stands = snapshot.judge.field.position.standing.contains(id);
        let all = snapshot.fighters.iter().zip(&scene.prospects.fighters);
        let friends = all.filter(|(other, _)| other.seat == figure.seat && other.id != id);
        let (judge, field) = (snapshot.judge, snapshot.judge.field);
        let lying = field.position.glyphs.iter().enumerate().filter(|(_, lying)| !lying.removed);
        let glyphs = lying.map(|(index, &lying)| {
            let holder =
                Some(field.position.occupant(lying.space)).filter(|&it| it != FigureId::NOBODY && it != id);
            GlyphGoal {
                lying,
                steps: judge.way_to_glyph(id, index),
                shelters: lying.glyph == Some(Glyph::Brandar) && field.game.setup.brandar.shelters,
                holder_is_friend: holder.map(|holder| field.figure(holder).owner == figure.seat),
                value: judge.glyph_value(id, index).unwrap_or(0.0) / 12.0,
            }
        });
        Self {
            glyphs: glyphs.collect(),
            storm: skulls_to_come(snapshot).min(1.0),
            lateness: lateness(snapshot),
            scene,
            survey,
            figure,
            friends: friends.clone().count().max(1) as f32,
            front_line: friends.map(|(_, prospect)| prospect.hexes).min().unwrap_or(0) as f32,
            steps_now: if stands { scene.prospects.fighters[snapshot.place(id)].steps as f32 } else { 10.0 },
            level_now: if stands { figure.level.into() } else { 2 },
        }
    }

    /// `on` is the stance of this `lane` of `exposure`.
    #[inline]
    pub fn features(&self, on: Stance, risk: u8, exposure: &Exposure, lane: usize) -> SpaceFeatures {
        let (field, me, at) = (self.scene.snapshot.judge.field, &self.figure, |lanes: &Lanes| lanes.0[lane]);
        let (board, Relief { lower, higher, perch, vantage, commands, commanded, next_command }) =
            (field.board(), self.scene.snapshot.relief[on.0.index()]);
        let (attack_with_powers, support) = self.survey.attack_and_support(on);
        let (steps, hexes, from_squad) = (at(&exposure.steps), at(&exposure.hexes), at(&exposure.from_squad));
        let within = |number: f32, least: f32, most: f32| lesser(greater(number, least), most);
        let mut features = SpaceFeatures {
            risk: f32::from(risk) * (me.wound + me.death / f32::from(me.life)),
            can_attack: f32::from(at(&exposure.attack) > 0.0),
            attack: 3.0 * at(&exposure.attack),
            kill: 2.0 * at(&exposure.kill),
            second_attack: 3.0 * at(&exposure.second_attack),
            attacks_down: f32::from(at(&exposure.attack_rise) > 0.0),
            attacks_up: f32::from(at(&exposure.attack_rise) < 0.0),
            target_threat: at(&exposure.target_threat),
            target_marked: at(&exposure.target_turns),
            target_holds_glyph: at(&exposure.target_holds_glyph),
            attack_with_powers: attack_with_powers * (3.0 / USUAL_WORTH),
            support: support / 2.0,
            danger: at(&exposure.danger),
            any_danger: at(&exposure.any_danger),
            standing_danger: at(&exposure.standing_danger),
            next_danger: 2.0 * at(&exposure.next_danger),
            round_danger: at(&exposure.round_danger),
            melee_danger: at(&exposure.melee_danger),
            shooting_danger: at(&exposure.shooting_danger),
            new_danger: at(&exposure.new_danger),
            new_next_danger: 3.0 * at(&exposure.new_next_danger),
            new_round_danger: 1.5 * at(&exposure.new_round_danger),
            danger_from_above: 0.5 * at(&exposure.danger_from_above),
            exposed: f32::from(at(&exposure.any_danger) > 0.0),
            target_shoots: at(&exposure.target_shoots),
            peril: lesser(at(&exposure.any_danger) / me.worth(), 2.0),
            next_attack: 3.0 * at(&exposure.next_attack),
            next_attack_down: 3.0 * at(&exposure.next_attack_down),
            engaged: 0.5 * at(&exposure.engaged),
            pins: 0.7 * at(&exposure.pins),
            engaged_below: 0.7 * at(&exposure.engaged_below),
            climb: (i32::from(board.level(on.0)) - self.level_now).clamp(-6, 6) as f32 / 2.0,
            above_enemy: within(at(&exposure.rise), -1.0, 1.0),
            summit: f32::from(lower) * 0.33,
            overlooked: f32::from(higher.min(3)) / 2.0,
            commands: f32::from(commands) / 40.0,
            commanded: f32::from(commanded) / 25.0,
            next_command: f32::from(next_command) / 40.0 - 1.0,
            pinned_threat: 2.0 * at(&exposure.pinned_threat),
            target_danger: at(&exposure.target_danger),
            is_peak: f32::from(perch < board.level(on.0)),
            next_climb: f32::from(vantage - board.level(on.0)) / 2.0,
            closing: within(self.steps_now - steps, -12.0, 12.0) * 0.33,
            attacks_next: f32::from(steps <= f32::from(me.moves)),
            nearness: 2.0 * f32::from(me.moves) / (steps + f32::from(me.moves)),
            enemy_distance: hexes.sqrt() - 2.0,
            out_in_front: within(self.front_line - hexes, -4.0, 8.0) * 0.33,
            margin: within(at(&exposure.margin), -6.0, 3.0) / 4.0,
            friends_beside: at(&exposure.friends_beside) / 2.0,
            friends_near: at(&exposure.friends_near).sqrt() - 1.0,
            from_squad: if from_squad < FAR_STEPS as f32 { from_squad.sqrt() - 1.0 } else { 0.0 },
            from_army: at(&exposure.from_friends) / (3.0 * self.friends) - 1.5,
            rough: f32::from(board.is_water(on.0) | board.is_slow(on.0)),
            cover: field.cover_dice(me.id, on, true).into(),
            lava: f32::from(field.lava_field_dice(me.id, on)) * (me.wound + me.death / f32::from(me.life)),
            road: f32::from(board.is_road(on.0)),
            ..SpaceFeatures::default()
        };
        self.add_goals(on, &mut features);
        features
    }

    #[inline]
    fn add_goals(&self, on: Stance, features: &mut SpaceFeatures) {
        let (snapshot, me, at) = (self.scene.snapshot, &self.figure, on.0.index());
        let (judge, position, setup) =
            (snapshot.judge, snapshot.judge.field.position, &snapshot.judge.field.game.setup);
        for glyph in &self.glyphs {
            let is_on = on.covers(glyph.lying.space);
            let near = 3.0 * nearness(if is_on { 0 } else { glyph.steps[at].into() }, me.moves);
            match (glyph.shelters, glyph.holder_is_friend) {
                (true, Some(true)) => features.guards_shelter = near * self.storm,
                (true, _) => features.near_shelter = near * self.storm,
                (false, Some(true)) => {}
                (false, Some(false)) => features.near_enemy_glyph = greater(features.near_enemy_glyph, near),
                (false, None) => features.near_free_glyph = greater(features.near_free_glyph, near),
            }
            if is_on {
                features.glyph_value += glyph.value;
                match glyph.lying.glyph {
                    _ if glyph.shelters => features.shelter = 2.0 * self.storm,
                    Some(Glyph::Astrid | Glyph::Gerda) => features.dice_glyph = 1.0,
                    _ => features.other_glyph = 1.0,
                }
            }
        }
        let field = judge.field;
        if matches!(setup.ending, Ending::IceAndSnow { .. }) && self.lateness > 0.0 {
            let (late, steps) = (self.lateness, judge.precomputed.to_ice(field.unit(me.id).gait)[at]);
            features.on_ice = 3.0 * late * f32::from(on.spaces().any(|space| field.board().is_frozen(space)));
            features.near_ice = 3.0 * late * nearness(steps.into(), me.moves);
        }
        if position.round == 0 {
            features.from_front =
                f32::from(judge.precomputed.to_front[me.seat.index()][at].min(30)) / 4.0 - 2.0;
        }
    }
}
