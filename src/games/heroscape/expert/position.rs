//! What each figure threatens, and each seat's position as a whole.

use arrayvec::ArrayVec;

use super::goals::{lateness, rounds_left, score_at_the_end};
use super::seat_features::SeatFeatures;
use super::snapshot::{
    FAR_STEPS, Fighter, Largest, Snapshot, Target, USUAL_WORTH, greater, helps, lesser, nearness,
};
use crate::engine::{Game, MAX_SEATS, Seat};
use crate::games::heroscape::content::{Ending, MAX_CARDS_IN_PLAY, MAX_FIGURES};
use crate::games::heroscape::rules::{Step, TURNS};
use crate::learn::{Chances, SeatInputs, Value};

/// The worth of a usual army, in usual figures, and its life.
const ARMY_WORTH: f32 = 16.0;
pub const ARMY_LIFE: f32 = 20.0;

/// What one fighter could do in a turn, and what could be done to it.
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// Its best attack after a move, and from where it stands.
    pub threat: f32,
    pub standing_threat: f32,
    /// The place of the fighter that it threatens most, and its best attack on any other.
    pub target: u8,
    pub second_threat: f32,
    /// Whether its best attack would be made from above.
    pub strikes_down: bool,
    /// The sum of the attacks that could reach it.
    pub danger: f32,
    /// The move that it needs to attack anyone.
    pub steps: i32,
    /// The hexes to its nearest enemy, and its level above that one.
    pub hexes: i32,
    pub rise: i32,
}

/// The prospects of a snapshot.
pub struct Prospects {
    pub fighters: [Prospect; MAX_FIGURES],
    /// By squad, the threat of one marker.
    pub squads: [f32; MAX_CARDS_IN_PLAY],
    pub seats: [SeatFeatures; MAX_SEATS],
}

impl Prospects {
    pub fn new() -> Self {
        Self { fighters: [Prospect::default(); _], squads: [0.0; _], seats: Default::default() }
    }

    pub fn chances(&mut self, snapshot: &Snapshot<'_>, value: Value<'_>, inputs: &mut SeatInputs) -> Chances {
        inputs.clear();
        self.describe(snapshot, inputs);
        value.chances(inputs)
    }

    pub fn describe(&mut self, snapshot: &Snapshot<'_>, inputs: &mut SeatInputs) {
        let seats = snapshot.judge.field.game.seats();
        self.seats[..seats].fill(SeatFeatures::default());
        self.find_threats(snapshot);
        self.sum_armies(snapshot);
        if snapshot.judge.field.position.waiting.is_empty() {
            self.add_pace(snapshot, &[]);
        } else {
            self.add_waiting(snapshot);
        }
        self.add_turns(snapshot);
        self.add_goals(snapshot);
        self.add_present_storm(snapshot);
        self.compare_seats(snapshot);
        for (seat, features) in Seat::all(seats).zip(&self.seats).filter(|(_, features)| features.worth > 0.0)
        {
            inputs.set(seat, &features.values());
        }
    }

