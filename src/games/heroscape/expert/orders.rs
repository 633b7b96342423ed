//! Which card gets an order marker, and which of its figures moves next.

use super::Scene;
use super::goals::{lateness, skulls_to_come};
use super::snapshot::{Largest, USUAL_WORTH, greater, helps, nearness};
use crate::games::heroscape::content::{Ending, Glyph};
use crate::games::heroscape::rules::{FigureId, FigureSet};
use crate::learn::features;

features! {
    /// Some figures of one card, as the takers of a turn.
    pub struct TurnFeatures {
        guess,
        /// The markers that the card has already, and whether the last one placed is among them.
        markers,
        follows_itself,
        worth,
        life,
        /// What they would do to a usual enemy, and the share of a full card that they are.
        firepower,
        strength,
        shoots,
        range,
        moves,
        flies,
        helps,
        is_hero,
        /// The harm that they could do: after a move, where they stand, and the former once for each marker already there.
        threat,
        standing_threat,
        repeated_threat,
        /// Their firepower by nearness: now, and after the moves that their markers already give them.
        readiness,
        later_readiness,
        /// The turns that the nearest needs to attack, and how far behind its army's front the last of them is.
        turns_away,
        lagging,
        engaged,
        height,
        /// The harm that could be done to them, and that as a share of their worth.
        danger,
        peril,
        /// The share of them that hold glyphs, and how near they are to a glyph, to shelter, and to ice that they are not on.
        holds_glyph,
        near_glyph,
        reaches_glyph,
        near_shelter,
        off_ice,
        /// The figures that the card has lost.
        destroyed,
        /// The greatest firepower, threat and readiness among the cards that it bonds with.
        bonded_firepower,
        bonded_threat,
        bonded_readiness,
        /// The shares of them that could attack, that could do it from above, and that could be attacked.
        in_reach,
        strikes_down,
        exposed,
        /// The levels that one move could gain them.
        next_climb,
        /// Their threat against the greatest of their seat's cards'.
        threat_share,
        /// The spaces that they look down on, and how many more one move could make that.
        commands,
        next_command,
    }
}

