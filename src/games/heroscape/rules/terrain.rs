//! Roads, cover and lava.

use super::reach::LONGEST_MOVE;
use super::walk::EXTREME_RISK;
use super::{Action, Cause, Event, Field, FigureId, Heroscape, Play, Way, dice};
use crate::engine::{Game, Observer};
use crate::games::heroscape::board::{Build, Space, Stance};
use crate::games::heroscape::content::Size;

const ROAD_MOVE: u8 = 3;
/// The least roll that survives molten lava.
const LAVA_SURVIVAL: u8 = 20;

impl Field<'_> {
    #[inline]
    pub fn build(self, figure: FigureId) -> Build {
        self.game.atlas.gaits[self.unit(figure).gait].build
    }

    /// Its move if all of it is on road, for a figure that starts on road.
    #[inline]
    pub fn road_allowance(self, figure: FigureId, allowance: u8) -> Option<u8> {
        let (board, Stance(one, other)) = (self.board(), self.figure(figure).stance);
        let is_own_move = self.position.turn.free.is_none_or(|free| free.spaces.is_none());
        (board.is_road(one) && board.is_road(other) && is_own_move && allowance > 0)
            .then_some((allowance + ROAD_MOVE).min(LONGEST_MOVE))
    }

    /// The most hexes that it can walk or fly.
    #[inline]
    pub fn longest_move(self, figure: FigureId) -> u8 {
        let allowance = self.charging_allowance(figure);
        self.road_allowance(figure, allowance).unwrap_or(allowance)
    }

    /// Every stance on road that a flight of `allowance` can end in.
    pub(super) fn road_flights(self, figure: FigureId, allowance: u8, found: impl FnMut(Stance)) {
        let (board, start) = (self.board(), self.figure(figure).stance);
        let hexes = |space| start.spaces().map(|from| self.game.atlas.flight().get(from, space)).min();
        let stances =
            board.around(start, allowance).flat_map(|space| self.stances_from(figure, Space::new(space)));
        stances
            .filter(|on| on.spaces().all(|end| board.is_road(end) && hexes(end) <= Some(allowance)))
            .for_each(found);
    }

    /// The defense dice that jungle and shadow give a figure in a stance, against an attacker that is not adjacent.
    #[inline]
    pub fn cover_dice(self, figure: FigureId, stance: Stance, is_normal_attack: bool) -> u8 {
        let (board, rules) = (self.board(), &self.game.setup.rules.terrain);
        if board.covered().is_empty() || self.unit(figure).size == Size::Huge {
            return 0;
        }
        let in_jungle =
            stance.spaces().any(|space| board.is_beside_jungle(space, self.figure(figure).height));
        let in_shadow = is_normal_attack && stance.spaces().all(|space| board.is_shadow(space));
        rules.jungle_dice * u8::from(in_jungle) + rules.shadow_dice * u8::from(in_shadow)
    }

    /// The defense dice that a figure's cover gives it against one attacker.
    #[inline]
    pub fn cover_against(self, figure: FigureId, attacker: FigureId, is_normal_attack: bool) -> u8 {
        let dice = self.cover_dice(figure, self.figure(figure).stance, is_normal_attack);
        if dice > 0 && self.are_adjacent(attacker, figure) { 0 } else { dice }
    }

    /// The attack dice that a figure would roll against itself at the end of a round in a stance.
    #[inline]
    pub fn lava_field_dice(self, figure: FigureId, stance: Stance) -> u8 {
        let ends = stance.spaces().filter(|&space| self.board().is_lava_field(space)).count() as u8;
        let most = if self.game.setup.rules.terrain.lava_field_each_end { 2 } else { 1 };
        if self.build(figure).lava_proof { 0 } else { ends.min(most) }
    }

    /// Whether a figure that comes to a stance, from another or from off the battlefield, rolls for molten lava.
    #[inline]
    pub fn enters_lava(self, figure: FigureId, from: Option<Stance>, to: Stance) -> bool {
        let is_new = |space| from.is_none_or(|from| !from.covers(space));
        !self.board().burning().is_empty()
            && to.spaces().any(|space| self.build(figure).melts(self.board(), space) && is_new(space))
    }

    /// Adds the risk of molten lava to the moves that land in it. A walk has counted it already.
    #[inline]
    pub(super) fn mark_lava_landings(self, figure: FigureId, moves: &mut [Action]) {
        if self.board().burning().is_empty() {
            return;
        }
        for action in moves {
            if let Action::Move { to, way, risk } = action
                && *way != Way::Walk
                && self.enters_lava(figure, Some(self.figure(figure).stance), *to)
            {
                *risk = risk.saturating_add(EXTREME_RISK);
            }
        }
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    #[cold]
    pub(super) fn suffer_molten_lava(&mut self, figure: FigureId) {
        if self.state.position.standing.contains(figure) {
            let roll = self.d20_of(self.state.position[figure].owner);
            let wounds = if roll >= LAVA_SURVIVAL { 0 } else { self.state.position[figure].life };
            self.wound(figure, wounds, Event::Burned { figure, wounds, roll }, Cause::Lava, None);
        }
    }

    /// At the end of a round, in the order of initiative. The last army to have a figure left wins at once.
    #[inline]
    pub(super) fn suffer_lava_fields(&mut self) {
        if self.game.atlas.board.burning().is_empty() {
            return;
        }
        let seats = self.game.seats();
        let order = std::iter::successors(Some(self.state.position.first), |seat| Some(seat.next(seats)));
        for seat in order.take(seats) {
            for figure in self.state.position.army(seat) {
                let dice = self.field().lava_field_dice(figure, self.state.position[figure].stance);
                if dice > 0 && !self.state.position.enemies(seat).is_empty() {
                    let wounds = dice::skulls(&mut self.state.dice, dice).hits;
                    self.wound(figure, wounds, Event::Burned { figure, wounds, roll: 0 }, Cause::Lava, None);
                }
            }
        }
    }

    fn d20_of(&mut self, _: crate::engine::Seat) -> u8 {
        dice::d20(&mut self.state.dice)
    }
}
