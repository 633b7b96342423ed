//! Scores every space that one figure might go to.

use super::judge::{Judge, Stake};
use super::rows::{Shot, Window, pick};
use crate::games::heroscape::board::{LANES, Stance};
use crate::games::heroscape::rules::{FigureId, FigureSet, Heroscape};

/// A byte counts thirds of a point, and a score counts twelfths.
const BYTES_A_POINT: f32 = 3.0;
const SCORE_A_BYTE: i16 = 4;
const SCORE_A_POINT: f32 = BYTES_A_POINT * SCORE_A_BYTE as f32;
/// Distances count up to this, and no weight for a step or a level is more, so that a score cannot overflow.
const LONGEST: u8 = 200;
const STEEPEST: f32 = 72.0;
/// The score of a space that the bot may not take.
const FORBIDDEN: i16 = i16::MIN;

#[inline]
fn byte(points: f32) -> u8 {
    (points * BYTES_A_POINT + 0.5) as u8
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
    /// The sum of what a fire line would hit, in each direction.
    lines: Vec<[i16; 6]>,
    scores: Vec<i16>,
    risk: f32,
}

/// Something to head for: the steps to it from each space, and the score of each step.
#[derive(Clone, Copy)]
struct Pull<'a>(&'a [u8], i16);

impl Survey {
    pub fn new(game: &Heroscape) -> Self {
        let length = game.atlas.board.levels().len();
        let [blows, shots, charges, fire, support] = std::array::from_fn(|_| vec![0; length]);
        Self {
            blows,
            shots,
            charges,
            fire,
            support,
            lines: vec![[0; 6]; length],
            scores: vec![0; length],
            risk: 0.0,
        }
    }

    /// What a move that draws `risk` dice is worth.
    #[inline]
    pub fn score(&self, to: Stance, risk: u8) -> f32 {
        let (one, other) = (self.scores[to.0.index()], self.scores[to.1.index()]);
        match one.min(other) {
            FORBIDDEN => f32::NEG_INFINITY,
            _ => f32::from(one.max(other)) * (1.0 / SCORE_A_POINT) - self.risk * f32::from(risk),
        }
    }

    /// Scores the spaces within `hexes` of the figure, or with none the whole board.
    pub fn make(&mut self, judge: &Judge<'_>, figure: FigureId, hexes: Option<u8>) {
        let (field, board) = (judge.field, judge.field.board());
        let (me, stake) = (field.figure(figure), judge.stake(figure));
        let window = Window::covering(hexes.map_or(0..board.len(), |hexes| board.around(me.stance, hexes)));
        for row in [&mut self.blows, &mut self.shots, &mut self.charges, &mut self.fire, &mut self.support] {
            window.clear(row);
        }
        let slack = hexes.unwrap_or(u8::MAX);
        self.add_attacks(judge, figure, slack, &window);
        self.add_threats(judge, figure, stake, slack, &window);
        self.add_support(judge, figure, &window);
        self.total(judge, figure, &window);
        self.add_glyphs(judge, figure);
        self.risk = judge.weights.risk
            * (stake.wound + stake.death / f32::from(stake.life * stake.life.min(2)))
            / 2.0;
    }

    #[inline]
    fn add_attacks(&mut self, judge: &Judge<'_>, figure: FigureId, slack: u8, window: &Window) {
        let (field, board, weights) = (judge.field, judge.field.board(), judge.weights);
        let (me, unit) = (field.figure(figure), field.unit(figure));
        let (range, attack, attacks) =
            (field.range(figure), field.base_attack(figure), f32::from(unit.attacks()));
        let sword = unit.powers.sword_of_reckoning.map_or(0, |power| power.dice);
        let has_powers = unit.powers.chomp.or(unit.powers.mind_shackle).is_some();
        let pinned = if range > 1 && sword == 0 { weights.pinned } else { 0.0 };
        let near = judge.enemies.those(|enemy| field.distance(figure, enemy) <= slack.saturating_add(range));
        for enemy in near {
            let (them, stake, defense) = (field.figure(enemy), judge.stake(enemy), field.base_defense(enemy));
            let by_level = [(attack, defense + 1), (attack, defense), (attack + 1, defense)];
            if range > 1 && !field.is_safe_from_afar(enemy) {
                let dodges = field.unit(enemy).powers.stealth_dodge;
                let shot = Shot {
                    ranges: board.range.row(them.stance.0),
                    range,
                    least_seen: field.game.atlas.sight.onto(unit.eye, them.stance.0),
                    height: them.height,
                    level: them.level,
                    values: by_level
                        .map(|(attack, defense)| byte(attacks * judge.harm(stake, attack, defense, dodges))),
                };
                window.join(&mut self.shots, board.levels(), &shot, u8::max);
            }
            if field.distance(figure, enemy) > slack.saturating_add(1) {
                continue;
            }
            let mut bonus = if judge.traits(enemy).worth.range > 1 { weights.pin } else { 0.0 } - pinned;
            if has_powers {
                bonus += judge.chomp_value(figure, enemy) + judge.shackle_value(figure, enemy);
            }
            let values = by_level.map(|(attack, defense)| {
                let harm = judge.harm(stake, attack + sword, defense, false);
                byte(attacks * (harm - judge.backlash(figure, enemy, attack + sword, defense)) + bonus).max(1)
            });
            for space in them.stance.spaces() {
                for link in board.links(space) {
                    let level = board.level(link.to);
                    let value = values[usize::from(level >= them.level) + usize::from(level > them.level)];
                    let blow = &mut self.blows[link.to.index()];
                    *blow = (*blow).max(pick(
                        (them.height >= link.least[0]) & (me.height >= link.least[1]),
                        value,
                        0,
                    ));
                }
            }
        }
        if unit.powers.fire_line.is_some() {
            self.add_fire_lines(judge, figure, slack, window);
        }
    }

