//! What written powers say of a position: who fits a filter, what holds, and what a stat gains.

use super::PowerId;
use super::script::Sieve;
use crate::games::heroscape::board::{Space, Stance};
use crate::games::heroscape::content::effects::{
    Amount, Condition, Count, Fact, FilterId, Passive, Role, Stat, Test, Whom, Written,
};
use crate::games::heroscape::rules::{Field, FigureId, FigureSet, Heroscape};

/// The kind of attack that a moment is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    None,
    Normal,
    /// With its power, if that is a written one.
    Special(Option<PowerId>),
    Swipe,
}

/// The figures that a sentence can point at, and what is known of the moment.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub power: PowerId,
    pub holder: FigureId,
    pub it: FigureId,
    pub target: FigureId,
    pub former: FigureId,
    pub blow: Blow,
    /// Whether `it` and the target count as adjacent, and `it` as having moved, wherever they now stand.
    pub adjacent: Option<bool>,
    pub moving: bool,
    pub wounds: u8,
    pub skulls: u8,
    pub roll: u8,
    pub lethal: bool,
    pub all_skulls: bool,
    pub defended: bool,
}

impl Scene {
    #[inline]
    pub fn of(figure: FigureId) -> Self {
        Self::between(figure, FigureId::NOBODY, Blow::None)
    }

    #[inline]
    pub fn between(it: FigureId, target: FigureId, blow: Blow) -> Self {
        Self {
            power: PowerId::default(),
            holder: it,
            it,
            target,
            former: target,
            blow,
            adjacent: None,
            moving: false,
            wounds: 0,
            skulls: 0,
            roll: 0,
            lethal: false,
            all_skulls: false,
            defended: false,
        }
    }

    /// The same moment, as the target sees it.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { holder: self.target, it: self.target, target: self.it, former: self.it, moving: false, ..self }
    }

    #[inline]
    pub fn role(&self, role: Role) -> FigureId {
        match role {
            Role::Holder => self.holder,
            Role::It => self.it,
            Role::Target => self.target,
            Role::Former => self.former,
        }
    }
}

impl Heroscape {
    #[inline]
    pub fn power(&self, id: PowerId) -> &Written {
        &self.unit(id.form).powers.written[usize::from(id.index)]
    }
}

/// A scene in a position.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub field: Field<'a>,
    pub scene: Scene,
    /// The power that a d20 is being rolled for.
    rolling: &'a str,
}

