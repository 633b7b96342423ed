//! Events in the rulebook's words.

use serde_json::{Value, json};

use crate::engine::{Game, Seat};
use crate::games::ReplayEvent;
use crate::games::heroscape::board::{Fall, Stance};
use crate::games::heroscape::content::{Ending, Glyph};
use crate::games::heroscape::map::Hex;
use crate::games::heroscape::rules::{
    Arrival, AttackKind, CardInPlay, Event, Field, FigureId, Finish, Heroscape, Power, RollOff, State, Way,
};

fn counted(count: u8, one: &str, many: &str) -> String {
    match count {
        0 => format!("no {many}"),
        1 => format!("1 {one}"),
        _ => format!("{count} {many}"),
    }
}

pub(super) fn wounds_text(count: u8) -> String {
    counted(count, "wound", "wounds")
}

impl Field<'_> {
    pub(super) fn owned_name(self, figure: FigureId) -> String {
        format!("{}'s {}", self.figure(figure).owner, self.name(figure))
    }

    fn hexes(self, stance: Stance) -> Vec<Hex> {
        stance.spaces().map(|space| self.board().hex(space)).collect()
    }

    fn place(self, stance: Stance) -> String {
        let hexes: Vec<String> = self.hexes(stance).iter().map(Hex::to_string).collect();
        format!("{} (level {})", hexes.join(" and "), self.board().level(stance.0))
    }

    fn kind_name(self, kind: AttackKind) -> Value {
        if let AttackKind::Written(power) = kind { json!(self.game.power(power).name) } else { json!(kind) }
    }

    /// An event about one figure.
    pub(super) fn about(self, kind: &'static str, figure: FigureId, text: String) -> ReplayEvent {
        let told = ReplayEvent::new(kind, text).with("seat", self.figure(figure).owner);
        told.with("figure", self.name(figure)).with("figure_id", figure.index())
    }

    /// Adds the figure that an event is done to.
    pub(super) fn with_target(self, told: ReplayEvent, target: Option<FigureId>) -> ReplayEvent {
        let told = told
            .with("target", target.map(|it| self.name(it)))
            .with("target_id", target.map(FigureId::index));
        told.with("target_seat", target.map(|it| self.figure(it).owner))
    }

    /// Adds the figure that does it.
    pub(super) fn with_cause(self, told: ReplayEvent, by: FigureId) -> ReplayEvent {
        told.with("by", self.name(by)).with("by_id", by.index()).with("by_seat", self.figure(by).owner)
    }

    fn each_seat(self, text: impl Fn(Seat) -> String) -> String {
        let seats = Seat::all(self.game.seats()).filter(|seat| !self.position.out[seat.index()]);
        seats.map(|seat| format!("{seat} {}", text(seat))).collect::<Vec<_>>().join(", ")
    }
}

pub fn tell(game: &Heroscape, state: &State, event: Event) -> Option<ReplayEvent> {
    let field = game.field(&state.position);
    tell_of_figure(field, event)
        .or_else(|| tell_of_round(field, state, event))
        .or_else(|| super::powers::tell(field, event))
        .or_else(|| tell_of_storm(field, event))
}

