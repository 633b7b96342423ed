//! Who takes the storm's skulls.

use super::Scene;
use super::lookahead::{Lookahead, certain};
use super::snapshot::{Snapshot, USUAL_WORTH, lesser};
use crate::games::heroscape::rules::{Action, FigureId};
use crate::learn::features;

/// The most skulls of one storm that are planned for together.
const MOST_SKULLS: usize = 20;

features! {
    /// One skull of a storm, on one figure.
    pub struct SkullFeatures {
        /// Lower by the least worth that all the skulls can cost if this figure takes the first, beyond the least of all.
        guess,
        value_gain,
        /// The heuristic's cost of this skull alone.
        cost,
        destroys,
        life,
        worth,
        threat,
        danger,
        holds_glyph,
        enemy_distance,
        shoots,
        on_ice,
    }
}

impl Scene<'_> {
    pub fn skull_features(&self, lookahead: &Lookahead, figure: FigureId) -> SkullFeatures {
        let (snapshot, place) = (self.snapshot, self.snapshot.place(figure));
        let (fighter, prospect) = (&snapshot.fighters[place], &self.prospects.fighters[place]);
        SkullFeatures {
            value_gain: self.gain_feature(
                lookahead.change(snapshot, figure, certain(1, fighter.life))[self.seat.index()],
            ) / 2.0,
            cost: snapshot.judge.skull_cost(figure) / USUAL_WORTH,
            destroys: f32::from(fighter.life == 1),
            life: f32::from(fighter.life) / 3.0,
            worth: fighter.worth().sqrt(),
            threat: 2.0 * prospect.threat,
            danger: prospect.danger.sqrt(),
            holds_glyph: snapshot.judge.held_by(figure) / USUAL_WORTH,
            enemy_distance: (prospect.hexes as f32).sqrt() - 2.0,
            shoots: f32::from(fighter.shoots()),
            on_ice: snapshot.judge.ice / 8.0
                * f32::from(snapshot.judge.field.board().is_frozen(fighter.space)),
            ..SkullFeatures::default()
        }
    }
}

/// Makes the guess at each taker of the next skull, counting those to come. Of equal plans, the heuristic's is first.
pub fn plan_skulls(snapshot: &Snapshot<'_>, skulls: u8, legal: &[Action], guesses: &mut [f32]) {
    let least = planned_loss(snapshot, FigureId::NOBODY, skulls);
    for (action, guess) in legal.iter().zip(guesses) {
        if let &Action::Wound { figure } = action {
            *guess = *guess / 16.0 - 4.0 * (planned_loss(snapshot, figure, skulls) - least).max(0.0).sqrt();
        }
    }
}

/// The least that `skulls` can cost the seat if `first` takes at least one of them.
fn planned_loss(snapshot: &Snapshot<'_>, first: FigureId, skulls: u8) -> f32 {
    let skulls = usize::from(skulls).min(MOST_SKULLS);
    // By the number of skulls given to the figures so far, the least that they cost.
    let mut least = [f32::MAX / 2.0; MOST_SKULLS + 1];
    least[0] = 0.0;
    for fighter in snapshot.fighters.iter().filter(|fighter| fighter.seat == snapshot.judge.seat) {
        let whole_life = snapshot.judge.field.unit(fighter.id).life;
        // A figure hits as hard wounded as whole, so its worth goes with the root of its life.
        let worth = |life: u8| {
            let whole = fighter.death + fighter.wound * f32::from(whole_life);
            let glyph = snapshot.judge.held_by(fighter.id) / USUAL_WORTH;
            (whole + glyph) * (f32::from(life) / f32::from(whole_life)).sqrt()
        };
        let mut losses = [0.0; MOST_SKULLS + 1];
        for (own, loss) in (0..=fighter.life).zip(&mut losses[..=skulls]) {
            *loss = worth(fighter.life) - worth(fighter.life - own);
        }
        for given in (0..=skulls).rev() {
            let own = usize::from(fighter.id == first)..=given.min(fighter.life.into());
            least[given] = own.map(|own| least[given - own] + losses[own]).fold(f32::MAX / 2.0, lesser);
        }
    }
    // An army with less life than there are skulls is lost whatever it does.
    lesser(least[skulls], 100.0)
}
