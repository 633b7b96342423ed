//! What a figure could do to its enemies, and they to it, from eight stances at once. It is the expert's commonest work.

use arrayvec::ArrayVec;

use super::Scene;
use super::lanes::{LANES, Lanes, Mask, by_lane};
use super::snapshot::{FAR_STEPS, Fighter, USUAL_WORTH};
use crate::games::heroscape::board::{SpaceSet, Stance};
use crate::games::heroscape::content::MAX_FIGURES;
use crate::games::heroscape::rules::FigureSet;

/// No more attacks of one card than this are added up.
const MOST_ACTIVATED: usize = 4;

/// A number for a figure that stands below the other, level with it and above it.
#[derive(Clone, Copy, Default)]
struct ByHeight([f32; 3]);

impl ByHeight {
    #[inline(always)]
    fn at(self, is_below: Mask, is_above: Mask) -> Lanes {
        is_below.pick(Lanes::all(self.0[0]), is_above.pick(Lanes::all(self.0[2]), Lanes::all(self.0[1])))
    }
}

/// The exact expectations of the attacks between the figure and one enemy: when adjacent, and from afar.
#[derive(Clone, Copy, Default)]
struct Duel {
    harm: [ByHeight; 2],
    kills: [ByHeight; 2],
    danger: [ByHeight; 2],
    holds_glyph: f32,
}

/// The same fields as the features of a space, before they are scaled.
#[derive(Clone, Copy, Default)]
pub struct Exposure {
    pub attack: Lanes,
    pub kill: Lanes,
    pub second_attack: Lanes,
    pub attack_rise: Lanes,
    pub target_threat: Lanes,
    pub target_turns: Lanes,
    pub target_holds_glyph: Lanes,
    pub next_attack: Lanes,
    pub next_attack_down: Lanes,
    pub danger: Lanes,
    pub any_danger: Lanes,
    pub standing_danger: Lanes,
    pub next_danger: Lanes,
    pub round_danger: Lanes,
    pub melee_danger: Lanes,
    pub shooting_danger: Lanes,
    pub new_danger: Lanes,
    pub new_next_danger: Lanes,
    pub new_round_danger: Lanes,
    pub danger_from_above: Lanes,
    pub target_shoots: Lanes,
    pub target_danger: Lanes,
    pub pinned_threat: Lanes,
    pub engaged: Lanes,
    pub pins: Lanes,
    pub engaged_below: Lanes,
    /// The move that it needs to attack anyone, and the least by which an enemy falls short of attacking it.
    pub steps: Lanes,
    pub margin: Lanes,
    /// The hexes to the nearest enemy, and its level above that one.
    pub hexes: Lanes,
    pub rise: Lanes,
    pub friends_beside: Lanes,
    pub friends_near: Lanes,
    /// The hexes to the nearest of its own card, and to all its friends together.
    pub from_squad: Lanes,
    pub from_friends: Lanes,
}

/// One figure among all the others.
pub struct Duels<'a> {
    scene: &'a Scene<'a>,
    figure: Fighter<'a>,
    /// By fighter. One that no stance can bring within reach has none.
    duels: ArrayVec<Option<Duel>, MAX_FIGURES>,
    /// The spaces beside those enemies. No other stance can be engaged.
    near_enemies: SpaceSet,
}

/// The stances of one batch.
struct Stances<'a> {
    spaces: [usize; LANES],
    level: Lanes,
    /// As in a space's `Relief`.
    vantage: Lanes,
    sight: [&'a [u8]; LANES],
    engaged: [FigureSet; LANES],
    engaged_anywhere: FigureSet,
    is_free: Mask,
    needs_adjacency: Mask,
}

impl<'a> Duels<'a> {
    #[inline]
    pub fn new(scene: &'a Scene<'a>, figure: Fighter<'a>) -> Self {
        Self { scene, figure, duels: ArrayVec::new(), near_enemies: SpaceSet::NONE }
    }

