//! The names of Heroscape's metrics.

use indexmap::IndexMap;

use crate::engine::{Game, Seat, WHOLE_WIN};
use crate::games::heroscape::content::{Ending, Glyph, MAX_FIGURES};
use crate::games::heroscape::rules::{Cause, Finish, Heroscape};
use crate::input::slug;
use crate::stats::{Metric, MetricId, MetricList};

/// No count of one game is higher than this.
const MOST: f64 = 1e6;

/// Each with its part of a metric's name, and its label.
pub const CAUSES: [(Cause, &str, &str); 11] = [
    (Cause::Attack, "attack", "Normal attacks"),
    (Cause::SpecialAttack, "special_attack", "Special attacks"),
    (Cause::CounterStrike, "counter_strike", "Counter Strike"),
    (Cause::Chomp, "chomp", "Chomp"),
    (Cause::Swipe, "swipe", "Swipes"),
    (Cause::Fall, "fall", "Falls"),
    (Cause::Mitonsoul, "mitonsoul", "Mitonsoul"),
    (Cause::Storm, "storm", "The storm"),
    (Cause::LastStorm, "last_storm", "The last storm"),
    (Cause::Lava, "lava", "Lava"),
    (Cause::Power, "power", "Other powers"),
];

pub const FINISHES: [(Finish, &str, &str); 4] = [
    (Finish::Battle, "battle", "An army is destroyed in battle"),
    (Finish::Storm, "storm", "The storm destroys an army"),
    (Finish::RoundLimit, "round_limit", "The rounds run out"),
    (Finish::LastStorm, "last_storm", "The last storm decides"),
];

/// The powers whose uses are counted.
#[derive(Clone, Copy)]
pub enum Use {
    Flying,
    Traverse,
    Grapple,
    Drop,
    Charge,
    Shackle,
    Chomp,
    Clone,
    Grenade,
    Explosion,
    FireLine,
    Spirit,
}

/// In the order of [`Use`].
pub const USES: [&str; 12] = [
    "Flying",
    "Glacier Traverse",
    "Grapple Gun",
    "The Drop",
    "Berserker Charge",
    "Mind Shackle",
    "Chomp",
    "Water Clone",
    "Grenade",
    "Explosion",
    "Fire Line",
    "Spirit",
];

impl Heroscape {
    pub(super) fn has_storm(&self) -> bool {
        self.setup.storm.roll > 0
    }

    pub(super) fn has_last_storm(&self) -> bool {
        matches!(self.setup.ending, Ending::LastStorm { .. })
    }

    pub(super) fn has_brandar(&self) -> bool {
        self.glyphs.iter().any(|lying| lying.glyph == Some(Glyph::Brandar))
    }

    pub(super) fn can_be_caused(&self, cause: Cause) -> bool {
        match cause {
            Cause::Storm => self.has_storm(),
            Cause::LastStorm => self.has_last_storm(),
            Cause::Lava => !self.atlas.board.burning().is_empty(),
            Cause::Power => self.roster.iter().any(|&card| !self.unit(card).script.effects.is_empty()),
            Cause::Mitonsoul => {
                self.glyphs.iter().any(|g| g.glyph.is_none_or(|glyph| glyph == Glyph::Mitonsoul))
            }
            _ => true,
        }
    }

    pub(super) fn can_finish(&self, how: Finish) -> bool {
        match how {
            Finish::Battle => true,
            Finish::Storm => self.has_storm(),
            Finish::RoundLimit => !self.has_last_storm(),
            Finish::LastStorm => self.has_last_storm(),
        }
    }
}

#[derive(Clone)]
pub struct SeatIds {
    /// By round, from the first.
    pub survival: Vec<MetricId>,
    pub figures_left: MetricId,
    pub storm_wounds: MetricId,
    /// Whether it ever held Brandar, and at the end of how many rounds.
    pub brandar: Option<[MetricId; 2]>,
    pub last_storm_wins: Option<MetricId>,
}

#[derive(Clone, Copy)]
pub struct UnitIds {
    pub survival: MetricId,
    pub kills: MetricId,
    pub turns: MetricId,
}

/// Where each figure goes on a scorecard. A metric that a setup cannot have is `None`.
#[derive(Clone)]
pub struct Ids {
    pub rounds: MetricId,
    pub seats: Vec<SeatIds>,
    pub storm_rate: Option<MetricId>,
    /// The skulls of one roll, and the most figures that one round's storm destroyed.
    pub storm: Option<[MetricId; 2]>,
    pub last_storm_reached: Option<MetricId>,
    pub deaths: [Option<MetricId>; CAUSES.len()],
    pub finishes: [Option<MetricId>; FINISHES.len()],
    pub no_fighting: MetricId,
    pub left_out: MetricId,
    pub comeback: MetricId,
    pub uses: [MetricId; USES.len()],
    /// Those of the written powers that take steps, and by card the place of each of its powers among them.
    pub written: Vec<MetricId>,
    pub written_places: Vec<Vec<Option<usize>>>,
    pub cut_short: Option<MetricId>,
    /// By card.
    pub units: Vec<Option<UnitIds>>,
    /// By space.
    pub deaths_at: Vec<MetricId>,
}

fn count(name: impl Into<String>, label: impl Into<String>) -> Metric {
    Metric::mean(name, label, 0.0, MOST)
}

