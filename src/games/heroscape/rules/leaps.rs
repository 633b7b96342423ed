//! Moves that are not walks: Flying, Glacier Traverse and Grapple Gun.

use super::reach::Moves;
use super::{Field, FigureId, PowerId, Scene, Way};
use crate::games::heroscape::board::{Space, Stance, at_most};
use crate::games::heroscape::content::effects::Stat;

impl Field<'_> {
    /// Offers every stance that a flyer can land in.
    pub(super) fn flights(self, figure: FigureId, allowance: u8, risk: u8, moves: &mut Moves<'_>) {
        let (board, atlas, start) = (self.board(), &self.game.atlas, self.figure(figure).stance);
        let gait = &atlas.gaits[self.unit(figure).gait];
        let (from_one, from_other) = (atlas.flight().row(start.0), atlas.flight().row(start.1));
        for word in board.words_around(start, allowance) {
            let near = at_most(from_one, word, allowance);
            if !gait.build.wide {
                let too_dear = gait.ground(word).slow & !at_most(from_one, word, allowance.saturating_sub(1));
                moves.offer_all(word, near & !too_dear & self.free_stops(figure, word), Way::Fly, risk);
                continue;
            }
            let hexes = |space: Space| from_one[space.index()].min(from_other[space.index()]);
            let near = Space::each_in(word, near | at_most(from_other, word, allowance));
            for space in near.filter(|&space| self.may_stop(figure, space)) {
                let landing = gait.build.landing(board, space);
                for (side, twin) in board.twins(space).into_iter().enumerate() {
                    let Some(twin) = twin else { continue };
                    // The lead lands one hex past the tail, and a landing on two slow spaces still counts as 2.
                    let cost = hexes(space).min(hexes(twin)) + landing.max(gait.build.landing(board, twin));
                    if cost <= allowance && self.may_stop(figure, twin) {
                        moves.offer_on_side(Stance(space, twin), side, Way::Fly, risk);
                    }
                }
            }
        }
    }

    /// Every stance that a written leap takes the figure to, with the swipes that it draws.
    #[inline]
    pub(super) fn written_leaps(self, figure: FigureId, mut found: impl FnMut(Stance, u8)) {
        let (board, me) = (self.board(), self.figure(figure));
        for (index, leap) in &self.unit(figure).script.leaps {
            let query =
                self.query(Scene { power: PowerId { form: me.form, index: *index }, ..Scene::of(figure) });
            if !query.all_hold(&leap.conditions) {
                continue;
            }
            let (more, level) = (self.gain(Stat::LeapLevels, figure), i32::from(me.level));
            let levels = level - i32::from(leap.down) - more..=level + i32::from(leap.up) + more;
            let risk = if leap.swiped { self.swipers(figure, None).len() as u8 } else { 0 };
            let near = board.around(me.stance, leap.spaces).map(Space::new);
            let stances = near.flat_map(|space| self.stances_from(figure, space)).filter(|&on| {
                on.spaces().all(|space| board.between(Stance::on(space), me.stance) <= leap.spaces)
                    && levels.contains(&board.level(on.0).into())
                    && leap.ground.is_none_or(|ground| query.is_ground(ground, on))
            });
            stances.for_each(|on| found(on, risk));
        }
    }

    #[inline]
    pub fn can_traverse(self, figure: FigureId) -> bool {
        self.unit(figure).powers.glacier_traverse && self.is_beside_glacier(figure)
    }

    /// Every stance that a power takes the figure to in place of its move, with the swipes that it draws.
    pub(super) fn leaps(self, figure: FigureId, mut found: impl FnMut(Stance, Way, u8)) {
        if !self.can_traverse(figure) && self.unit(figure).powers.grapple_gun.is_none() {
            return;
        }
        let (board, me, unit) = (self.board(), self.figure(figure), self.unit(figure));
        let engaged = !self.swipers(figure, None).is_empty();
        let mut leap = |space: Space, way: Way| {
            let provokes = engaged && (way == Way::Grapple || self.game.setup.rules.traverse_provokes);
            let mut land =
                |to| found(to, way, if provokes { self.swipers(figure, Some(to)).len() as u8 } else { 0 });
            if unit.is_wide() {
                self.stances_over(figure, space).for_each(land);
            } else if self.may_stop(figure, space) {
                land(Stance::on(space));
            }
        };
        for from in me.stance.spaces() {
            if unit.powers.glacier_traverse {
                board.same_shores(from, me.height).for_each(|space| leap(space, Way::Traverse));
            }
            if let Some(gun) = unit.powers.grapple_gun {
                let rises = me.level + 1..=me.level.saturating_add(gun.levels);
                let ledges = board.links(from).iter().filter(|link| link.opening >= me.height);
                ledges
                    .filter(|link| rises.contains(&board.level(link.to)))
                    .for_each(|link| leap(link.to, Way::Grapple));
            }
        }
    }
}
