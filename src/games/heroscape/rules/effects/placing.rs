//! Figures that a power puts somewhere, with no path.

use super::deeds::Flow;
use super::{Query, Run};
use crate::engine::Observer;
use crate::games::heroscape::board::{Space, Stance};
use crate::games::heroscape::content::effects::{Placement, Stat};
use crate::games::heroscape::rules::{Action, Arrival, Event, FigureId, FigureSet, Heroscape, Play};

impl<'a> Query<'a> {
    /// Every stance that a figure may be put in.
    pub fn places(self, figure: FigureId, how: Placement) -> impl Iterator<Item = Stance> + use<'a> {
        let (field, board, host) = (self.field, self.field.board(), self.scene.role(how.around));
        let (me, them) = (field.figure(figure), field.figure(host));
        let is_standing = field.position.standing.contains(figure);
        let is_possible = figure != FigureId::NOBODY && host != FigureId::NOBODY;
        let reach = how.spaces + u8::from(field.unit(figure).is_wide());
        let is_free = is_possible && !(is_standing && field.has(Stat::Held, figure));
        let near = if is_free { board.around(them.stance, reach) } else { 0..0 };
        let near =
            near.map(Space::new).filter(move |&space| board.between(Stance::on(space), them.stance) <= reach);
        let touches = move |space: Space| {
            let links = board.links(space).iter().filter(|link| them.stance.covers(link.to));
            { links }.any(|link| me.height >= link.least[0] && them.height >= link.least[1])
        };
        let is_seen = move |to| {
            let sees = |from| field.game.atlas.sight.sees(field.unit(host).eye, from, to, me.height);
            them.stance.spaces().any(sees) || touches(to)
        };
        near.flat_map(move |space| field.stances_from(figure, space)).filter(move |&on| {
            let is_near = match how.spaces {
                0 => them.stance.spaces().any(|space| on.covers(space)),
                1 => on.spaces().any(touches),
                spaces => board.between(on, them.stance) <= spaces,
            };
            is_near
                && !(is_standing && on == me.stance)
                && (!how.same_level || board.level(on.0) == them.level)
                && (!how.no_higher || board.level(on.0) <= me.level)
                && how.ground.is_none_or(|ground| self.is_ground(ground, on))
                && (!how.in_sight || on.spaces().any(is_seen))
        })
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    pub(super) fn place(
        &mut self,
        run: &mut Run,
        figure: FigureId,
        how: Placement,
        action: Option<Action>,
    ) -> Flow {
        let position = &self.state.position;
        let was_standing = position.standing.contains(figure);
        // A figure that died on the way here is not brought back by it.
        let was_chosen_dead = self.game.power(run.scene.power).rule.revives();
        if !was_standing && !position.waiting.contains(figure) && !was_chosen_dead {
            return Flow::Stop;
        }
        let on = if let Some(Action::Place { on }) = action {
            on
        } else {
            let mut places = self.field().query(run.scene).places(figure, how);
            match (places.next(), places.next()) {
                (Some(on), None) => on,
                (Some(_), _) => return Flow::Wait,
                _ => return Flow::Stop,
            }
        };
        self.tell(run, None, true);
        let from = self.state.position[figure].stance;
        if !was_standing {
            self.state.position[figure].life = self.unit(figure).life;
            let actors = self.state.position.turn.actors.iter_mut();
            actors.filter(|actor| actor.figure == figure).for_each(|actor| actor.attacks_left = 0);
        } else if how.swiped {
            self.suffer_swipes(figure, self.field().swipers(figure, Some(on)));
            if !self.state.position.standing.contains(figure) {
                return Flow::Stop;
            }
        }
        let arrival = if was_standing { Arrival::Put } else { Arrival::Returned };
        self.shift(figure, on, Event::Placed { figure, arrival });
        let build = self.field().build(figure);
        if let Some(fall) = build.fall(&self.game.atlas.board, from.0, on.0)
            && how.no_higher
            && !self.unit(figure).powers.flying
            && self.state.position.standing.contains(figure)
        {
            self.suffer_fall(figure, fall);
        }
        Flow::Next
    }

    pub(super) fn swap(&mut self, run: &mut Run) -> Flow {
        let (field, pair) = (self.field(), [run.scene.it, run.scene.target]);
        if pair.contains(&FigureId::NOBODY) || pair[0] == pair[1] {
            return Flow::Stop;
        }
        let [one, other] = pair.map(|figure| field.figure(figure).stance);
        let fits = |figure: FigureId, to: Stance| {
            field.position.standing.contains(figure)
                && field.unit(figure).is_wide() == to.is_wide()
                && to.spaces().all(|space| field.build(figure).fits(field.board(), space))
                && !field.has(Stat::Held, figure)
        };
        if !fits(pair[0], other) || !fits(pair[1], one) {
            return Flow::Stop;
        }
        self.tell(run, None, true);
        self.lift(pair[1]);
        for (figure, to) in pair.into_iter().zip([other, one]) {
            self.state.position.powers.moved |= FigureSet::only(figure);
            self.arrive(figure, to, Event::Placed { figure, arrival: Arrival::Put });
        }
        Flow::Next
    }
}
