//! What cover, lava and roads add to a space's score.

use super::{SCORE_A_POINT, Subject, Survey};
use crate::games::heroscape::board::{Space, Stance};

/// The share of a shot's harm that is left after each die of cover.
const THROUGH_COVER: f32 = 0.75;
/// The steps that the next move is expected to gain by starting on a road.
const ROAD_STEPS: f32 = 1.5;

impl Survey {
    #[inline(always)]
    pub(super) fn add_cover(&mut self, &Subject { judge, figure, .. }: &Subject<'_>) {
        for &space in judge.field.board().covered() {
            let fire = &mut self.fire[space.index()];
            if *fire > 0 {
                for _ in 0..judge.field.cover_dice(figure, Stance::on(space), true) {
                    *fire = (f32::from(*fire) * THROUGH_COVER) as u8;
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn add_lava(&mut self, &Subject { judge, figure, .. }: &Subject<'_>) {
        let board = judge.field.board();
        // Every space of one kind costs the same.
        let mut costs = [None; 2];
        for &space in board.burning() {
            let cost = || (judge.lava_cost(figure, Stance::on(space)) * SCORE_A_POINT) as i16;
            self.burns[space.index()] = *costs[usize::from(board.is_lava(space))].get_or_insert_with(cost);
        }
    }

    #[inline(always)]
    pub(super) fn add_roads(&mut self, &Subject { judge, figure, slack, .. }: &Subject<'_>) {
        let (board, stance) = (judge.field.board(), judge.field.figure(figure).stance);
        if !board.has_roads() {
            return;
        }
        let gain = (ROAD_STEPS * judge.weights.advance * SCORE_A_POINT) as i16;
        for word in board.words_around(stance, slack) {
            for at in Space::each_in(word, board.roads().word(word)).map(Space::index) {
                // A figure that can attack has no need to go on.
                if self.blows[at] == 0 && self.shots[at] == 0 {
                    self.scores[at] = self.scores[at].saturating_add(gain);
                }
            }
        }
    }
}