    fn find_threats(&mut self, snapshot: &Snapshot<'_>) {
        let fighters = &snapshot.fighters[..];
        let prospects = &mut self.fighters[..fighters.len()];
        prospects.fill(Prospect::default());
        let (mut enemies, mut enemies_of) = (ArrayVec::<Target, MAX_FIGURES>::new(), None);
        let mut reached = [(0, 0, 0); MAX_FIGURES + 1];
        for (place, fighter) in fighters.iter().enumerate().filter(|(_, fighter)| fighter.life > 0) {
            if enemies_of.replace(fighter.seat) != Some(fighter.seat) {
                enemies.clear();
                let living =
                    (0..).zip(fighters).filter(|(_, enemy)| (enemy.seat != fighter.seat) & (enemy.life > 0));
                enemies.extend(living.map(|(place, enemy)| Target::of(place, enemy)));
            }
            // Few enemies are within reach, and which ones is hard to predict. So they are first listed without a branch.
            let (mut least_steps, mut nearest, mut count) =
                (FAR_STEPS, FAR_STEPS << 8 | i32::from(fighter.level), 0);
            for enemy in &enemies {
                let (steps, hexes) = fighter.steps_and_hexes(enemy);
                (least_steps, nearest) =
                    (least_steps.min(steps), nearest.min(hexes << 8 | i32::from(enemy.level)));
                let strike = fighter.strike_on(enemy);
                reached[count] = (enemy.place, steps as u8, strike);
                count += usize::from(strike > 0);
            }
            let moves = i32::from(fighter.moves);
            let steps = if count > 0 { least_steps.min(moves) } else { least_steps.max(moves + 1) };
            let (hexes, rise) = (nearest >> 8, i32::from(fighter.level) - (nearest & 255));
            let mut own = Prospect { steps, hexes, rise, ..Prospect::default() };
            for &(place, steps, strike) in &reached[..count] {
                let (enemy, theirs) = (&fighters[usize::from(place)], &mut prospects[usize::from(place)]);
                let (is_engaged, is_beside) = (hexes == 1, fighter.hexes[enemy.space.index()] == 1);
                let level = if is_engaged { fighter.level } else { strike - 1 };
                let blow = snapshot.blow(
                    fighter,
                    enemy,
                    i32::from(level) - i32::from(enemy.level),
                    fighter.can_shoot(enemy) & !is_beside,
                );
                // To attack anyone else, an engaged figure must take a swipe.
                let harm =
                    enemy.loss(blow) * fighter.attacks * if is_engaged & !is_beside { 0.5 } else { 1.0 };
                let is_best = harm > own.threat;
                own.second_threat = greater(own.second_threat, lesser(harm, own.threat));
                own.target = if is_best { place } else { own.target };
                own.strikes_down = if is_best { level > enemy.level } else { own.strikes_down };
                own.threat = greater(own.threat, harm);
                own.standing_threat = greater(own.standing_threat, harm * f32::from(steps == 0));
                theirs.danger += harm;
            }
            prospects[place] = Prospect { danger: prospects[place].danger, ..own };
        }
    }