impl<'a> Query<'a> {
    #[inline]
    fn sieve(&self, filter: FilterId) -> &'a Sieve {
        let PowerId { form, index } = self.scene.power;
        &self.field.game.unit(form).script.sieves[usize::from(index)][filter]
    }

    /// The figures that fit: of those on the battlefield, unless it asks for others.
    pub fn figures(&self, filter: FilterId) -> FigureSet {
        let (position, sieve) = (self.field.position, self.sieve(filter));
        let holder = &position[self.scene.holder];
        let mut among = position.standing;
        for (wanted, test) in &sieve.tests {
            among = match (*wanted, test) {
                (true, Test::Destroyed) => {
                    let all = position.cards.iter().fold(FigureSet::NONE, |all, card| all | card.figures);
                    return (all - position.standing - position.waiting).those(|it| self.fits(filter, it));
                }
                (false, Test::Destroyed) => {
                    return (position.standing | position.waiting).those(|it| self.fits(filter, it));
                }
                (true, Test::Waiting) => return position.waiting.those(|it| self.fits(filter, it)),
                (true, Test::Own) => among & position.army(holder.owner),
                (false, Test::Own) => among - position.army(holder.owner),
                (true, Test::Fellow(Role::Holder)) => among & position.card(holder.card).figures,
                (true, &Test::Is(role)) => among & FigureSet::only(self.scene.role(role)),
                _ => among,
            };
        }
        among.those(|figure| self.fits(filter, figure))
    }

    pub fn whom(&self, whom: Whom) -> FigureSet {
        match whom {
            Whom::Each(filter) => self.figures(filter),
            Whom::One(role) => {
                let figure = self.scene.role(role);
                FigureSet::only_if(figure, figure != FigureId::NOBODY)
            }
        }
    }

    pub fn fits(&self, filter: FilterId, figure: FigureId) -> bool {
        let (sieve, it) = (self.sieve(filter), self.field.figure(figure));
        figure != FigureId::NOBODY
            && sieve.fits(it.form)
            && self.is_ground(filter, it.stance)
            && sieve.tests.iter().all(|(wanted, test)| self.passes(test, figure) == *wanted)
    }

    /// Whether a stance is on the terrain that a filter asks for. One end is enough.
    #[inline]
    pub fn is_ground(&self, filter: FilterId, Stance(one, other): Stance) -> bool {
        let grounds = &self.sieve(filter).grounds;
        grounds.iter().all(|(wanted, spaces)| (spaces.contains(one) | spaces.contains(other)) == *wanted)
    }

    fn passes(&self, test: &Test, figure: FigureId) -> bool {
        let (field, position, scene) = (self.field, self.field.position, &self.scene);
        let (me, it, holder) = (&position[figure], &position[scene.it], &position[scene.holder]);
        let anchor = |role| Some(scene.role(role)).filter(|&anchor| anchor != FigureId::NOBODY);
        let actor = || position.turn.actors.iter().find(|actor| actor.figure == scene.it);
        let start = || actor().map_or(it.stance, |actor| actor.start);
        match *test {
            // The sieve has answered these.
            Test::Traits(_) | Test::On(_) => true,
            Test::Near(ref words) => {
                me.stance.spaces().any(|space| words.iter().any(|word| field.is_near(word, space, me.height)))
            }
            Test::Own => me.owner == holder.owner,
            Test::Fellow(role) => anchor(role).is_some_and(|anchor| position[anchor].card == me.card),
            Test::Is(role) => scene.role(role) == figure,
            Test::Adjacent(role) => match scene.adjacent {
                Some(adjacent) if scene.role(role) == scene.it && figure == scene.target => adjacent,
                _ => anchor(role).is_some_and(|anchor| field.were_adjacent(anchor, figure)),
            },
            Test::Within(spaces, role) => {
                anchor(role).is_some_and(|one| field.distance(one, figure) <= spaces)
            }
            Test::InSight(role) => anchor(role).is_some_and(|viewer| {
                let is_friend = position[viewer].owner == me.owner;
                viewer == figure
                    || field.sees(viewer, figure) && (is_friend || !field.is_hidden(figure))
                    || field.were_adjacent(viewer, figure)
            }),
            Test::Lower => me.level < it.level,
            Test::Level => me.level == it.level,
            Test::LevelsApart(levels) => me.level.abs_diff(it.level) <= levels,
            Test::Reachable(above, below) => {
                let head = it.level.saturating_add(it.height);
                (it.level.saturating_sub(below)..=head.saturating_add(above)).contains(&me.level)
            }
            Test::Engaged => {
                figure == scene.it && scene.adjacent == Some(true) && position[scene.target].owner != me.owner
                    || !field.engaged_with(figure).is_empty()
            }
            Test::Wounded(least) => field.wounds(figure) >= least,
            Test::Markers(least) => position.card(me.card).markers >= least,
            Test::Moved => position.powers.moved.contains(figure) || scene.moving && figure == scene.it,
            Test::Attacked => actor().is_some_and(|actor| actor.attacked.contains(figure)),
            Test::Chosen => position.card(holder.card).chosen.is_some_and(|card| card == me.card),
            Test::Touching(least, inner) => {
                field.neighbours(figure).those(|other| self.fits(inner, other)).len() >= least.into()
            }
            Test::BeganAway(2) => !field.neighbours_in(scene.it, start()).contains(figure),
            Test::BeganAway(spaces) => field.board().between(start(), me.stance) >= spaces,
            Test::PassedOver => {
                let legs = [start(), it.stance].map(|end| field.board().between(end, me.stance));
                start() != it.stance && legs[0].saturating_add(legs[1]) <= field.allowance(scene.it)
            }
            Test::Destroyed => !(position.standing | position.waiting).contains(figure),
            Test::Waiting => position.waiting.contains(figure),
        }
    }

    #[inline]
    pub fn all_hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|&condition| self.holds(condition))
    }

    pub fn holds(&self, condition: Condition) -> bool {
        let (position, scene) = (self.field.position, &self.scene);
        let holder = &position[scene.holder];
        let own = || position.cards.iter().filter(|card| card.owner == holder.owner);
        let is_such = |filter, figures: FigureSet| {
            figures.first().is_none_or(|figure| self.sieve(filter).fits(position[figure].form))
        };
        match condition {
            Condition::Is(role, filter) => self.fits(filter, scene.role(role)),
            Condition::AtLeast(least, filter) => self.figures(filter).len() >= least.into(),
            Condition::NoneOf(filter) => self.figures(filter).is_empty(),
            Condition::EveryCard(filter) => {
                own().all(|card| is_such(filter, card.figures & (position.standing | position.waiting)))
            }
            Condition::EveryMarker(filter) => {
                own().all(|card| card.markers == 0 || is_such(filter, card.figures))
            }
            Condition::Roll(least, most) => (least..=most).contains(&scene.roll),
            Condition::Wounds(least) => scene.wounds >= least,
            Condition::Skulls(least) => scene.skulls >= least,
            Condition::Tokens(least) => position.card(holder.card).tokens >= least,
            Condition::Marker(marker) => position.marker + 1 == marker,
            Condition::Round(round) => position.round == round,
            Condition::RollingFor(filter) => {
                let tests = &self.field.game.power(scene.power).rule.filters[filter];
                matches!(&tests[0].1, Test::Traits(names) if names.iter().any(|name| name == self.rolling))
            }
            Condition::Fact(wanted, fact) => wanted == self.is_fact(fact),
        }
    }

    fn is_fact(&self, fact: Fact) -> bool {
        let (position, scene) = (self.field.position, &self.scene);
        match fact {
            Fact::Attack => matches!(scene.blow, Blow::Normal | Blow::Special(_)),
            Fact::Normal => scene.blow == Blow::Normal,
            Fact::Special => matches!(scene.blow, Blow::Special(_)),
            Fact::ThisAttack => scene.blow == Blow::Special(Some(scene.power)),
            Fact::Swipe => scene.blow == Blow::Swipe,
            Fact::Lethal => scene.lethal,
            Fact::Unharmed => scene.wounds == 0,
            Fact::Defended => scene.defended,
            Fact::AllSkulls => scene.all_skulls,
            Fact::Blank => position.turn.rolled_blank,
            Fact::Revealed => position.turn.is_revealed,
            Fact::Bonded => position.turn.bonded,
            Fact::Opening => position.turn.actors.iter().all(|actor| actor.target.is_none()),
            Fact::Tokenless => position.card(position[scene.holder].card).tokens == 0,
        }
    }

    pub fn amount(&self, Amount { each, per, most }: Amount) -> i32 {
        let (field, position, scene) = (self.field, self.field.position, &self.scene);
        let card = || position.card(position[scene.holder].card);
        let count: i32 = match per {
            None => return each.into(),
            Some(Count::Figures(filter)) => self.figures(filter).len() as i32,
            Some(Count::WoundsOn(filter)) => {
                self.figures(filter).iter().map(|it| i32::from(field.wounds(it))).sum()
            }
            Some(Count::Wounds) => scene.wounds.into(),
            Some(Count::WoundsThisTurn) => {
                let actors = position.turn.actors.iter().filter(|actor| actor.target == Some(scene.target));
                actors.map(|actor| i32::from(actor.wounds)).sum()
            }
            Some(Count::Spaces) if scene.target == FigureId::NOBODY => 0,
            Some(Count::Spaces) => field.distance(scene.it, scene.target).into(),
            Some(Count::Height) => position[scene.it].height.into(),
            Some(Count::Tokens) => card().tokens.into(),
            Some(Count::Markers) => card().markers.into(),
            Some(Count::Rolled) => scene.roll.into(),
        };
        (i32::from(each) * count).clamp(-i32::from(most), most.into())
    }

    /// An amount that cannot be less than nothing.
    #[inline]
    pub fn count(&self, amount: Amount) -> u8 {
        self.amount(amount).clamp(0, MOST_COUNTED) as u8
    }

    /// What one passive of `holder` gives the figure that the scene is about, if it applies.
    #[inline]
    fn given(&self, holder: FigureId, index: u8, passive: &Passive) -> Option<i32> {
        let power = PowerId { form: self.field.figure(holder).form, index };
        let query = Self { scene: Scene { holder, power, ..self.scene }, ..*self };
        if let Some(whom) = passive.whom {
            let around = Self { scene: Scene { it: holder, adjacent: None, ..query.scene }, ..query };
            around.fits(whom, self.scene.it).then_some(())?;
        }
        query.all_hold(&passive.conditions).then(|| query.amount(passive.amount))
    }

    /// Tells what each passive and boost among `stats` gives the figure that the scene is about.
    fn each_gain(&self, stats: u64, mut gain: impl FnMut(Stat, i32)) {
        let (field, powers, it) = (self.field, &self.field.position.powers, self.scene.it);
        let has_target = self.scene.target != FigureId::NOBODY;
        let is_asked =
            |passive: &Passive| passive.stat.bit() & stats != 0 && (has_target || !passive.needs_target);
        let script = &field.unit(it).script;
        if script.own & stats != 0 {
            for (index, passive) in script.passives.iter().filter(|(_, it)| it.whom.is_none() && is_asked(it))
            {
                self.given(it, *index, passive).into_iter().for_each(|amount| gain(passive.stat, amount));
            }
        }
        if powers.shared & stats == 0 {
            return;
        }
        let (givers, form) = (powers.givers & field.position.standing, field.figure(it).form);
        for giver in givers.iter().filter(|&giver| field.unit(giver).script.gives & stats != 0) {
            let script = &field.unit(giver).script;
            for (index, passive) in script.passives.iter().filter(|(_, passive)| is_asked(passive)) {
                if !passive.whom.is_some_and(|whom| script.admits(*index, whom, form)) {
                    continue;
                }
                let Some(amount) = self.given(giver, *index, passive) else { continue };
                let earlier =
                    field.position.survivors(field.figure(giver).card).iter().take_while(|&it| it != giver);
                if passive.stacks || { earlier }.all(|other| self.given(other, *index, passive).is_none()) {
                    gain(passive.stat, amount);
                }
            }
        }
        let boosts =
            powers.boosts.iter().filter(|boost| boost.stat.bit() & stats != 0 && boost.figures.contains(it));
        boosts.for_each(|boost| gain(boost.stat, boost.amount.into()));
    }
}