    /// Works out the attacks with each enemy that matters if the figure goes at most `hexes` from where it is.
    pub fn fill(&mut self, hexes: u8) {
        let (snapshot, me) = (self.scene.snapshot, &self.figure);
        for enemy in &snapshot.fighters {
            let reach = me.moves.saturating_add(me.range).max(enemy.moves.saturating_add(enemy.range));
            if enemy.seat == me.seat
                || me.hexes[enemy.space.index()] > reach.saturating_add(hexes).saturating_add(1)
            {
                self.duels.push(None);
                continue;
            }
            let field = snapshot.judge.field;
            for space in field.figure(enemy.id).stance.spaces() {
                field.board().links(space).iter().for_each(|link| self.near_enemies.insert_if(link.to, true));
            }
            let mut duel =
                Duel { holds_glyph: snapshot.judge.held_by(enemy.id) / USUAL_WORTH, ..Duel::default() };
            for (way, rise) in (0..2).flat_map(|way| (0..3).map(move |rise| (way, rise))) {
                let given = snapshot.blow(me, enemy, rise as i32 - 1, way == 1 && me.can_shoot(enemy));
                let taken = snapshot.blow(enemy, me, 1 - rise as i32, way == 1 && enemy.shoots());
                duel.harm[way].0[rise] = enemy.loss(given) * me.attacks;
                duel.kills[way].0[rise] = given.kills;
                duel.danger[way].0[rise] = me.loss(taken) * enemy.attacks;
            }
            self.duels.push(Some(duel));
        }
    }

    pub fn exposure(&self, stances: &[Stance; LANES]) -> Exposure {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been seen to have AVX2.
            return unsafe { self.exposure_with_avx2(stances) };
        }
        self.exposure_plainly(stances)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn exposure_with_avx2(&self, stances: &[Stance; LANES]) -> Exposure {
        self.exposure_plainly(stances)
    }

    #[inline(always)]
    fn exposure_plainly(&self, stances: &[Stance; LANES]) -> Exposure {
        let (snapshot, me, far) = (self.scene.snapshot, &self.figure, Lanes::all(FAR_STEPS as f32));
        let (field, stances) = (snapshot.judge.field, self.describe(stances));
        let mut found =
            Exposure { steps: far, margin: far, hexes: far, from_squad: far, ..Exposure::default() };
        for (index, squad) in snapshot.squads.iter().enumerate() {
            if squad.seat != me.seat {
                self.add_enemies(index, &stances, &mut found);
                continue;
            }
            for friend in snapshot.fighters[squad.fighters.clone()].iter().filter(|friend| friend.id != me.id)
            {
                let hexes = Lanes::gather(friend.hexes, &stances.spaces);
                found.friends_beside += hexes.below(Lanes::all(1.5)).keep(Lanes::all(1.0));
                found.friends_near += hexes.below(Lanes::all(4.5)).keep(Lanes::all(1.0));
                found.from_friends += hexes;
                if squad.card == field.figure(me.id).card {
                    found.from_squad = found.from_squad.min(hexes);
                }
            }
        }
        found
    }