    fn sum_armies(&mut self, snapshot: &Snapshot<'_>) {
        let (judge, field) = (snapshot.judge, snapshot.judge.field);
        for (squad, squad_threat) in snapshot.squads.iter().zip(&mut self.squads) {
            let first = &snapshot.fighters[squad.fighters.start];
            let (unit, worth, army) =
                (field.unit(first.id), judge.traits(first.id).worth, &mut self.seats[squad.seat.index()]);
            let [mut threat, mut standing, mut ready] = [(); 3].map(|()| Largest::new(squad.activated));
            let (mut alive, mut squad_worth, mut life, mut height, mut danger) = (0u8, 0.0, 0.0, 0.0, 0.0);
            for (fighter, prospect) in
                snapshot.fighters[squad.fighters.clone()].iter().zip(&self.fighters[squad.fighters.clone()])
            {
                if fighter.life == 0 {
                    continue;
                }
                let (own, near) = (fighter.worth(), nearness(prospect.steps, fighter.moves));
                (alive, squad_worth, life) = (alive + 1, squad_worth + own, life + f32::from(fighter.life));
                threat.add(prospect.threat);
                standing.add(prospect.standing_threat);
                ready.add(near);
                height += own * near * prospect.rise.signum() as f32 / 8.0;
                army.level += own * f32::from(fighter.level);
                army.attack_bonus += own * (f32::from(fighter.attack) - f32::from(unit.attack)) / 8.0;
                army.defense_bonus += own * (f32::from(fighter.defense) - f32::from(unit.defense)) / 8.0;
                army.pinned += own * f32::from(fighter.shoots() & (prospect.hexes == 1)) / 4.0;
                army.danger += prospect.danger / 32.0;
                let shooter = own * f32::from(fighter.shoots()) / 200.0;
                army.command += shooter * f32::from(fighter.relief.commands);
                army.next_command += shooter * f32::from(fighter.relief.next_command);
                army.exposed += own * f32::from(prospect.danger > 0.0) / 8.0;
                army.threat_from_above += prospect.threat * f32::from(prospect.strikes_down) / 2.0;
                danger += prospect.danger;
            }
            *squad_threat = threat.sum();
            if alive == 0 {
                continue;
            }
            let (punch, shoots) = (worth.punch / USUAL_WORTH, f32::from(first.shoots()));
            let (firepower, marked) =
                (punch * f32::from(alive.min(squad.activated)), f32::from(squad.markers));
            army.worth += squad_worth / ARMY_WORTH;
            army.life += life / ARMY_LIFE;
            army.figures += f32::from(alive) / 10.0;
            army.shooters += shoots * squad_worth / 8.0;
            army.frail += f32::from(unit.life == 1) * squad_worth / 8.0;
            army.flyers += f32::from(unit.powers.flying) * squad_worth / 8.0;
            army.ranged_worth += f32::from(first.range - 1) * squad_worth / 40.0;
            army.punch += punch * f32::from(alive) / 4.0;
            army.elusive += f32::from(first.dodges | first.needs_adjacency) * squad_worth / 4.0;
            army.splash += f32::from(worth.splashes) * squad_worth / 4.0;
            army.helpers += f32::from(helps(unit)) * squad_worth / 4.0;
            army.bonders += f32::from(squad.bonds != 0) * squad_worth / 8.0;
            army.toughness += worth.toughness * life / f32::from(unit.life) / 40.0;
            army.second_firepower = greater(army.second_firepower, firepower.min(army.firepower));
            army.firepower = greater(army.firepower, firepower);
            army.shooting_power = greater(army.shooting_power, shoots * firepower);
            army.longest_range = greater(army.longest_range, f32::from(first.range) / 8.0);
            army.threat = greater(army.threat, *squad_threat);
            army.standing_threat = greater(army.standing_threat, standing.sum());
            army.marked_threat += marked * *squad_threat / 3.0;
            army.best_marked_threat = greater(army.best_marked_threat, marked.min(1.0) * *squad_threat);
            army.markers += marked / 4.0;
            army.turns += squad.turns / 3.0;
            army.planned_threat += squad.turns * *squad_threat / 2.0;
            army.planned_readiness += squad.turns * punch * ready.sum() / 2.0;
            army.coming_threat += squad.goes_next * *squad_threat;
            army.coming_standing_threat += squad.goes_next * standing.sum();
            army.turns_at_risk += squad.turns * (danger / squad_worth / 2.0).min(1.0) / 2.0;
            army.readiness += punch * ready.sum() / 3.0;
            army.height += height;
            army.shooter_height += shoots * height;
        }
    }

