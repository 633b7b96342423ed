//! Making a move, with its swipes and falls.

use super::{Blow, Cause, Event, FigureId, FigureSet, Heroscape, Play, Scene, Way, dice};
use crate::engine::Observer;
use crate::games::heroscape::board::{Fall, Stance};
use crate::games::heroscape::content::effects::Stat;

/// The least roll that survives an extreme fall.
const LUCKY_LANDING: u8 = 19;

impl<O: Observer<Heroscape>> Play<'_, O> {
    #[inline]
    pub fn make_move(&mut self, figure: FigureId, to: Stance, way: Way, risk: u8) {
        let from = self.state.position[figure].stance;
        if risk > 0 {
            self.run_risks(figure, to, way);
        }
        if self.is_standing(figure) {
            self.shift(figure, to, Event::Moved { figure, from, way });
        }
    }

    fn run_risks(&mut self, figure: FigureId, to: Stance, way: Way) {
        if way != Way::Walk {
            return self.suffer_swipes(
                figure,
                self.field().swipers(figure, (!matches!(way, Way::Fly | Way::Leap)).then_some(to)),
            );
        }
        let build = self.game.atlas.gaits[self.unit(figure).gait].build;
        let (mut lead, path) = self.field().safest_path(figure, to);
        let mut contacts = self.field().swipers(figure, None);
        let (start, field) = (self.state.position[figure].stance, self.field());
        // One that ends in molten lava rolls as it arrives.
        let passes_lava = path.iter().any(|on| build.melts(field.board(), on.0))
            && !field.enters_lava(figure, Some(start), to);
        for stance in path {
            let before = std::mem::replace(&mut contacts, self.field().contacts(figure, stance));
            self.suffer_swipes(figure, before - contacts);
            if let Some(fall) = build.fall(&self.game.atlas.board, lead, stance.0)
                && self.is_standing(figure)
            {
                self.suffer_fall(figure, fall);
            }
            lead = stance.0;
        }
        if passes_lava {
            self.suffer_molten_lava(figure);
        }
    }

    pub(super) fn suffer_swipes(&mut self, figure: FigureId, swipers: FigureSet) {
        for by in swipers {
            let more = self.field().gain_in(Stat::SwipeDice, Scene::between(by, figure, Blow::Swipe));
            for _ in 0..=more {
                if !self.is_standing(figure) {
                    return;
                }
                let wounds = dice::skulls(&mut self.state.dice, 1).hits;
                self.wound(
                    figure,
                    wounds,
                    Event::Swiped { figure, by, wounded: wounds > 0 },
                    Cause::Swipe,
                    Some(by),
                );
            }
        }
    }

    pub(super) fn suffer_fall(&mut self, figure: FigureId, fall: Fall) {
        let stream = &mut self.state.dice;
        let (wounds, roll) = match fall {
            Fall::Minor => (dice::skulls(stream, 1).hits, 0),
            Fall::Major => (dice::skulls(stream, self.game.setup.rules.major_fall_dice).hits, 0),
            Fall::Extreme => {
                let roll = dice::d20(stream);
                (if roll >= LUCKY_LANDING { 0 } else { self.state.position[figure].life }, roll)
            }
        };
        self.wound(figure, wounds, Event::Fell { figure, fall, wounds, roll }, Cause::Fall, None);
    }

    #[inline]
    fn is_standing(&self, figure: FigureId) -> bool {
        self.state.position.standing.contains(figure)
    }
}
