//! What the scenario asks for: glyphs, shelter from storms, and the score as the last round nears.

use super::position::{ARMY_LIFE, Prospects};
use super::seat_features::SeatFeatures;
use super::snapshot::{Snapshot, USUAL_WORTH, greater, nearness};
use crate::engine::{Game, MAX_SEATS, Seat};
use crate::games::heroscape::content::{Ending, Glyph};
use crate::games::heroscape::rules::{FigureId, Step, TURNS};

/// The rounds before the end in which the scenario's way of scoring starts to count.
const ENDGAME: f32 = 4.0;

impl Prospects {
    /// Glyphs, storms, and the ice and snow.
    pub(super) fn add_goals(&mut self, snapshot: &Snapshot<'_>) {
        let (judge, field) = (snapshot.judge, snapshot.judge.field);
        let (setup, position) = (&field.game.setup, field.position);
        let (skulls, mut multipliers) = (skulls_to_come(snapshot), [0.0; MAX_SEATS]);
        for (index, lying) in position.glyphs.iter().enumerate().filter(|(_, lying)| !lying.removed) {
            let is_brandar = lying.glyph == Some(Glyph::Brandar);
            let mut nearest = [0.0; MAX_SEATS];
            for squad in &snapshot.squads {
                let fighters = &snapshot.fighters[squad.fighters.clone()];
                let way = judge.way_to_glyph(fighters[0].id, index);
                let living = fighters.iter().filter(|fighter| fighter.life > 0);
                if let Some(steps) = living.map(|fighter| way[fighter.space.index()]).min() {
                    let near = &mut nearest[squad.seat.index()];
                    *near = greater(*near, nearness(steps.into(), fighters[0].moves));
                }
            }
            let holder = Some(position.occupant(lying.space)).filter(|&holder| holder != FigureId::NOBODY);
            let holder = holder
                .map(|holder| snapshot.place(holder))
                .map(|at| (&snapshot.fighters[at], &self.fighters[at]));
            let holder = holder.filter(|(fighter, _)| fighter.life > 0);
            for (army, near) in self.seats.iter_mut().zip(nearest) {
                if is_brandar && setup.brandar.shelters {
                    army.near_shelter = near * skulls.min(1.0) * if holder.is_some() { 1.0 } else { 3.0 };
                } else if holder.is_none() {
                    army.near_glyphs += near;
                }
            }
            let Some((holder, prospect)) = holder else { continue };
            let army = &mut self.seats[holder.seat.index()];
            match lying.glyph {
                Some(Glyph::Brandar) if setup.brandar.shelters => {
                    let toughness = f32::from(holder.life) * (1.0 + f32::from(holder.defense)) / 16.0;
                    army.shelter = skulls;
                    army.near_shelter = 0.0;
                    army.shelter_danger = skulls.min(1.0) * (prospect.danger / holder.worth()).sqrt();
                    army.holder_toughness = skulls.min(1.0) * toughness.sqrt();
                }
                Some(Glyph::Astrid | Glyph::Gerda) => army.dice_glyphs += 1.0,
                _ => army.other_glyphs += 1.0,
            }
            multipliers[holder.seat.index()] +=
                f32::from(is_brandar) * (f32::from(setup.brandar.multiplier) - 1.0);
        }
        for (army, multiplier) in self.seats.iter_mut().zip(multipliers).filter(|(army, _)| army.life > 0.0) {
            let share = (skulls / army.life).sqrt();
            (army.storm_ahead, army.shelter) = if army.shelter > 0.0 { (0.0, share) } else { (share, 0.0) };
            army.multiplied_glyphs = multiplier * army.dice_glyphs / 2.0;
        }
    }

    pub(super) fn add_present_storm(&mut self, snapshot: &Snapshot<'_>) {
        let (field, position) = (snapshot.judge.field, snapshot.judge.field.position);
        let Step::Wound { skulls } = position.step else { return };
        let (seats, is_last) = (field.game.seats(), position.last_storm.is_some());
        let dice = match field.game.setup.ending {
            Ending::LastStorm { dice } if is_last => dice,
            _ => field.game.setup.storm.dice,
        };
        let share =
            |skulls: f32, army: &SeatFeatures| (2.0 * skulls / (army.life * ARMY_LIFE).max(1.0)).min(3.0);
        let army = &mut self.seats[position.seat.index()];
        army.skulls_to_give = share(skulls.into(), army);
        let mut seat = position.seat.next(seats);
        while seat != position.first {
            let army = &mut self.seats[seat.index()];
            army.skulls_to_roll =
                f32::from(is_last || !field.is_sheltered(seat)) * share(f32::from(dice) / 2.0, army);
            seat = seat.next(seats);
        }
        for army in self.seats[..seats].iter_mut().filter(|_| is_last) {
            let left = army.life * (1.0 - (army.skulls_to_give + army.skulls_to_roll) / 2.0);
            army.last_storm_life = 4.0 * left.max(0.0).sqrt();
        }
    }
}

/// The rounds that have yet to end, with a part for the present one.
pub fn rounds_left(snapshot: &Snapshot<'_>) -> f32 {
    let (setup, position) = (&snapshot.judge.field.game.setup, snapshot.judge.field.position);
    f32::from(setup.rounds) + 1.0 - f32::from(position.round) - f32::from(position.marker) / f32::from(TURNS)
}

/// How much the scenario's way of scoring counts by now, from 0 to 1. A last storm counts life, which is slow to lose,
/// and so counts from the start.
pub fn lateness(snapshot: &Snapshot<'_>) -> f32 {
    match snapshot.judge.field.game.setup.ending {
        Ending::LastStorm { .. } => ENDGAME / (ENDGAME + rounds_left(snapshot)),
        _ => greater(1.0 - rounds_left(snapshot) / ENDGAME, 0.0),
    }
}

/// The skulls that storms are expected to bring in the next few rounds, as a share of a usual army's life.
pub fn skulls_to_come(snapshot: &Snapshot<'_>) -> f32 {
    let storm = snapshot.judge.field.game.setup.storm;
    let a_round = f32::from(storm.roll) / 20.0 * f32::from(storm.dice) / 2.0;
    a_round * rounds_left(snapshot).min(8.0) / ARMY_LIFE
}

/// What the scenario would count for a seat if the game ended now.
pub fn score_at_the_end(snapshot: &Snapshot<'_>, seat: Seat) -> f32 {
    let field = snapshot.judge.field;
    let army = snapshot.fighters.iter().filter(|fighter| fighter.seat == seat && fighter.life > 0);
    match field.game.setup.ending {
        Ending::LastStorm { .. } => army.map(|fighter| f32::from(fighter.life)).sum(),
        Ending::IceAndSnow { ties } => {
            let on_ice = army.filter(|fighter| field.board().is_frozen(fighter.space)).count();
            2.0 * on_ice as f32 + f32::from(ties == Some(seat))
        }
        // Here alone printed points count, since they are what the scenario scores.
        Ending::Points => field.points(seat) as f32 / USUAL_WORTH,
    }
}
