//! What the learned value expects of a wound, and so of an attack.

use arrayvec::ArrayVec;

use super::position::Prospects;
use super::snapshot::Snapshot;
use crate::engine::MAX_SEATS;
use crate::games::heroscape::bots::{Blow, each_outcome};
use crate::games::heroscape::content::MAX_FIGURES;
use crate::games::heroscape::content::effects::Stat;
use crate::games::heroscape::rules::{self, Action, Field, FigureId, Reading, Scene};
use crate::learn::{Chances, SeatInputs, Value};

/// The most figures that one attack is judged by.
const MOST_HIT: usize = 16;

/// The figures that an attack would hit, each with the exact expectation of the dice.
pub type Hits = ArrayVec<(FigureId, Blow), MOST_HIT>;

/// The attacker and the hits of an action that is an attack.
pub fn hits(snapshot: &Snapshot<'_>, action: Action) -> Option<(FigureId, Hits)> {
    let field = snapshot.judge.field;
    let hit = |attack: Scene, dice: [u8; 2]| {
        (attack.target, expected(snapshot, dice, field.reading(attack), field.figure(attack.target).life))
    };
    if let Action::Attack { figure, target } = action {
        let (attack, dice) = normal_attack(field, figure, target);
        return Some((figure, [hit(attack, dice)].into_iter().collect()));
    }
    let special = field.special_attack(action)?;
    let hits = (special.hit & field.position.standing).iter().take(MOST_HIT).map(|target| {
        let adjacent = field.are_adjacent(special.figure, target);
        let attack = Scene::attack(special.figure, target, rules::Blow::of(special.kind), adjacent);
        hit(attack, [special.dice, field.special_defense(special, target, adjacent)])
    });
    Some((special.figure, hits.collect()))
}

/// A normal attack, with its attack dice and its defense dice.
#[inline]
pub fn normal_attack(field: Field<'_>, figure: FigureId, target: FigureId) -> (Scene, [u8; 2]) {
    let attack = Scene::attack(figure, target, rules::Blow::Normal, field.are_adjacent(figure, target));
    (attack, [field.attack_dice(attack), field.defense_against(attack)])
}

fn expected(snapshot: &Snapshot<'_>, dice: [u8; 2], reading: Reading, life: u8) -> Blow {
    if reading.is_plain() {
        return snapshot.judge.precomputed.blows.blow(dice[0], dice[1], life, reading.has(Stat::Dodges));
    }
    let mut blow = Blow::default();
    each_outcome(dice, reading, life, |[wounds, _], chance| {
        blow.wounds += chance * f32::from(wounds.min(life));
        blow.kills += chance * f32::from(wounds >= life);
    });
    blow
}

/// How each seat's chance would change by one wound on a fighter, and by its destruction.
#[derive(Clone, Copy)]
pub struct Stake {
    wound: Chances,
    death: Chances,
    life: f32,
}

impl Stake {
    /// The change that a blow is expected to bring. Wounds short of the last count alike.
    pub fn of(&self, blow: Blow) -> Chances {
        let wounds = blow.wounds - blow.kills * self.life;
        std::array::from_fn(|seat| wounds * self.wound[seat] + blow.kills * self.death[seat])
    }
}

/// Works out the stakes of one position as they are asked for.
pub struct Lookahead {
    prospects: Prospects,
    pub inputs: SeatInputs,
    stakes: [Option<Stake>; MAX_FIGURES],
}

impl Lookahead {
    pub fn new() -> Self {
        Self { prospects: Prospects::new(), inputs: SeatInputs::default(), stakes: [None; _] }
    }

    pub fn forget(&mut self, snapshot: &Snapshot<'_>) {
        self.stakes[..snapshot.fighters.len()].fill(None);
    }

    pub fn chances(&mut self, snapshot: &Snapshot<'_>, value: Value<'_>) -> Chances {
        self.prospects.chances(snapshot, value, &mut self.inputs)
    }

    /// Finds the stake of `figure`, if it is not known yet. `now` is the value of the snapshot, which is left as it was.
    pub fn find_stake(
        &mut self,
        snapshot: &mut Snapshot<'_>,
        value: Value<'_>,
        now: &Chances,
        figure: FigureId,
    ) {
        let place = snapshot.place(figure);
        if self.stakes[place].is_some() {
            return;
        }
        let life = snapshot.fighters[place].life;
        let mut change_at = |life_left: u8| -> Chances {
            snapshot.fighters[place].life = life_left;
            let then = self.chances(snapshot, value);
            std::array::from_fn(|seat| then[seat] - now[seat])
        };
        let (wound, death) = (if life > 1 { change_at(life - 1) } else { [0.0; MAX_SEATS] }, change_at(0));
        snapshot.fighters[place].life = life;
        self.stakes[place] = Some(Stake { wound, death, life: life.into() });
    }

    /// The change in each seat's chance that a blow on a figure is expected to bring, once its stake has been found.
    pub fn change(&self, snapshot: &Snapshot<'_>, figure: FigureId, blow: Blow) -> Chances {
        self.stakes[snapshot.place(figure)].map_or([0.0; MAX_SEATS], |stake| stake.of(blow))
    }
}

/// A blow that has fallen.
pub fn certain(wounds: u8, life: u8) -> Blow {
    Blow { wounds: wounds.min(life).into(), kills: f32::from(wounds >= life) }
}
