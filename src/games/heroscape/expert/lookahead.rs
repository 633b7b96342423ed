//! What the learned value expects of a wound, and so of an attack.

use arrayvec::ArrayVec;

use super::position::Prospects;
use super::snapshot::Snapshot;
use crate::engine::MAX_SEATS;
use crate::games::heroscape::bots::Blow;
use crate::games::heroscape::content::MAX_FIGURES;
use crate::games::heroscape::rules::{Action, Field, FigureId};
use crate::learn::{Chances, SeatInputs, Value};

/// The most figures that one attack is judged by.
const MOST_HIT: usize = 16;

/// The figures that an attack would hit, each with the exact expectation of the dice.
pub type Hits = ArrayVec<(FigureId, Blow), MOST_HIT>;

/// The attacker and the hits of an action that is an attack.
pub fn hits(snapshot: &Snapshot<'_>, action: Action) -> Option<(FigureId, Hits)> {
    let (field, blows): (Field<'_>, _) = (snapshot.judge.field, snapshot.judge.lore.blows);
    let hit = |figure, target, dice| {
        let dodges = field.unit(target).powers.stealth_dodge && !field.are_adjacent(figure, target);
        (target, blows.blow(dice, field.defense_dice(target, figure), field.figure(target).life, dodges))
    };
    if let Action::Attack { figure, target } = action {
        let dice = field.base_attack(figure)
            + field.attack_bonus(figure, target, field.are_adjacent(figure, target));
        return Some((figure, [hit(figure, target, dice)].into_iter().collect()));
    }
    let special = field.special_attack(action)?;
    Some((
        special.figure,
        special.hit.iter().take(MOST_HIT).map(|target| hit(special.figure, target, special.dice)).collect(),
    ))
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