    #[inline(always)]
    fn describe(&self, stances: &[Stance; LANES]) -> Stances<'a> {
        let (me, field) = (&self.figure, self.scene.snapshot.judge.field);
        let (board, unit, enemies) = (field.board(), field.unit(me.id), field.position.enemies(me.seat));
        let (snapshot, camouflages) = (self.scene.snapshot, unit.powers.glacier_camouflage);
        let mut described = Stances {
            spaces: [0; LANES],
            level: Lanes::default(),
            vantage: Lanes::default(),
            sight: [&[]; LANES],
            engaged: [FigureSet::NONE; LANES],
            engaged_anywhere: FigureSet::NONE,
            is_free: Mask::default(),
            needs_adjacency: Mask::of(|lane| match camouflages {
                true => board.is_beside_glacier(stances[lane].0, unit.height),
                false => unit.powers.thorian_speed | me.needs_adjacency,
            }),
        };
        for (lane, &stance) in stances.iter().enumerate() {
            described.spaces[lane] = stance.0.index();
            described.level.0[lane] = board.level(stance.0).into();
            described.vantage.0[lane] = snapshot.relief[stance.0.index()].vantage.into();
            described.sight[lane] = field.game.atlas.sight.onto(unit.eye, stance.0);
            if self.near_enemies.contains(stance.0) | self.near_enemies.contains(stance.1) {
                described.engaged[lane] = field.neighbours_in(me.id, stance) & enemies;
                described.engaged_anywhere |= described.engaged[lane];
            }
        }
        described.is_free = Mask::of(|lane| described.engaged[lane].is_empty());
        described
    }

    /// Adds the figures of the squad with this index.
    #[inline(always)]
    fn add_enemies(&self, index: usize, stances: &Stances<'_>, found: &mut Exposure) {
        let (Scene { snapshot, prospects, .. }, me, all) =
            (self.scene, &self.figure, |number: f32| Lanes::all(number));
        let (squad, zero) = (&snapshot.squads[index], Lanes::default());
        let approaches = snapshot.judge.approaches(snapshot.judge.field.unit(me.id))[1];
        // The greatest dangers, in order, since one marker activates only so many.
        let (mut greatest, activated) =
            ([zero; MOST_ACTIVATED], usize::from(squad.activated).min(MOST_ACTIVATED));
        let (mut standing, mut new) = (zero, zero);
        for place in squad.fighters.clone() {
            let (enemy, prospect) = (&snapshot.fighters[place], &prospects.fighters[place]);
            let (hexes, rise) =
                (Lanes::gather(enemy.hexes, &stances.spaces), stances.level - Lanes::all(enemy.level));
            let is_adjacent = match stances.engaged_anywhere.contains(enemy.id) {
                true => Mask::of(|lane| stances.engaged[lane].contains(enemy.id)),
                false => Mask::default(),
            };
            let steps = (!is_adjacent).keep(if me.can_shoot(enemy) {
                let lowest = Lanes(by_lane(|lane| stances.sight[lane][enemy.space.index()].into()));
                steps_to_shoot(me, hexes, Lanes::all(enemy.height).below(lowest))
            } else {
                Lanes::gather(approaches.row(enemy.space), &stances.spaces)
            });
            found.steps = found.steps.min(steps);
            found.rise = hexes.below(found.hexes).pick(rise, found.rise);
            found.hexes = found.hexes.min(hexes);
            let Some(duel) = &self.duels[place] else { continue };

            let mut their_steps = Lanes::gather(enemy.approach, &stances.spaces);
            if enemy.shoots() {
                let is_hidden = Lanes::all(me.height).below(Lanes::gather(enemy.sight, &stances.spaces));
                their_steps =
                    stances.needs_adjacency.pick(their_steps, steps_to_shoot(enemy, hexes, is_hidden));
            }
            let their_steps = (!is_adjacent).keep(their_steps);
            found.margin = found.margin.min(their_steps - Lanes::all(enemy.moves));
            let (is_below, is_above) = (rise.below(zero), zero.below(rise));
            let expected = |ways: &[ByHeight; 2], rise: Lanes| {
                let (is_below, is_above) = (rise.below(zero), zero.below(rise));
                is_adjacent.pick(ways[0].at(is_below, is_above), ways[1].at(is_below, is_above))
            };

            let next_level = if me.can_shoot(enemy) {
                steps.below(all(0.5)).pick(stances.vantage, stances.level)
            } else {
                Lanes::all(enemy.relief.perch)
            };
            let next_rise = is_adjacent.pick(stances.level, next_level) - Lanes::all(enemy.level);
            let next = (!Lanes::all(me.moves).below(steps)).keep(expected(&duel.harm, next_rise));
            found.next_attack = found.next_attack.max(next);
            found.next_attack_down = found.next_attack_down.max(is_above.keep(next));
            let can_attack = if me.can_shoot(enemy) {
                is_adjacent | stances.is_free & steps.below(all(0.5))
            } else {
                is_adjacent
            };
            if can_attack.any() {
                found.engaged += is_adjacent.keep(all(1.0));
                found.pins += is_adjacent.keep(Lanes::all(enemy.shoots()));
                found.engaged_below += (is_adjacent & is_below).keep(all(1.0));
                let harm = can_attack.keep(expected(&duel.harm, rise));
                let is_best = found.attack.below(harm);
                (found.second_attack, found.attack) =
                    (found.second_attack.max(harm.min(found.attack)), found.attack.max(harm));
                found.kill = is_best.pick(expected(&duel.kills, rise), found.kill);
                found.attack_rise = is_best.pick(rise, found.attack_rise);
                found.target_threat = is_best.pick(all(prospects.squads[index]), found.target_threat);
                found.target_shoots = is_best.pick(Lanes::all(enemy.shoots()), found.target_shoots);
                found.target_danger = is_best.pick(all(prospect.danger), found.target_danger);
                found.target_turns = is_best.pick(all(squad.turns), found.target_turns);
                found.target_holds_glyph =
                    found.target_holds_glyph.max(can_attack.keep(all(duel.holds_glyph)));
            }

            // An enemy that is engaged with another must take a swipe to come.
            let eagerness = is_adjacent.pick(all(1.0), all(if prospect.hexes == 1 { 0.5 } else { 1.0 }));
            let mut strike = Lanes::gather(enemy.strikes.at_range, &stances.spaces);
            if stances.needs_adjacency.any() {
                strike = stances
                    .needs_adjacency
                    .pick(Lanes::gather(enemy.strikes.by_hand, &stances.spaces), strike);
            }
            let rise = stances.level - is_adjacent.pick(Lanes::all(enemy.level), strike - all(1.0));
            let mut danger =
                (is_adjacent | zero.below(strike)).keep(expected(&duel.danger, rise) * eagerness);
            found.danger_from_above += rise.below(zero).keep(danger);
            standing += their_steps.below(all(0.5)).keep(danger);
            let is_its_target = snapshot.fighters[usize::from(prospect.target)].id == me.id;
            let on_others = if is_its_target { prospect.second_threat } else { prospect.threat };
            found.pinned_threat += is_adjacent.keep(all(on_others * (0.3 + squad.turns)));
            new += (danger - all(on_others)).max(zero);
            for kept in &mut greatest[..activated] {
                (*kept, danger) = (kept.max(danger), kept.min(danger));
            }
        }
        let (danger, is_marked) =
            (greatest.into_iter().fold(zero, |sum, danger| sum + danger), f32::from(squad.markers > 0));
        let marked = danger * all(is_marked);
        (found.any_danger, found.danger) = (found.any_danger.max(danger), found.danger.max(marked));
        found.next_danger += danger * all(squad.goes_next);
        found.round_danger += danger * all(squad.turns);
        found.standing_danger = found.standing_danger.max(standing);
        let new = new.min(danger);
        found.new_danger += new * all(0.5 + is_marked);
        found.new_next_danger += new * all(squad.goes_next);
        found.new_round_danger += new * all(squad.turns);
        *(if snapshot.fighters[squad.fighters.start].shoots() {
            &mut found.shooting_danger
        } else {
            &mut found.melee_danger
        }) += marked;
    }
}

/// As [`Fighter::steps_and_hexes`] for a shooter.
#[inline(always)]
fn steps_to_shoot(shooter: &Fighter<'_>, hexes: Lanes, is_hidden: Mask) -> Lanes {
    (hexes - Lanes::all(shooter.range)).max(Lanes::default()) + is_hidden.keep(Lanes::all(shooter.moves / 2))
}