    /// Traces the lines back from each figure that they would hit.
    fn add_fire_lines(&mut self, judge: &Judge<'_>, figure: FigureId, slack: u8, window: &Window) {
        let (field, board, unit) = (judge.field, judge.field.board(), judge.field.unit(figure));
        let Some(line) = unit.powers.fire_line else { return };
        window.of_mut(&mut self.lines).fill([[0; 6]; LANES]);
        let others = field.position.standing - FigureSet::only(figure);
        for other in others.those(|other| field.distance(figure, other) <= slack.saturating_add(line.range)) {
            let them = field.figure(other);
            let dodges = field.unit(other).powers.stealth_dodge;
            let harm =
                i16::from(byte(judge.harm(judge.stake(other), line.dice, field.base_defense(other), dodges)));
            let value = if judge.enemies.contains(other) { harm } else { -harm };
            let least_seen = field.game.atlas.sight.onto(unit.eye, them.stance.0);
            for direction in 0..6 {
                for space in board.ray(them.stance.0, direction).take(line.range.into()) {
                    let sum = &mut self.lines[space.index()][direction];
                    *sum = sum.wrapping_add(value * i16::from(least_seen[space.index()] <= them.height));
                }
            }
        }
        let lines = window.of(&self.lines).as_flattened();
        for (shot, sums) in window.of_mut(&mut self.shots).as_flattened_mut().iter_mut().zip(lines) {
            *shot = (*shot).max(sums.iter().fold(0, |best, &sum| sum.max(best)).min(255) as u8);
        }
    }

    #[inline]
    fn add_threats(&mut self, judge: &Judge<'_>, figure: FigureId, stake: Stake, slack: u8, window: &Window) {
        let (field, atlas, weights) = (judge.field, &judge.field.game.atlas, judge.weights);
        let (me, unit, levels) = (field.figure(figure), field.unit(figure), atlas.board.levels());
        let defense = unit.defense.saturating_add(field.position.card(me.card).defense).min(100);
        for (index, card) in field.position.numbered_cards().filter(|(_, card)| card.owner != judge.seat) {
            let (other, range) = (field.game.unit(card.unit), judge.lore.traits(card.unit).worth.range);
            let shoots = range > 1 && !unit.powers.thorian_speed;
            let reach = other.moves + if shoots { range - 1 } else { 0 };
            let near = field
                .position
                .survivors(index)
                .those(|e| field.distance(figure, e) <= slack.saturating_add(reach + 1));
            if near.is_empty() {
                continue;
            }
            let attack = other.attack.saturating_add(card.attack);
            let weight = weights.threat
                * f32::from(other.attacks())
                * if card.markers > 0 { 1.0 } else { weights.idle_threat };
            let dodges = shoots && unit.powers.stealth_dodge;
            let harms =
                [defense, defense + 1].map(|defense| weight * judge.harm(stake, attack, defense, dodges));
            for enemy in near {
                let (at, level) = (field.figure(enemy).stance.0, field.figure(enemy).level);
                if shoots {
                    let (ranges, share) = (atlas.board.range.row(at), weights.hidden_threat);
                    window.add_within(
                        &mut self.fire,
                        levels,
                        ranges,
                        reach,
                        level,
                        harms.map(|harm| byte(harm * share)),
                    );
                    let [even, over] = harms.map(|harm| byte(harm * (1.0 - share)));
                    let (least_seen, height) = (atlas.sight.onto(unit.eye, at), other.height);
                    let shot =
                        Shot { ranges, range: reach, least_seen, height, level, values: [even, even, over] };
                    window.join(&mut self.fire, levels, &shot, u8::saturating_add);
                } else {
                    let steps =
                        if other.powers.flying { atlas.flight().row(at) } else { atlas.charge.row(at) };
                    window.add_within(&mut self.charges, levels, steps, reach, level, harms.map(byte));
                }
            }
        }
    }

