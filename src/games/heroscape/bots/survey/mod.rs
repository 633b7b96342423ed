//! Scores every space that one figure might go to.

mod attacks;
mod rows;
mod terrain;
mod threats;

use super::judge::Judge;
use crate::games::heroscape::board::{LANES, Space, Stance};
use crate::games::heroscape::rules::{FigureId, Heroscape};
use rows::{Window, pick};

/// A byte counts thirds of a point, and a score counts twelfths.
const BYTES_A_POINT: f32 = 3.0;
const SCORE_A_BYTE: i16 = 4;
const SCORE_A_POINT: f32 = BYTES_A_POINT * SCORE_A_BYTE as f32;
/// Distances count up to this, and no weight for a step or a level is more, so that a score cannot overflow.
const LONGEST: u8 = 200;
const STEEPEST: f32 = 72.0;
/// The score of a space that the bot may not take.
const FORBIDDEN: i16 = i16::MIN;

#[inline(always)]
fn byte(points: f32) -> u8 {
    (points * BYTES_A_POINT + 0.5) as u8
}

/// Points of worth, as a score.
pub fn score_of(points: f32) -> i32 {
    (points * SCORE_A_POINT) as i32
}

/// A row for each part of a space's score.
pub struct Survey {
    /// The best attack on an adjacent enemy, which is never 0 where there is one, and the best from afar.
    blows: Vec<u8>,
    shots: Vec<u8>,
    /// What enemies could do there by coming adjacent, and from afar.
    charges: Vec<u8>,
    fire: Vec<u8>,
    /// Auras given and had.
    support: Vec<u8>,
    /// For each direction, the sum of what a fire line would hit.
    lines: [Vec<i16>; 6],
    scores: Vec<i16>,
    /// What lava takes from a score. It is empty on a map with none.
    burns: Vec<i16>,
    /// The score that each die of a swipe or a fall takes.
    risk: i32,
}

/// The figure that a survey is for, and the spaces that it covers.
struct Subject<'a> {
    judge: &'a Judge<'a>,
    figure: FigureId,
    /// The most hexes that it might move.
    slack: u8,
    window: Window,
}

impl Survey {
    pub fn new(game: &Heroscape) -> Self {
        let length = game.atlas.board.levels().len();
        let [blows, shots, charges, fire, support] = std::array::from_fn(|_| vec![0; length]);
        let lines = std::array::from_fn(|_| vec![0; length]);
        let burns = vec![0; if game.atlas.board.burning().is_empty() { 0 } else { length }];
        Self { blows, shots, charges, fire, support, lines, burns, scores: vec![0; length], risk: 0 }
    }

    /// The score of a move that draws `risk` dice. Only the order of scores counts.
    #[inline]
    pub fn score(&self, to: Stance, risk: u8) -> i32 {
        let (one, other) = (self.scores[to.0.index()], self.scores[to.1.index()]);
        if one.min(other) == FORBIDDEN {
            i32::MIN
        } else {
            let burn = |end: Space| self.burns.get(end.index()).copied().unwrap_or(0);
            i32::from(one.max(other)) - i32::from(burn(to.0).max(burn(to.1))) - self.risk * i32::from(risk)
        }
    }

    /// The points of the best attack from a stance, and of the auras given and had there.
    #[inline]
    pub fn attack_and_support(&self, on: Stance) -> (f32, f32) {
        let attack = |at: usize| pick(self.blows[at] > 0, self.blows[at], self.shots[at]);
        let (attack, support) = (attack(on.0.index()).max(attack(on.1.index())), self.support[on.0.index()]);
        (f32::from(attack) / BYTES_A_POINT, f32::from(support) / BYTES_A_POINT)
    }