/// No step deals in more wounds, dice or spaces than this.
const MOST_COUNTED: i32 = 100;

impl<'a> Field<'a> {
    #[inline]
    pub fn query(self, scene: Scene) -> Query<'a> {
        Query { field: self, scene, rolling: "" }
    }

    /// Whether any written power could change one of these stats for a figure.
    #[inline(always)]
    pub fn may_gain(self, figure: FigureId, stats: u64) -> bool {
        self.position.powers.stats & stats != 0
            && (self.unit(figure).script.own | self.position.powers.shared) & stats != 0
    }

    /// What written powers add to a stat of the figure that a scene is about.
    #[inline(always)]
    pub fn gain_in(self, stat: Stat, scene: Scene) -> i32 {
        if self.may_gain(scene.it, stat.bit()) { self.sum_gains(stat, scene, "") } else { 0 }
    }

    #[inline(always)]
    pub fn gain(self, stat: Stat, figure: FigureId) -> i32 {
        self.gain_in(stat, Scene::of(figure))
    }

    #[inline(never)]
    fn sum_gains(self, stat: Stat, scene: Scene, rolling: &str) -> i32 {
        let mut sum = 0;
        Query { field: self, scene, rolling }.each_gain(stat.bit(), |_, amount| sum += amount);
        sum
    }

    /// Tells each gain in several stats at once.
    #[inline(always)]
    pub fn each_gain(self, stats: u64, scene: Scene, gain: impl FnMut(Stat, i32)) {
        if self.may_gain(scene.it, stats) {
            self.query(scene).each_gain(stats, gain);
        }
    }

    #[inline(always)]
    pub fn has(self, stat: Stat, figure: FigureId) -> bool {
        self.gain(stat, figure) > 0
    }

    /// What is added to a figure's d20 for the power of this name.
    #[inline]
    pub fn d20_bonus(self, figure: FigureId, power: &str) -> i32 {
        if self.may_gain(figure, Stat::D20.bit()) {
            self.sum_gains(Stat::D20, Scene::of(figure), power)
        } else {
            0
        }
    }

    /// Whether only adjacent enemies see it.
    #[inline]
    pub fn is_hidden(self, figure: FigureId) -> bool {
        self.has(Stat::Hidden, figure)
            || self.has(Stat::HiddenUnengaged, figure) && self.engaged_with(figure).is_empty()
    }

    #[inline]
    pub fn wounds(self, figure: FigureId) -> u8 {
        self.unit(figure).life - self.figure(figure).life
    }

    /// Whether two figures are adjacent, where one that is destroyed counts from where it last stood.
    fn were_adjacent(self, one: FigureId, other: FigureId) -> bool {
        if self.position.standing.contains(other) {
            self.are_adjacent(one, other)
        } else {
            self.are_adjacent(other, one)
        }
    }

    fn is_near(self, obstacle: &str, space: Space, height: u8) -> bool {
        match obstacle {
            "tree" => self.board().is_beside_tree(space, height),
            "jungle" => self.board().is_beside_jungle(space, height),
            _ => self.board().is_beside_glacier(space, height),
        }
    }
}