fn tell_of_round(field: Field<'_>, state: &State, event: Event) -> Option<ReplayEvent> {
    let (position, round) = (field.position, field.position.round);
    Some(match event {
        Event::Mustered { seat } => {
            let cards = || position.cards.iter().filter(|card| card.owner == seat);
            let unit = |card: &CardInPlay| field.game.unit(card.unit);
            let names = cards().map(|card| match card.copies {
                1 => unit(card).name.clone(),
                copies => format!("{} x{copies}", unit(card).name),
            });
            let army = names.collect::<Vec<_>>().join(", ");
            let points: u32 = cards().map(|card| u32::from(unit(card).points) * u32::from(card.copies)).sum();
            let told = ReplayEvent::new("army", format!("{seat} brings {army}: {points} points."));
            told.with("seat", seat).with("army", army).with("points", points)
        }
        Event::Drafted { seat, unit } => {
            let unit = field.game.unit(unit);
            let text = format!("{seat} drafts {}, for {} points.", unit.name, unit.points);
            ReplayEvent::new("draft", text)
                .with("seat", seat)
                .with("card", &unit.name)
                .with("points", unit.points)
        }
        Event::RolledOff { purpose, rolls, first } => {
            let (kind, what, then) = match purpose {
                RollOff::Draft => ("draft-roll", "Rolls to draft", "picks first"),
                RollOff::Deployment => ("deployment", "Rolls to deploy", "deploys first"),
                RollOff::Initiative => ("initiative", "Initiative", "goes first"),
                RollOff::LastStorm => ("low-roller", "Rolls for the storm", "is the low roller"),
            };
            let tied = rolls.iter().filter(|&&roll| roll == rolls[first.index()]).count() > 1;
            let each = field.each_seat(|seat| rolls[seat.index()].to_string());
            let text =
                format!("{what}: {each}. {}{first} {then}.", if tied { "After rolling again, " } else { "" });
            ReplayEvent::new(kind, text).with("rolls", &rolls[..field.game.seats()]).with("first", first)
        }
        Event::RoundBegan => {
            ReplayEvent::new("round", format!("Round {round}.")).with("round", round).heading()
        }
        Event::Marked { seat } => {
            let cards = state.orders[seat.index()]
                .map(|card| card.map_or("", |card| field.card_name(card)).to_owned());
            let [one, two, three, decoy] = &cards;
            let text = format!("{seat} puts marker 1 on {one}, 2 on {two}, 3 on {three} and X on {decoy}.");
            ReplayEvent::new("markers", text).with("seat", seat).with("cards", &cards)
        }
        Event::TurnBegan { seat, marker, card, lost } => {
            let text = match (card, lost) {
                (Some(card), false) => format!("{seat} reveals marker {marker}: {}.", field.card_name(card)),
                (Some(card), true) => format!(
                    "{seat} loses a turn: marker {marker} is on the destroyed {}.",
                    field.card_name(card)
                ),
                (None, _) => format!("{seat} loses a turn: marker {marker} is on no card."),
            };
            ReplayEvent::new("turn", text)
                .with("seat", seat)
                .with("marker", marker)
                .with("lost", lost)
                .heading()
        }
        Event::SeatOut { seat } => {
            ReplayEvent::new("out", format!("{seat} has no figure left, and is out.")).with("seat", seat)
        }
        Event::Ended { how: Finish::RoundLimit } => {
            let count = match field.game.setup.ending {
                Ending::Points => {
                    format!("Points left: {}", field.each_seat(|seat| field.points(seat).to_string()))
                }
                _ => format!(
                    "Figures on ice or snow: {}",
                    field.each_seat(|s| field.figures_on_ice_or_snow(s).to_string())
                ),
            };
            ReplayEvent::new("count", format!("Round {round} was the last. {count}."))
        }
        _ => return None,
    })
}

fn tell_of_storm(field: Field<'_>, event: Event) -> Option<ReplayEvent> {
    Some(match event {
        Event::StormRolled { roll, comes } => {
            let text =
                format!("The storm roll is {roll}: {}.", if comes { "the storm comes" } else { "no storm" });
            ReplayEvent::new("storm-roll", text).with("roll", roll).with("comes", comes).heading()
        }
        Event::Sheltered { seat } => {
            ReplayEvent::new("shelter", format!("The Glyph of Brandar shelters {seat}.")).with("seat", seat)
        }
        Event::StormStruck { seat, roll } => {
            let text = format!(
                "{seat} rolls {} for the storm: {}.",
                counted(roll.dice, "die", "dice"),
                counted(roll.hits, "skull", "skulls")
            );
            ReplayEvent::new("storm", text)
                .with("seat", seat)
                .with("dice", roll.dice)
                .with("skulls", roll.hits)
        }
        Event::StormWounded { figure } => field.about(
            "storm-wound",
            figure,
            format!("{} takes a wound from the storm.", field.name(figure)),
        ),
        Event::LastStormBegan => {
            ReplayEvent::new("last-storm", "The last storm rages until one army is left.").heading()
        }
        _ => return None,
    })
}