    /// Scores the spaces within `hexes` of the figure, or with none the whole board.
    pub fn make(&mut self, judge: &Judge<'_>, figure: FigureId, hexes: Option<u8>) {
        #[cfg(target_arch = "x86_64")]
        if has_avx2() {
            // SAFETY: the processor has just been seen to have every feature that the function is built for.
            return unsafe { self.make_with_avx2(judge, figure, hexes) };
        }
        self.make_portably(judge, figure, hexes);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn make_with_avx2(&mut self, judge: &Judge<'_>, figure: FigureId, hexes: Option<u8>) {
        self.make_portably(judge, figure, hexes);
    }

    /// It and its parts are inlined, so that they take on the caller's instructions.
    #[inline(always)]
    pub fn make_portably(&mut self, judge: &Judge<'_>, figure: FigureId, hexes: Option<u8>) {
        let (board, stance) = (judge.field.board(), judge.field.figure(figure).stance);
        let window = Window::covering(hexes.map_or(0..board.len(), |hexes| board.around(stance, hexes)));
        for row in [&mut self.blows, &mut self.shots, &mut self.charges, &mut self.fire, &mut self.support] {
            window.clear(row);
        }
        let subject = Subject { judge, figure, slack: hexes.unwrap_or(u8::MAX), window };
        self.add_attacks(&subject);
        self.add_threats(&subject);
        self.add_support(&subject);
        self.add_cover(&subject);
        self.total(&subject);
        self.add_lava(&subject);
        self.add_roads(&subject);
        self.add_glyphs(judge, figure);
        let stake = judge.stake(figure);
        let skull = stake.wound + stake.death / f32::from(stake.life * stake.life.min(2));
        self.risk = (judge.weights.risk * skull / 2.0 * SCORE_A_POINT).clamp(0.0, 1e6) as i32;
    }

    #[inline(always)]
    fn total(&mut self, &Subject { judge, figure, ref window, .. }: &Subject<'_>) {
        let (field, weights, unit) = (judge.field, judge.weights, judge.field.unit(figure));
        let slope = |points: f32| (points * SCORE_A_POINT + 0.5).clamp(0.0, STEEPEST) as i16;
        let (levels, at) = (field.board().levels(), field.figure(figure).stance.0.index());
        let waits = field.is_sheltered(judge.seat) && field.game.setup.storm.roll > 0;
        let advance = slope(weights.advance * if waits { weights.sheltered_advance } else { 1.0 });
        let (to_quarry, advance) = judge.quarry(figure).map_or((levels, 0), |steps| (steps, advance));
        let (to_goal, pull) =
            judge.goal(figure, 0).map_or((levels, 0), |goal| (goal.steps, slope(goal.a_step)));
        let is_restless = !waits && advance > 0 && !judge.holders.contains(figure);
        let idling = if is_restless { byte(weights.impatience * f32::from(field.position.round)) } else { 0 };
        let climb = slope(if judge.traits(figure).worth.range > 1 {
            weights.shooting_height
        } else {
            weights.height
        });
        let (hidden_below, steps_now) =
            (if unit.powers.glacier_camouflage { unit.height } else { 0 }, to_quarry[at]);
        let (blows, shots, support) =
            (window.of(&self.blows), window.of(&self.shots), window.of(&self.support));
        let (charges, fire, depths) =
            (window.of(&self.charges), window.of(&self.fire), window.of(field.board().glacier_depths()));
        let (levels, to_quarry, to_goal) = (window.of(levels), window.of(to_quarry), window.of(to_goal));
        for (at, scores) in window.of_mut(&mut self.scores).iter_mut().enumerate() {
            let (blows, shots, support, charges, fire) =
                (&blows[at], &shots[at], &support[at], &charges[at], &fire[at]);
            let (depths, levels, to_quarry, to_goal) =
                (&depths[at], &levels[at], &to_quarry[at], &to_goal[at]);
            let mut totals = [0; LANES];
            for lane in 0..LANES {
                let attack = pick(blows[lane] > 0, blows[lane], shots[lane]);
                let threat = charges[lane].saturating_add(pick(depths[lane] < hidden_below, 0, fire[lane]));
                let against =
                    threat.saturating_add(pick((attack == 0) & (to_quarry[lane] >= steps_now), idling, 0));
                let points = i16::from(attack) + i16::from(support[lane]) - i16::from(against);
                totals[lane] = points * SCORE_A_BYTE + i16::from(levels[lane]) * climb
                    - i16::from(pick(attack > 0, 0, to_quarry[lane].min(LONGEST))) * advance
                    - i16::from(to_goal[lane].min(LONGEST)) * pull;
            }
            *scores = totals;
        }
    }

    #[inline(always)]
    fn add_glyphs(&mut self, judge: &Judge<'_>, figure: FigureId) {
        let board = judge.field.board();
        let plus = |score: i16, points: f32| {
            score.saturating_add((points * SCORE_A_POINT) as i16).max(FORBIDDEN + 1)
        };
        if judge.ice > 0.0 {
            let frozen = board.spaces().zip(&mut self.scores).filter(|(space, _)| board.is_frozen(*space));
            frozen.for_each(|(_, score)| *score = plus(*score, judge.ice));
        }
        for (index, lying) in
            judge.field.position.glyphs.iter().enumerate().filter(|(_, lying)| !lying.removed)
        {
            let score = &mut self.scores[lying.space.index()];
            *score = judge.glyph_value(figure, index).map_or(FORBIDDEN, |points| plus(*score, points));
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2")
}