impl Scene<'_> {
    /// A card as the taker of a marker, if it has so many already.
    pub fn marker_features(&self, card: u8, markers: u8) -> TurnFeatures {
        let (snapshot, field) = (self.snapshot, self.snapshot.judge.field);
        let of_card = |card: u8| {
            let activated = field.game.unit(field.position.card(card).unit).figures;
            self.turn_features(field.position.survivors(card), activated, markers)
        };
        let mut features = of_card(card);
        let bonds = snapshot.squads.iter().find(|squad| squad.card == card).map_or(0, |squad| squad.bonds);
        for (_, other) in snapshot.squads.iter().enumerate().filter(|(place, _)| bonds >> place & 1 == 1) {
            let bonded = of_card(other.card);
            features.bonded_firepower = greater(features.bonded_firepower, bonded.firepower);
            features.bonded_threat = greater(features.bonded_threat, bonded.threat);
            features.bonded_readiness = greater(features.bonded_readiness, bonded.readiness);
        }
        features
    }

    /// `activated` is how many of `figures` would act, and `markers` how many turns they have before this one.
    pub fn turn_features(&self, figures: FigureSet, activated: u8, markers: u8) -> TurnFeatures {
        let (snapshot, judge, field) = (self.snapshot, self.snapshot.judge, self.snapshot.judge.field);
        let Some(first) = figures.first() else { return TurnFeatures::default() };
        let (unit, punch) = (field.unit(first), judge.traits(first).worth.punch / USUAL_WORTH);
        let army = snapshot.places(field.position.army(self.seat));
        let front = army.map(|place| self.prospects.fighters[place].hexes).min().unwrap_or(0);
        let (count, first) = (figures.len() as f32, &snapshot.fighters[snapshot.place(first)]);
        let [mut threat, mut standing, mut ready, mut later] = [(); 4].map(|()| Largest::new(activated));
        let (mut features, mut steps) = (TurnFeatures::default(), i32::MAX);
        for place in snapshot.places(figures) {
            let (fighter, prospect) = (&snapshot.fighters[place], &self.prospects.fighters[place]);
            threat.add(prospect.threat);
            standing.add(prospect.standing_threat);
            ready.add(nearness(prospect.steps, fighter.moves));
            later.add(nearness(
                (prospect.steps - i32::from(markers + 1) * i32::from(fighter.moves)).max(0),
                fighter.moves,
            ));
            steps = steps.min(prospect.steps);
            features.worth += fighter.worth();
            features.life += f32::from(fighter.life) / 4.0;
            features.lagging = greater(features.lagging, (prospect.hexes - front).min(12) as f32 / 4.0);
            features.engaged += f32::from(prospect.hexes == 1) / count;
            features.height += prospect.rise.signum() as f32 / count;
            features.danger += prospect.danger / count / 2.0;
            features.in_reach += f32::from(prospect.threat > 0.0) / count;
            features.strikes_down += f32::from(prospect.strikes_down) / count;
            features.exposed += f32::from(prospect.danger > 0.0) / count;
            features.commands += f32::from(fighter.relief.commands) / count / 40.0;
            features.next_command +=
                f32::from(fighter.relief.next_command - fighter.relief.commands) / count / 40.0;
            features.next_climb += f32::from(fighter.relief.vantage - fighter.level) / count / 2.0;
            self.add_errands(fighter.id, count, &mut features);
        }
        let acting = count.min(activated.into());
        TurnFeatures {
            markers: markers.into(),
            worth: features.worth / 3.0,
            firepower: 2.0 * punch * acting,
            strength: acting / f32::from(unit.figures),
            shoots: f32::from(first.shoots()),
            range: f32::from(first.range) / 6.0,
            moves: f32::from(first.moves) / 2.0 - 2.5,
            flies: f32::from(unit.powers.flying),
            helps: f32::from(helps(unit)),
            is_hero: f32::from(unit.life > 1),
            threat: 2.0 * threat.sum(),
            threat_share: threat.sum() / (self.prospects.seats[self.seat.index()].threat + 0.02),
            standing_threat: 2.0 * standing.sum(),
            repeated_threat: f32::from(markers) * threat.sum(),
            readiness: 2.0 * punch * ready.sum(),
            later_readiness: 2.0 * punch * later.sum(),
            turns_away: (steps as f32 / f32::from(first.moves)).min(4.0) / 1.5,
            peril: (2.0 * features.danger * count / features.worth).sqrt(),
            destroyed: field.position.destroyed(field.figure(first.id).card).len().min(4) as f32 / 2.0,
            ..features
        }
    }

    fn add_errands(&self, figure: FigureId, count: f32, features: &mut TurnFeatures) {
        let (snapshot, judge, field) = (self.snapshot, self.snapshot.judge, self.snapshot.judge.field);
        let (fighter, position, setup) =
            (&snapshot.fighters[snapshot.place(figure)], field.position, &field.game.setup);
        for (index, lying) in position.glyphs.iter().enumerate().filter(|(_, lying)| !lying.removed) {
            let holder = position.occupant(lying.space);
            if holder != FigureId::NOBODY && position[holder].owner == self.seat {
                features.holds_glyph += f32::from(holder == figure) / count;
                continue;
            }
            let steps = judge.way_to_glyph(figure, index)[fighter.space.index()];
            let near = 3.0 * nearness(steps.into(), fighter.moves);
            if lying.glyph == Some(Glyph::Brandar) && setup.brandar.shelters {
                features.near_shelter =
                    greater(features.near_shelter, near * skulls_to_come(snapshot).min(1.0));
            } else {
                features.near_glyph = greater(features.near_glyph, near);
            }
            if holder == FigureId::NOBODY && steps <= fighter.moves {
                features.reaches_glyph =
                    greater(features.reaches_glyph, judge.glyph_value(figure, index).unwrap_or(0.0) / 12.0);
            }
        }
        if matches!(setup.ending, Ending::IceAndSnow { .. }) && !field.board().is_frozen(fighter.space) {
            let steps = judge.precomputed.to_ice(field.unit(figure).gait)[fighter.space.index()];
            features.off_ice += 2.0 * lateness(snapshot) * nearness(steps.into(), fighter.moves);
        }
    }
}