    /// The rounds that each seat would need to destroy its enemies on level ground, were they always in reach.
    /// `waiting` has one figure for each card that has yet to arrive, and their number.
    fn add_pace<'a>(&mut self, snapshot: &Snapshot<'a>, waiting: &[(Fighter<'a>, f32)]) {
        let field = snapshot.judge.field;
        let mut squads = ArrayVec::<_, MAX_CARDS_IN_PLAY>::new();
        for squad in &snapshot.squads {
            let living = snapshot.fighters[squad.fighters.clone()].iter().filter(|fighter| fighter.life > 0);
            let (count, life) =
                living.clone().fold((0u8, 0u16), |(count, life), it| (count + 1, life + u16::from(it.life)));
            if let Some(first) = { living }.next() {
                squads.push((first, f32::from(count.min(squad.activated)) * first.attacks, f32::from(life)));
            }
        }
        for (first, count) in waiting {
            let activated = field.unit(first.id).figures;
            let _ = squads.try_push((
                first,
                count.min(activated.into()) * first.attacks,
                count * f32::from(first.life),
            ));
        }
        let mut turns = [[0.0; 2]; MAX_SEATS];
        for &(target, _, life) in &squads {
            let mut rates = [[0.0; 3]; MAX_SEATS];
            for &(attacker, attacks, _) in squads.iter().filter(|squad| squad.0.seat != target.seat) {
                let rate = attacks * snapshot.blow(attacker, target, 0, attacker.can_shoot(target)).wounds;
                let [best, sum, count] = rates[attacker.seat.index()];
                rates[attacker.seat.index()] = [greater(best, rate), sum + rate, count + 1.0];
            }
            for (turns, [best, sum, count]) in turns.iter_mut().zip(rates).filter(|(_, rates)| rates[2] > 0.0)
            {
                *turns = [turns[0] + life / (best + 0.02), turns[1] + life / (sum / count + 0.02)];
            }
        }
        for (army, turns) in self.seats.iter_mut().zip(turns).filter(|(_, turns)| turns[0] > 0.0) {
            [army.pace, army.mean_pace] = turns.map(|turns| (8.0 / (turns + 1.0)).sqrt());
        }
    }

    /// Figures that have yet to deploy or to drop count by their cards alone.
    fn add_waiting(&mut self, snapshot: &Snapshot<'_>) {
        let (judge, field) = (snapshot.judge, snapshot.judge.field);
        let mut cards = ArrayVec::<_, MAX_CARDS_IN_PLAY>::new();
        for card in &field.position.cards {
            let waiting = card.figures & field.position.waiting;
            let Some(first) = waiting.first() else { continue };
            let (unit, worth, count) = (field.unit(first), judge.traits(first).worth, waiting.len() as f32);
            let (army, all) = (&mut self.seats[card.owner.index()], count * judge.worth(first) / USUAL_WORTH);
            let (shoots, firepower) =
                (f32::from(worth.range > 1), worth.punch / USUAL_WORTH * count.min(unit.figures.into()));
            army.waiting += f32::from(field.position.round > 0) * all / 8.0;
            army.worth += all / ARMY_WORTH;
            army.life += count * f32::from(unit.life) / ARMY_LIFE;
            army.figures += count / 10.0;
            army.shooters += shoots * all / 8.0;
            army.frail += f32::from(unit.life == 1) * all / 8.0;
            army.flyers += f32::from(unit.powers.flying) * all / 8.0;
            army.toughness += worth.toughness * count / 40.0;
            army.second_firepower = greater(army.second_firepower, firepower.min(army.firepower));
            army.firepower = greater(army.firepower, firepower);
            army.shooting_power = greater(army.shooting_power, shoots * firepower);
            army.longest_range = greater(army.longest_range, f32::from(worth.range) / 8.0);
            army.ranged_worth += f32::from(worth.range.max(1) - 1) * all / 40.0;
            army.punch += worth.punch / USUAL_WORTH * count / 4.0;
            army.elusive += f32::from(unit.powers.stealth_dodge | unit.powers.thorian_speed) * all / 4.0;
            army.splash += f32::from(worth.splashes) * all / 4.0;
            army.helpers += f32::from(helps(unit)) * all / 4.0;
            cards.push((snapshot.describe(first), count));
        }
        self.add_pace(snapshot, &cards);
    }

    /// Who strikes next.
    fn add_turns(&mut self, snapshot: &Snapshot<'_>) {
        let (game, position) = (snapshot.judge.field.game, snapshot.judge.field.position);
        if position.round == 0
            || !matches!(
                position.step,
                Step::Activate
                    | Step::Move { .. }
                    | Step::MindShackle
                    | Step::Chomp
                    | Step::Attack
                    | Step::Power
            )
        {
            return;
        }
        let (turn, mut unmoved, mut attacks) = (&position.turn, Largest::new(position.turn.moves_left), 0.0);
        snapshot.places(turn.unmoved).for_each(|place| unmoved.add(self.fighters[place].threat));
        for actor in turn
            .actors
            .iter()
            .filter(|actor| actor.attacks_left > 0 && position.standing.contains(actor.figure))
        {
            let prospect = &self.fighters[snapshot.place(actor.figure)];
            let threat = if position.step == (Step::Move { figure: actor.figure }) {
                prospect.threat
            } else {
                prospect.standing_threat
            };
            attacks += if actor.target.is_some() { threat / 2.0 } else { threat };
        }
        let army = &mut self.seats[position.seat.index()];
        army.turn_threat = if turn.free.is_some() { 0.0 } else { attacks + unmoved.sum() };
        let seat = position.root().0;
        self.seats[seat.index()].has_turn = 1.0;
        self.seats[position.first.index()].goes_first = 1.0;
        let next = seat.next(game.seats());
        if next != position.first || position.marker + 1 < TURNS {
            self.seats[next.index()].next_threat = self.seats[next.index()].coming_threat;
        }
    }

    fn compare_seats(&mut self, snapshot: &Snapshot<'_>) {
        let (field, seats) = (snapshot.judge.field, snapshot.judge.field.game.seats());
        let (armies, lateness) = (&mut self.seats[..seats], lateness(snapshot));
        let mut scores = [0.0; MAX_SEATS];
        if lateness > 0.0 {
            for (seat, score) in Seat::all(seats).zip(&mut scores) {
                *score = score_at_the_end(snapshot, seat);
            }
        }
        let total = |part: fn(&SeatFeatures) -> f32| armies.iter().map(part).sum::<f32>();
        let (playing, worth) = (total(|army| f32::from(army.worth > 0.0)), total(|army| army.worth));
        let roots = [
            total(|army| army.worth.sqrt()),
            total(|army| army.life.sqrt()),
            total(|army| army.firepower.sqrt()),
            total(|army| army.pace),
            total(|army| army.mean_pace),
        ];
        let (shooters, readiness) = (total(|army| army.shooters), total(|army| army.readiness));
        let (threat, marked_threat) = (total(|army| army.threat), total(|army| army.marked_threat));
        let (level, rivals) =
            (total(|army| army.level) / (worth * ARMY_WORTH).max(0.01), (playing - 1.0).max(1.0));
        for (seat, army) in armies.iter_mut().enumerate().filter(|(_, army)| army.worth > 0.0) {
            let share = |own: f32, all: f32| 4.0 * (playing * own.sqrt() / all.max(0.01) - 1.0);
            army.worth_share = share(army.worth, roots[0]);
            army.life_share = share(army.life, roots[1]);
            army.firepower_share = share(army.firepower, roots[2]);
            if roots[3] > 0.0 {
                army.pace_share = share(army.pace * army.pace, roots[3]);
                army.mean_pace_share = share(army.mean_pace * army.mean_pace, roots[4]);
            }
            army.root_shooters = army.shooters.sqrt();
            army.root_worth = 2.0 * army.worth.sqrt() - 1.0;
            army.level = (army.level / (army.worth * ARMY_WORTH) - level).clamp(-4.0, 4.0) / 2.0;
            army.rival_worth = (worth - army.worth) / rivals;
            army.rival_shooters = (shooters - army.shooters) / rivals;
            army.rival_threat = (threat - army.threat) / rivals;
            army.rival_marked_threat = (marked_threat - army.marked_threat) / rivals;
            army.rival_readiness = (readiness - army.readiness) / rivals;
            army.rivals = rivals - 1.0;
            army.rounds_left = rounds_left(snapshot).min(12.0) / 8.0;
            army.marking = f32::from(matches!(field.position.step, Step::Mark { .. }));
            army.deploying = f32::from(field.position.round == 0);
            army.marker = f32::from(field.position.marker) / f32::from(TURNS);
            let best_rival =
                (0..seats).filter(|&other| other != seat).map(|other| scores[other]).fold(0.0, greater);
            let lead = lateness * (scores[seat] - best_rival) / (scores[seat] + best_rival + 1.0).sqrt();
            match field.game.setup.ending {
                Ending::LastStorm { .. } => army.last_storm_lead = lead,
                Ending::IceAndSnow { .. } => army.ice_lead = lead,
                Ending::Points => army.points_lead = lead,
            }
        }
    }
}
