//! The Master Game as a sequence of small decisions.

mod action;
mod alone;
mod attack;
mod combat;
mod copying;
mod dice;
mod draft;
mod effects;
mod event;
mod field;
mod figure_set;
mod flood;
mod game;
mod glyphs;
mod hindrances;
mod leaps;
mod market;
mod movement;
mod muster;
mod play;
mod powers;
mod reach;
mod reading;
mod round;
mod score;
#[cfg(test)]
mod secrets;
mod state;
mod storm;
mod styles;
mod terrain;
#[cfg(test)]
pub(super) mod tests;
mod turn;
mod unit;
mod victory;
mod view;
mod walk;

pub use action::{Action, Way};
pub use alone::reach_alone;
pub use attack::Special;
pub use dice::plain_rolls;
pub use effects::{Blow, PowerId, Query, Run, Scene};
pub use event::{Arrival, AttackKind, Cause, Change, Event, Finish, Power, Roll, RollOff};
pub use field::Field;
pub use figure_set::{FigureId, FigureSet};
pub use game::Heroscape;
use play::Play;
pub use reading::Reading;
pub use state::{
    Actor, CardInPlay, Figure, FreeMove, GlyphInPlay, MAX_ACTORS, Orders, Position, State, Step, TURNS, Turn,
};
pub use styles::Style;
pub use unit::Unit;
pub use view::View;

use super::content::effects::Trigger;
use super::content::{MAX_FIGURES, MAX_SQUAD};
use crate::engine::{Game, Luck, Observer, Seat, Status};

impl Game for Heroscape {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a>;

    #[inline]
    fn seats(&self) -> usize {
        self.setup.sides.len()
    }

    fn most_actions(&self) -> usize {
        // Three kinds of attack have a target, and a two-hex figure has twelve fire lines.
        let attacks = usize::from(MAX_SQUAD) * (3 * MAX_FIGURES + 12);
        // A written special attack may offer four numbers of dice for each target.
        let effects = self.roster.iter().map(|&card| self.unit(card).script.effects.len()).max().unwrap_or(0);
        let attacks = attacks + effects * MAX_ACTORS * 4 * MAX_FIGURES;
        attacks.max(3 * self.atlas.board.len()).max(self.roster.len()) + 2
    }

    fn start(&self, luck: Luck, observer: &mut impl Observer<Self>) -> State {
        let mut state = self.blank(luck);
        let mut play = Play { game: self, state: &mut state, observer, fallen: false };
        play.muster(|_| None::<std::iter::Empty<_>>);
        play.advance();
        state
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        let position = &state.position;
        match (position.step, position.spirits.first().or(position.summoners.first())) {
            (Step::Over { winners }, _) => Status::Over(winners),
            (_, Some(figure)) => Status::Deciding(position[figure].owner),
            (Step::Power, None) => {
                Status::Deciding(position.powers.run().map_or(position.seat, |run| run.seat))
            }
            (_, None) => Status::Deciding(position.seat),
        }
    }

    fn legal_actions(&self, state: &State, legal: &mut Vec<Action>) {
        let (field, position) = (self.field(&state.position), &state.position);
        if !position.spirits.is_empty() {
            return field.list_spirits(legal);
        }
        if let Some(summoner) = position.summoners.first() {
            return field.list_summons(summoner, legal);
        }
        match position.step {
            Step::Draft => legal.extend(field.picks().map(|unit| Action::Draft { unit })),
            Step::Deploy => field.list_deployments(legal),
            Step::Drop { card } => field.list_drops(card, legal),
            Step::Mark { .. } => field.list_markers(legal),
            Step::Activate => {
                legal.extend(position.turn.unmoved.iter().map(|figure| Action::Activate { figure }))
            }
            Step::Move { figure } => {
                legal.extend(field.may_stay(figure).then_some(Action::Pass));
                field.list_moves(figure, legal);
            }
            Step::Power => field.list_choices(legal),
            Step::MindShackle | Step::Chomp => {
                legal.extend([Action::Pass].into_iter().chain(field.power_uses()))
            }
            Step::Attack => field.list_attacks(legal),
            Step::Clone { parent } => {
                legal.extend(field.clone_stances(parent).map(|on| Action::Place { on }))
            }
            Step::Wound { .. } => {
                legal.extend(position.army(position.seat).iter().map(|figure| Action::Wound { figure }))
            }
            step => unreachable!("nothing is decided at {step:?}"),
        }
    }

    fn apply(&self, state: &mut State, action: Action, observer: &mut impl Observer<Self>) {
        let mut play = Play { game: self, state, observer, fallen: false };
        play.perform(action);
        play.advance();
    }

