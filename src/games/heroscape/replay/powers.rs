//! What written powers do, in words.

use super::words::wounds_text;
use crate::games::ReplayEvent;
use crate::games::heroscape::rules::{Change, Event, Field};

pub fn tell(field: Field<'_>, event: Event) -> Option<ReplayEvent> {
    let (name, title) = (|figure| field.name(figure), |power| field.game.power(power).title());
    let key = |power| &field.game.power(power).name;
    Some(match event {
        Event::Used { figure, power, target, roll, worked } => {
            let on = target
                .filter(|&it| it != figure)
                .map(|it| format!(", with {}", name(it)))
                .unwrap_or_default();
            let text = match roll {
                Some(roll) if worked => format!("{} rolls {roll} for {}{on}.", name(figure), title(power)),
                Some(roll) => format!("{} rolls {roll} for {}{on}: it fails.", name(figure), title(power)),
                None => format!("{} uses {}{on}.", name(figure), title(power)),
            };
            let told = field.about("power", figure, text).with("power", key(power));
            field.with_target(told, target).with("roll", roll).with("worked", worked)
        }
        Event::ExtraTurn { figure, power, card } => {
            let seat = field.position.card(card).owner;
            let text = format!("{seat} takes a turn with {}, by {}.", field.card_name(card), title(power));
            field
                .about("extra-turn", figure, text)
                .with("power", key(power))
                .with("card", field.card_name(card))
        }
        Event::Wounded { figure, power, by, wounds } => {
            let text =
                format!("{} takes {} from {}.", field.owned_name(figure), wounds_text(wounds), title(power));
            field
                .with_cause(field.about("wound", figure, text), by)
                .with("power", key(power))
                .with("wounds", wounds)
        }
        Event::Healed { figure, wounds } => {
            let text = format!("{} is healed of {}.", name(figure), wounds_text(wounds));
            field.about("heal", figure, text).with("wounds", wounds)
        }
        Event::CardChanged { figure, change } => {
            let (card, owner) = (&field.unit(figure).name, field.figure(figure).owner);
            let text = match change {
                Change::Chosen => format!("{card} is chosen."),
                Change::DecoyRevealed => format!("{owner} reveals the X marker on {card}."),
                Change::MarkerLost => format!("{owner} loses an order marker on {card}."),
                Change::MarkersLost => format!("{owner} loses every order marker on {card}."),
                Change::Taken => format!("{owner} now controls {card}."),
                Change::Negated => format!("The powers of {card} are lost for good."),
                Change::Altered => {
                    format!("The personality of {card} is now {}.", field.unit(figure).personality)
                }
            };
            field.about("card", figure, text).with("change", change)
        }
        Event::CutShort { figure, power } => {
            let text = format!(
                "{} of {} is cut short: too many powers are setting each other off.",
                title(power),
                name(figure)
            );
            field.about("cut-short", figure, text).with("power", key(power))
        }
        _ => return None,
    })
}
