//! The decisions within an effect.

use super::{Query, Run};
use crate::games::heroscape::content::effects::{Deed, Trigger};
use crate::games::heroscape::rules::{Action, Field, FigureId, FigureSet};

impl Run {
    /// The action that goes on with it.
    pub fn action(&self, target: Option<FigureId>) -> Action {
        Action::Use { figure: self.scene.holder, power: self.effect, target, dice: 0 }
    }
}

impl<'a> Field<'a> {
    /// The effect that waits for a decision, and the step that asks for it.
    #[inline]
    pub fn pending(self) -> Option<(&'a Run, Deed)> {
        let run = self.position.powers.run()?;
        Some((run, run.effect(self.game).steps.get(usize::from(run.next))?.deed))
    }

    /// The figure that an effect is about to place.
    pub fn next_to_place(self) -> Option<FigureId> {
        if let (run, Deed::Place(role, _)) = self.pending()? { Some(run.scene.role(role)) } else { None }
    }

    pub(crate) fn list_choices(self, legal: &mut Vec<Action>) {
        let (run, deed) = self.pending().expect("an effect waits");
        let query = self.query(run.scene);
        match deed {
            Deed::Place(role, placement) => {
                legal.extend(query.places(run.scene.role(role), placement).map(|on| Action::Place { on }))
            }
            Deed::May | Deed::RevealDecoy => legal.extend([Action::Pass, run.action(None)]),
            _ => {
                legal.extend(is_optional(deed).then_some(Action::Pass));
                legal.extend(query.candidates(run, deed).iter().map(|target| run.action(Some(target))));
            }
        }
    }

    /// Whether an effect has not used up its limit.
    #[inline]
    pub fn is_unspent(self, holder: FigureId, effect: u8) -> bool {
        self.position.card(self.figure(holder).card).spent.iter().all(|spent| spent & 1 << effect == 0)
    }
}

pub(super) fn is_optional(deed: Deed) -> bool {
    !matches!(deed, Deed::Choose { optional: false, .. } | Deed::TakeTurn { optional: false, .. })
}

impl Query<'_> {
    /// The figures that a step offers. Of figures that are alike, it offers the first.
    pub fn candidates(&self, run: &Run, deed: Deed) -> FigureSet {
        let (field, position) = (self.field, self.field.position);
        let first_of_each_card = |figures: FigureSet| {
            figures.those(|figure| {
                (position.card(position[figure].card).figures & figures).first() == Some(figure)
            })
        };
        match deed {
            Deed::Choose { among, different, .. } => {
                let is_looping = run.repeat == Some(run.next);
                let mut figures =
                    self.figures(among) - if different && is_looping { run.figures } else { FigureSet::NONE };
                // A figure that draws attacks draws one that is a step of a power too.
                let next = run.effect(field.game).steps.get(usize::from(run.next) + 1);
                if next.is_some_and(|step| matches!(step.deed, Deed::Attack(_))) {
                    let taunters = field.taunters(field.engaged_with(run.scene.it));
                    if !taunters.is_empty() {
                        figures &= taunters;
                    }
                }
                figures & position.standing | first_of_each_card(figures - position.standing)
            }
            Deed::TakeTurn { with, .. } => {
                let mut figures = (self.figures(with) & position.standing) - run.figures;
                // Another of the same card may go first only if one is left for the turn itself.
                let own = position.survivors(position.turn.card);
                if run.effect(field.game).trigger == Trigger::BeforeTurn && position.turn.unmoved.len() < 2 {
                    figures -= own;
                }
                if position.powers.loan.is_some() {
                    figures &= position.army(run.seat);
                }
                first_of_each_card(figures)
            }
            Deed::AlsoHit { among, .. } => self.figures(among) - run.figures,
            Deed::AlsoLine(length) => self
                .lines(length)
                .into_iter()
                .filter_map(FigureSet::first)
                .fold(FigureSet::NONE, |all, figure| all | FigureSet::only(figure)),
            _ => FigureSet::NONE,
        }
    }

    /// The figures that the attacker sees on each straight line from the target.
    pub fn lines(&self, length: u8) -> [FigureSet; 6] {
        let (field, scene) = (self.field, &self.scene);
        let is_seen =
            |other| other != scene.it && (field.sees(scene.it, other) || field.are_adjacent(scene.it, other));
        field.lines_from(scene.target, field.figure(scene.target).stance.0, length, is_seen)
    }

    /// The figures that choosing `target` adds to a special attack.
    pub fn added(&self, deed: Deed, target: FigureId) -> FigureSet {
        match deed {
            Deed::AlsoLine(length) => {
                self.lines(length).into_iter().find(|line| line.first() == Some(target)).unwrap_or_default()
            }
            _ => FigureSet::only(target),
        }
    }
}