    #[inline]
    fn add_support(&mut self, judge: &Judge<'_>, figure: FigureId, window: &Window) {
        let (field, board) = (judge.field, judge.field.board());
        let friends = field.position.army(judge.seat) - FigureSet::only(figure);
        let mut add = |giver: FigureId, taker: FigureId, other: FigureId| {
            let (powers, ranges) = (&field.unit(giver).powers, board.range.row(field.figure(other).stance.0));
            let close = powers.attack_aura.filter(|_| field.unit(taker).range == 1).or(powers.defensive_aura);
            let auras = [
                powers.protective_aura.map(|aura| (aura.range, aura.dice)),
                close.map(|aura| (1, aura.dice)),
            ];
            for (reach, dice) in auras.into_iter().flatten() {
                let value = byte(judge.weights.aura * f32::from(dice));
                window.add_within(&mut self.support, board.levels(), ranges, reach, 0, [value; 2]);
            }
        };
        (friends & field.position.helpers).iter().for_each(|helper| add(helper, figure, helper));
        if field.position.helpers.contains(figure) {
            judge.in_the_fight(friends).iter().for_each(|friend| add(figure, friend, friend));
        }
    }

    #[inline]
    fn total(&mut self, judge: &Judge<'_>, figure: FigureId, window: &Window) {
        let (field, weights, unit) = (judge.field, judge.weights, judge.field.unit(figure));
        let slope = |points: f32| (points * SCORE_A_POINT + 0.5).clamp(0.0, STEEPEST) as i16;
        let levels = field.board().levels();
        let waits = field.is_sheltered(judge.seat) && field.game.setup.storm.roll > 0;
        let advance = slope(weights.advance * if waits { weights.sheltered_advance } else { 1.0 });
        let quarry = judge.quarry(figure).map_or(Pull(levels, 0), |steps| Pull(steps, advance));
        let goal = judge.goal(figure, 0).map_or(Pull(levels, 0), |goal| Pull(goal.steps, slope(goal.a_step)));
        let climb = slope(if judge.traits(figure).worth.range > 1 {
            weights.shooting_height
        } else {
            weights.height
        });
        let hidden_below = if unit.powers.glacier_camouflage { unit.height } else { 0 };
        let rows = [
            &self.blows[..],
            &self.shots,
            &self.charges,
            &self.fire,
            &self.support,
            levels,
            quarry.0,
            goal.0,
            field.board().glacier_depths(),
        ]
        .map(|row| window.of(row));
        for (at, scores) in window.of_mut(&mut self.scores).iter_mut().enumerate() {
            let [blows, shots, charges, fire, support, levels, to_quarry, to_goal, depths] =
                rows.map(|row| &row[at]);
            let mut totals = [0; LANES];
            for lane in 0..LANES {
                let attack = pick(blows[lane] > 0, blows[lane], shots[lane]);
                let threat = charges[lane].saturating_add(pick(depths[lane] < hidden_below, 0, fire[lane]));
                let points = i16::from(attack) + i16::from(support[lane]) - i16::from(threat);
                totals[lane] = points * SCORE_A_BYTE + i16::from(levels[lane]) * climb
                    - i16::from(pick(attack > 0, 0, to_quarry[lane].min(LONGEST))) * quarry.1
                    - i16::from(to_goal[lane].min(LONGEST)) * goal.1;
            }
            *scores = totals;
        }
    }

    #[inline]
    fn add_glyphs(&mut self, judge: &Judge<'_>, figure: FigureId) {
        let (board, ice) = (judge.field.board(), judge.ice_value());
        let plus = |score: i16, points: f32| {
            score.saturating_add((points * SCORE_A_POINT) as i16).max(FORBIDDEN + 1)
        };
        if ice > 0.0 {
            let frozen = board.spaces().zip(&mut self.scores).filter(|(space, _)| board.is_frozen(*space));
            frozen.for_each(|(_, score)| *score = plus(*score, ice));
        }
        for lying in judge.field.position.lying_glyphs() {
            let score = &mut self.scores[lying.space.index()];
            *score = judge.glyph_value(figure, lying.glyph).map_or(FORBIDDEN, |points| plus(*score, points));
        }
    }
}
