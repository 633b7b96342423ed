//! What all the actions of a decision have in common.

use super::Scene;
use super::goals::{lateness, rounds_left, skulls_to_come};
use super::snapshot::{Fighter, helps};
use crate::engine::Game;
use crate::games::heroscape::content::Ending;
use crate::games::heroscape::rules::{Step, TURNS};
use crate::learn::features;

features! {
    pub struct Context {
        /// The seat's chance to win by the learned value, less an even share.
        advantage,
        worth_share,
        life_share,
        worth,
        /// How much better it shoots than its rivals, which decides who can afford to wait.
        shooting_lead,
        readiness_lead,
        threat,
        rival_threat,
        rivals,
        /// What the storm will do to it, and to its rivals.
        storm_ahead,
        rival_storm_ahead,
        shelter,
        /// How much each way of scoring counts by now, and the seat's lead by it.
        last_storm,
        ice_and_snow,
        points,
        lead_at_the_end,
        rounds_left,
        first_round,
        marker,
        /// Whether no rival has a turn before the round ends.
        has_last_turn,
        /// The marker that is being placed, the figures that may still move, or the skulls that are left.
        count,
        /// The figure that is being moved or placed.
        figure_worth,
        figure_life,
        figure_frail,
        figure_wounded,
        figure_defense,
        figure_attack,
        figure_range,
        figure_shoots,
        figure_moves,
        figure_helps,
        figure_in_squad,
        /// The seat's later turns in this round that are this figure's card's, and whether the very next one is.
        figure_turns,
        figure_goes_next,
        figure_engaged,
        /// Whether a power gives this move, with no attack to follow.
        free_move,
        /// Whether a rival has an attack that hits several figures.
        rival_splash,
        /// Its longest range less its rivals', and how far its army stands above the others.
        range_lead,
        level,
        deploying,
    }
}

impl Scene<'_> {
    pub fn context(&self, figure: Option<&Fighter<'_>>) -> Context {
        let (snapshot, seat) = (self.snapshot, self.seat.index());
        let (field, position) = (snapshot.judge.field, snapshot.judge.field.position);
        let (seats, own, late) = (field.game.seats(), &self.prospects.seats[seat], lateness(snapshot));
        let rivals = || {
            self.prospects.seats[..seats]
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != seat)
                .map(|rival| rival.1)
        };
        let ending = field.game.setup.ending;
        let context = Context {
            advantage: 4.0 * (self.chances[seat] - 1.0 / (own.rivals + 2.0)),
            worth_share: own.worth_share,
            life_share: own.life_share,
            worth: own.root_worth,
            shooting_lead: own.shooting_power
                - rivals().map(|rival| rival.shooting_power).fold(0.0, f32::max),
            free_move: f32::from(position.turn.free.is_some()),
            rival_splash: rivals().map(|rival| rival.splash).fold(0.0, f32::max),
            range_lead: own.longest_range - rivals().map(|rival| rival.longest_range).fold(0.0, f32::max),
            level: own.level,
            deploying: f32::from(position.round == 0),
            readiness_lead: own.readiness - own.rival_readiness,
            threat: own.threat,
            rival_threat: own.rival_threat,
            rivals: own.rivals,
            storm_ahead: own.storm_ahead,
            rival_storm_ahead: rivals().map(|rival| rival.storm_ahead).fold(0.0, f32::max),
            shelter: f32::from(own.shelter > 0.0) * skulls_to_come(snapshot).min(1.0),
            last_storm: if matches!(ending, Ending::LastStorm { .. }) { 2.0 * late } else { 0.0 },
            ice_and_snow: if matches!(ending, Ending::IceAndSnow { .. }) { 2.0 * late } else { 0.0 },
            points: if ending == Ending::Points { 2.0 * late } else { 0.0 },
            lead_at_the_end: own.last_storm_lead + own.ice_lead + own.points_lead,
            rounds_left: rounds_left(snapshot).min(12.0) / 6.0 - 1.0,
            first_round: f32::from(position.round <= 1),
            marker: f32::from(position.marker) - 1.0,
            has_last_turn: f32::from(position.marker + 1 == TURNS && self.seat.next(seats) == position.first),
            count: match position.step {
                Step::Mark { placed } => f32::from(placed) - 1.0,
                Step::Wound { skulls } => f32::from(skulls) / 2.0 - 1.0,
                Step::Activate | Step::Move { .. } => f32::from(position.turn.moves_left) / 2.0,
                _ => 0.0,
            },
            ..Context::default()
        };
        let Some(figure) = figure else { return context };
        let (card, unit) = (field.figure(figure.id).card, field.unit(figure.id));
        let later = &self.orders[usize::from(position.marker + 1).min(TURNS.into())..TURNS.into()];
        Context {
            figure_worth: figure.worth().sqrt() - 1.0,
            figure_life: f32::from(figure.life) / 3.0,
            figure_frail: f32::from(figure.life == 1),
            figure_wounded: 1.0 - f32::from(figure.life) / f32::from(unit.life),
            figure_defense: f32::from(figure.defense) / 2.0 - 2.0,
            figure_attack: f32::from(figure.attack) * figure.attacks / 3.0 - 1.0,
            figure_range: f32::from(figure.range) / 6.0,
            figure_shoots: f32::from(figure.shoots()),
            figure_moves: f32::from(figure.moves) / 2.0 - 2.5,
            figure_helps: f32::from(helps(unit)),
            figure_in_squad: f32::from(position.card(card).figures.len() > 1),
            figure_turns: later.iter().filter(|&&order| order == Some(card)).count() as f32,
            figure_goes_next: f32::from(later.first() == Some(&Some(card))),
            figure_engaged: f32::from(
                position.standing.contains(figure.id) && !field.engaged_with(figure.id).is_empty(),
            ),
            ..context
        }
    }
}
