//! The battlefield, the cards and the dice beside one event of a replay.

use crate::engine::{Game, Seat};
use crate::games::heroscape::board::Stance;
use crate::games::heroscape::rules::{Event, Field, FigureId, Heroscape, Roll, State, Step};
use crate::games::{Panel, Piece, Scene, Token};

pub fn scene(game: &Heroscape, state: &State, event: Event) -> Scene {
    let field = game.field(&state.position);
    let (subject, object) = figures_of(event);
    let mut scene = dice_of(event);
    // The board itself shows the glyphs as they lay at the start.
    let changing = field.position.glyphs.iter().zip(&game.glyphs).filter(|(now, first)| now != first);
    scene.pieces.extend(changing.filter_map(|(lying, _)| {
        let glyph = lying.glyph?.to_string();
        let (text, name) = if lying.removed {
            ("×".to_owned(), format!("{glyph}, used"))
        } else {
            (glyph[..2].to_owned(), glyph)
        };
        Some(Piece { at: field.centres(Stance::on(lying.space)), text, name, ..Piece::default() })
    }));
    let is_lit = |figure| [subject, object].contains(&Some(figure));
    scene.pieces.extend(field.position.standing.iter().map(|figure| field.piece(figure, is_lit(figure))));
    let centre = |stance: Stance| field.centres(stance)[0];
    match (event, subject, object) {
        (Event::Moved { figure, from, .. }, ..) => {
            scene.arrows.push([centre(from), centre(field.figure(figure).stance)])
        }
        (_, Some(from), Some(to)) if from != to => {
            scene.arrows.push([from, to].map(|end| centre(field.figure(end).stance)))
        }
        _ => {}
    }
    Seat::all(game.seats()).fold(scene, |scene, seat| scene.panel(field.panel(state, seat)))
}

/// Who does something, and to whom.
fn figures_of(event: Event) -> (Option<FigureId>, Option<FigureId>) {
    match event {
        Event::Attacked { figure, target, .. } => (Some(figure), Some(target)),
        Event::Tried { figure, target, .. } => (Some(figure), target),
        Event::Swiped { figure, by, .. } | Event::CounterStruck { figure, by, .. } => {
            (Some(by), Some(figure))
        }
        Event::Placed { figure, .. }
        | Event::Moved { figure, .. }
        | Event::Fell { figure, .. }
        | Event::Burned { figure, .. }
        | Event::Unleashed { figure, .. }
        | Event::GlyphEntered { figure, .. }
        | Event::StormWounded { figure } => (Some(figure), None),
        _ => (None, None),
    }
}

fn dice_of(event: Event) -> Scene {
    let faces = |roll: Roll, hit: &'static str| {
        (0..roll.dice).map(move |die| {
            if die < roll.hits { Token::new(hit).lit(true) } else { Token::new("miss").spent(true) }
        })
    };
    let (scene, d20) = (Scene::default(), |roll: u8, lit: bool| [Token::new(roll.to_string()).lit(lit)]);
    match event {
        Event::Attacked { attack, defense, .. } => {
            scene.dice("Attack", faces(attack, "skull")).dice("Defense", faces(defense, "shield"))
        }
        Event::Swiped { wounded, .. } => {
            scene.dice("Swipe", faces(Roll { dice: 1, hits: wounded.into() }, "skull"))
        }
        Event::StormStruck { roll, .. } => scene.dice("Storm", faces(roll, "skull")),
        Event::StormRolled { roll, comes } => scene.dice("Storm roll", d20(roll, comes)),
        Event::Tried { roll, worked, .. } if roll > 0 => scene.dice("d20", d20(roll, worked)),
        _ => scene,
    }
}

impl Field<'_> {
    fn centres(self, stance: Stance) -> Vec<[f32; 2]> {
        stance.spaces().map(|space| self.board().hex(space).centre()).collect()
    }

    fn piece(self, figure: FigureId, lit: bool) -> Piece {
        let (it, unit) = (self.figure(figure), self.unit(figure));
        let wounds = unit.life - it.life;
        Piece {
            at: self.centres(it.stance),
            seat: Some(it.owner),
            text: self.label(figure),
            badge: if wounds > 0 { wounds.to_string() } else { String::new() },
            name: format!("{}, life {} of {}, on level {}", self.name(figure), it.life, unit.life, it.level),
            lit,
        }
    }

    fn panel(self, state: &State, seat: Seat) -> Panel {
        let position = self.position;
        let in_turn = position.seat == seat
            && !matches!(
                position.step,
                Step::Draft
                    | Step::Deploy
                    | Step::Mark { .. }
                    | Step::RollDrop { .. }
                    | Step::Drop { .. }
                    | Step::BeginTurn
            )
            && usize::from(position.marker) < state.orders[0].len() - 1;
        let own = position.numbered_cards().filter(|(_, card)| card.owner == seat);
        let cards = own.map(|(index, card)| {
            let (unit, left) = (self.game.unit(card.unit), card.figures - position.destroyed(index));
            let life = match left.first() {
                Some(hero) if card.figures.len() == 1 => {
                    format!("life {} of {}", position[hero].life, unit.life)
                }
                Some(_) => format!("{} of {} left", left.len(), card.figures.len()),
                None => "destroyed".to_owned(),
            };
            let markers = state.orders[seat.index()].iter().zip(["1", "2", "3", "X"]);
            let markers: Vec<&str> =
                markers.filter(|(on, _)| **on == Some(index)).map(|(_, name)| name).collect();
            let note =
                if markers.is_empty() { life } else { format!("{life}; marker {}", markers.join(" ")) };
            Token::new(&unit.name)
                .note(note)
                .lit(in_turn && position.turn.card == index)
                .spent(left.is_empty())
        });
        Panel::of(seat).lit(position.seat == seat).row("Army", cards)
    }
}