    #[inline]
    fn view<'a>(&self, state: &'a State, seat: Seat) -> View<'a> {
        View { position: &state.position, seat, orders: state.orders[seat.index()] }
    }

    fn resample(&self, view: &View<'_>, luck: Luck) -> State {
        reach::make_room(self);
        view.resample(self, luck)
    }

    fn score(&self, state: &State, seat: Seat) -> f32 {
        self.field(&state.position).score(seat)
    }
}

impl Heroscape {
    /// The battlefield with its glyphs, and no army yet.
    fn blank(&self, luck: Luck) -> State {
        reach::make_room(self);
        let mut position = Position::empty();
        position.glyphs.extend(self.glyphs.iter().copied());
        State { position, orders: Default::default(), luck, dice: luck.stream([0]) }
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    #[inline]
    fn perform(&mut self, action: Action) {
        let position = &mut self.state.position;
        if let Some(figure) = position.spirits.first() {
            return self.give_spirit(figure, action);
        }
        if let Some(summoner) = position.summoners.first() {
            return self.summon(summoner, action);
        }
        match (position.step, action) {
            (Step::Draft, Action::Draft { unit }) => self.draft(unit),
            (Step::Deploy, Action::Place { on }) => self.deploy(on),
            (Step::Drop { card }, _) => self.drop_in(card, action),
            (Step::Mark { placed }, Action::Mark { card }) => self.mark(placed, card),
            (Step::Activate, Action::Activate { figure }) => self.activate(figure),
            (Step::Move { figure }, _) => {
                position.step = Step::Activate;
                if let Action::Move { to, way, risk } = action {
                    self.make_move(figure, to, way, risk);
                }
                self.fire_in_turn(Trigger::Moved, figure);
            }
            (Step::Power, _) => _ = self.work(Some(action)),
            (Step::MindShackle, Action::MindShackle { figure, target }) => self.mind_shackle(figure, target),
            (Step::Chomp, Action::Chomp { figure, target }) => self.chomp(figure, target),
            (Step::MindShackle | Step::Chomp, _) => self.end_power_step(),
            (Step::Attack, _) => self.attack(action),
            (Step::Clone { .. }, Action::Place { on }) => self.place_clone(on),
            (Step::Wound { skulls }, Action::Wound { figure }) => self.give_skull(skulls, figure),
            (step, _) => unreachable!("{action:?} is not legal at {step:?}"),
        }
    }

    /// Plays on as far as the next decision.
    #[inline]
    fn advance(&mut self) {
        loop {
            if std::mem::take(&mut self.fallen) {
                self.see_who_is_out();
            }
            let position = &mut self.state.position;
            if !(position.spirits | position.summoners).is_empty() {
                return;
            }
            if position.powers.has_tasks() && position.step != Step::Power {
                position.powers.resume = Some(std::mem::replace(&mut position.step, Step::Power));
            }
            if self.reach_decision() {
                return;
            }
        }
    }

    /// Returns whether the step waits for a decision, and otherwise takes it.
    #[inline]
    fn reach_decision(&mut self) -> bool {
        match self.state.position.step {
            // A power may have destroyed the figure since it was picked.
            Step::Move { figure } if !self.state.position.standing.contains(figure) => {
                self.state.position.step = Step::Activate
            }
            Step::Move { .. } | Step::Attack | Step::Clone { .. } | Step::Over { .. } => return true,
            Step::Power if self.state.position.powers.has_tasks() => return self.work(None),
            Step::Power => {
                let position = &mut self.state.position;
                position.step = position.powers.resume.take().expect("a step waits for the powers");
            }
            Step::Draft => return self.reach_pick(),
            Step::Deploy => return self.reach_deployment(),
            Step::Drop { card } => return self.reach_drop(card),
            Step::Mark { placed } => return self.reach_marker(placed),
            Step::Activate => return self.reach_activation(),
            Step::Wound { skulls } => return self.reach_skull(skulls),
            Step::MindShackle | Step::Chomp if self.field().power_uses().next().is_some() => return true,
            Step::MindShackle | Step::Chomp => self.end_power_step(),
            Step::BeginRound => self.begin_round(),
            Step::RollDrop { card } => self.roll_drop(card),
            Step::BeginTurn => self.begin_turn(),
            Step::RollClone => self.roll_clone(),
            Step::EndTurn => self.end_turn(),
            Step::RollStorm => self.roll_storm(),
            Step::Storm => self.suffer_storm(),
            Step::EndRound => self.end_round(),
            Step::LastStorm => self.roll_last_storm(),
        }
        false
    }
}