impl Ids {
    pub fn declare(game: &Heroscape, list: &mut MetricList) -> Self {
        let (setup, board) = (&game.setup, &game.atlas.board);
        let last_dice = if let Ending::LastStorm { dice } = setup.ending { dice } else { 0 };
        let rounds = list.add(Metric::mean("rounds", "Rounds in a game", 0.0, setup.rounds.into()));
        let storm_rate = game
            .has_storm()
            .then(|| list.add(Metric::rate("storm.rate", "Storm rolls that bring the storm")));
        let storm = (game.has_storm() || game.has_last_storm()).then(|| {
            let dice = f64::from(setup.storm.dice.max(last_dice));
            let most =
                Metric::mean("storm.most_deaths", "Most figures lost to one storm", 0.0, MAX_FIGURES as f64);
            [
                list.add(Metric::mean("storm.skulls", "Skulls in one roll of the storm", 0.0, dice)),
                list.add(most),
            ]
        });
        let last_storm_reached = game
            .has_last_storm()
            .then(|| list.add(Metric::rate("last_storm.reached", "Games that reach the last storm")));
        let finishes = FINISHES.map(|(how, name, label)| {
            let metric =
                Metric::rate(format!("ending.{name}"), format!("How games end: {}", label.to_lowercase()));
            game.can_finish(how).then(|| list.add(metric))
        });
        let deaths = CAUSES.map(|(cause, name, label)| {
            game.can_be_caused(cause)
                .then(|| list.add(count(format!("deaths.{name}"), format!("{label}: figures destroyed"))))
        });
        let no_fighting = list.add(Metric::rate("no_fighting", "Games with no attack"));
        let left_out = list.add(Metric::rate("left_out", "Games in which a figure found no room"));
        let comeback = list.add(count("comeback", "Most points by which the winner trailed"));
        let seats = Seat::all(game.seats()).map(|seat| SeatIds::declare(game, seat, list)).collect();
        let uses = USES.map(|power| {
            list.add(count(format!("power.{}", slug(power)), format!("{power}: uses in a game that has it")))
        });
        let (mut written, mut written_places) = (IndexMap::new(), vec![Vec::new(); setup.cards.len()]);
        for &card in &game.roster {
            for power in &game.unit(card).powers.written {
                let is_counted =
                    power.rule.effects.iter().any(|it| it.steps.iter().any(|step| step.deed.is_seen()));
                let place = is_counted.then(|| {
                    let (name, label) = (
                        format!("power.{}", power.name),
                        format!("{}: uses in a game that has it", power.title()),
                    );
                    let entry = written.entry(&power.name);
                    let place = entry.index();
                    entry.or_insert_with(|| list.add(count(name, label)));
                    place
                });
                written_places[usize::from(card)].push(place);
            }
        }
        let cut_short = (!written.is_empty()).then(|| {
            list.add(Metric::rate("powers_cut_short", "Games in which powers set each other off without end"))
        });
        let mut units = vec![None; setup.cards.len()];
        for &card in &game.roster {
            let (name, key) = (&game.unit(card).name, slug(&game.unit(card).name));
            units[usize::from(card)] = Some(UnitIds {
                survival: list.add(Metric::rate(
                    format!("unit.{key}.survival"),
                    format!("{name}: figures alive at the end"),
                )),
                kills: list.add(count(
                    format!("unit.{key}.kills"),
                    format!("{name}: enemy figures destroyed by a card"),
                )),
                turns: list.add(count(format!("unit.{key}.turns"), format!("{name}: turns taken by a card"))),
            });
        }
        let deaths_at = board.spaces().map(|space| {
            list.add(
                count(format!("deaths.space{}", space.index()), format!("Deaths at {}", board.hex(space)))
                    .chart_only(),
            )
        });
        let deaths_at = deaths_at.collect();
        Self {
            rounds,
            seats,
            storm_rate,
            storm,
            last_storm_reached,
            deaths,
            finishes,
            no_fighting,
            left_out,
            comeback,
            uses,
            written: written.into_values().collect(),
            written_places,
            cut_short,
            units,
            deaths_at,
        }
    }
}

impl SeatIds {
    fn declare(game: &Heroscape, seat: Seat, list: &mut MetricList) -> Self {
        let n = seat.number();
        let survival = (1..=game.setup.rounds).map(|round| {
            list.add(Metric::rate(
                format!("survival.seat{n}.round{round}"),
                format!("{seat} is alive after round {round}"),
            ))
        });
        Self {
            survival: survival.collect(),
            figures_left: list.add(Metric::mean(
                format!("figures_left.seat{n}"),
                format!("{seat}: figures left at the end"),
                0.0,
                MAX_FIGURES as f64,
            )),
            storm_wounds: list
                .add(count(format!("storm.wounds.seat{n}"), format!("{seat}: wounds from storms"))),
            brandar: game.has_brandar().then(|| {
                let rounds = Metric::rate(
                    format!("brandar.rounds.seat{n}"),
                    format!("Rounds that end with {seat} on Brandar"),
                );
                [
                    list.add(Metric::rate(
                        format!("brandar.held.seat{n}"),
                        format!("{seat} holds Brandar at some time"),
                    )),
                    list.add(rounds),
                ]
            }),
            last_storm_wins: game.has_last_storm().then(|| {
                let wins =
                    Metric::rate(format!("last_storm.win.seat{n}"), format!("Last storms that {seat} wins"));
                list.add(wins.in_parts(WHOLE_WIN as u32))
            }),
        }
    }
}