fn tell_of_figure(field: Field<'_>, event: Event) -> Option<ReplayEvent> {
    let (name, here) = (|figure| field.name(figure), |figure| field.figure(figure).stance);
    Some(match event {
        Event::Placed { figure, arrival } => {
            let verb = match arrival {
                Arrival::Deployed => "starts on",
                Arrival::Dropped => "drops onto",
                Arrival::Cloned => "returns on",
                Arrival::Summoned => "is summoned to",
                Arrival::Put => "is placed on",
                Arrival::Returned => "comes onto the battlefield on",
            };
            let text = format!("{} {verb} {}.", field.owned_name(figure), field.place(here(figure)));
            field.about("place", figure, text).with("how", arrival).with("to", field.hexes(here(figure)))
        }
        Event::LeftOut { figure } => field.about(
            "left-out",
            figure,
            format!("There is no room for {}, which is not used.", field.owned_name(figure)),
        ),
        Event::Moved { figure, from, way } => {
            let verb = match way {
                Way::Walk => "moves",
                Way::Fly => "flies",
                Way::Traverse => "traverses the glacier",
                Way::Leap => "leaps",
                Way::Grapple => "uses the Grapple Gun",
            };
            let text = format!(
                "{} {verb} from {} to {}.",
                name(figure),
                field.place(from),
                field.place(here(figure))
            );
            let path = (way == Way::Walk).then(|| field.path_walked(figure, from)).flatten();
            let path = path.map(|path| path.iter().map(|on| field.board().hex(on.0)).collect::<Vec<_>>());
            let told = field.about("move", figure, text).with("way", way).with("path", path);
            told.with("from", field.hexes(from)).with("to", field.hexes(here(figure)))
        }
        Event::Swiped { figure, by, wounded } => {
            let text = format!(
                "{} swipes at {} as it leaves: {}.",
                name(by),
                name(figure),
                wounds_text(wounded.into())
            );
            field.with_cause(field.about("swipe", figure, text), by).with("wounds", u8::from(wounded))
        }
        Event::Fell { figure, fall, wounds, roll } => {
            let text = match fall {
                Fall::Minor => format!("{} falls: {}.", name(figure), wounds_text(wounds)),
                Fall::Major => format!("{} takes a major fall: {}.", name(figure), wounds_text(wounds)),
                Fall::Extreme => format!("{} takes an extreme fall, and rolls {roll}.", name(figure)),
            };
            field.about("fall", figure, text).with("wounds", wounds)
        }
        Event::Burned { figure, wounds, roll } => {
            let text = match roll {
                0 => format!("{} ends the round on a lava field: {}.", name(figure), wounds_text(wounds)),
                _ => format!("{} enters molten lava, and rolls {roll}.", name(figure)),
            };
            field.about("lava", figure, text).with("wounds", wounds)
        }
        Event::Unleashed { figure, kind } => {
            let what = match kind {
                AttackKind::Grenade => "throws a grenade",
                AttackKind::Explosion => "uses Explosion",
                AttackKind::Written(power) => &format!("uses {}", field.game.power(power).title()),
                _ => "breathes a Fire Line",
            };
            field
                .about("special-attack", figure, format!("{} {what}.", name(figure)))
                .with("kind", field.kind_name(kind))
        }
        Event::Attacked { figure, target, kind, attack, defense, wounds } => {
            let dodged = match wounds == attack.hits.saturating_sub(defense.hits) {
                true => "",
                false if wounds == 0 && field.unit(target).powers.stealth_dodge => ", by Stealth Dodge",
                false => ", with powers counted",
            };
            let text = format!(
                "{} {} {}: {} on {} against {} on {}, so {}{dodged}.",
                name(figure),
                if kind == AttackKind::Normal { "attacks" } else { "hits" },
                field.owned_name(target),
                counted(attack.hits, "skull", "skulls"),
                counted(attack.dice, "die", "dice"),
                counted(defense.hits, "shield", "shields"),
                counted(defense.dice, "die", "dice"),
                wounds_text(wounds),
            );
            let told = field
                .with_target(field.about("attack", figure, text), Some(target))
                .with("kind", field.kind_name(kind));
            let told = told.with("attack_dice", attack.dice).with("skulls", attack.hits);
            told.with("defense_dice", defense.dice).with("shields", defense.hits).with("wounds", wounds)
        }
        Event::CounterStruck { figure, by, wounds } => {
            let text =
                format!("{} counter strikes: {} takes {}.", name(by), name(figure), wounds_text(wounds));
            field.with_cause(field.about("counter-strike", figure, text), by).with("wounds", wounds)
        }
        Event::Tried { power, figure, target, roll, worked } => {
            let (who, aimed_at, target) = (name(figure), target, target.map(name).unwrap_or_default());
            let (card, owner) = (&field.unit(figure).name, field.figure(figure).owner);
            let (deed, yes, no) = match power {
                Power::TheDrop => {
                    (format!("{owner} rolls {roll} for The Drop"), "they may land", "they wait")
                }
                Power::BerserkerCharge => {
                    (format!("{card} roll {roll} for Berserker Charge"), "they may move again", "no charge")
                }
                Power::MindShackle => (
                    format!("{who} rolls {roll} to Mind Shackle {target}"),
                    "the card changes sides",
                    "it fails",
                ),
                Power::Chomp if roll == 0 => {
                    (format!("{who} chomps {target}"), "a squad figure needs no roll", "")
                }
                Power::Chomp => (format!("{who} rolls {roll} to chomp {target}"), "it works", "it fails"),
                Power::WaterClone => (format!("{who} rolls {roll} for Water Clone"), "it works", "it fails"),
            };
            let told = field.about("power", figure, format!("{deed}: {}.", if worked { yes } else { no }));
            let told = field.with_target(told, aimed_at);
            told.with("power", power).with("roll", (roll > 0).then_some(roll)).with("worked", worked)
        }
        Event::SpiritGiven { figure, card } => {
            let text = format!(
                "The spirit of {} goes to {}'s {}.",
                name(figure),
                field.position.card(card).owner,
                field.card_name(card)
            );
            field.about("spirit", figure, text).with("card", field.card_name(card))
        }
        Event::GlyphEntered { figure, glyph, turned_up } => {
            let effect = match glyph {
                Glyph::Kelda => ", which heals all wounds",
                Glyph::Mitonsoul => ": every figure rolls, and a 1 destroys it",
                _ => "",
            };
            let verb = if turned_up { "turns up" } else { "stands on" };
            field
                .about("glyph", figure, format!("{} {verb} the Glyph of {glyph}{effect}.", name(figure)))
                .with("glyph", glyph)
        }
        Event::Destroyed { figure, cause, .. } => field
            .about("destroyed", figure, format!("{} is destroyed.", field.owned_name(figure)))
            .with("cause", cause),
        _ => return None,
    })
}
