//! The few letters that tell an army's figures apart on the board.

use crate::games::heroscape::rules::{Field, FigureId};

const LETTERS: usize = 3;

/// The first `length` letters of a name's most telling word, or else others of its letters, that are not yet `taken`.
fn abbreviation(name: &str, others: &[&str], length: usize, taken: &[String]) -> String {
    // A rank such as "Sgt." or "Major" tells nobody apart.
    let is_own = |word: &&str| {
        !word.ends_with('.') && others.iter().all(|other| !other.split(' ').any(|it| it == *word))
    };
    let words = name.split(' ').filter(is_own).chain(name.split(' '));
    let starts = words.map(|word| word.chars().take(length).collect::<String>());
    let initial: String = name.chars().take(1).collect();
    let pairs = name
        .chars()
        .skip(1)
        .filter(|it| it.is_alphanumeric())
        .chain('a'..='z')
        .map(|it| format!("{initial}{it}"));
    starts.chain(pairs).find(|label| !label.is_empty() && !taken.contains(label)).unwrap_or(initial)
}

impl Field<'_> {
    pub(super) fn label(self, figure: FigureId) -> String {
        let me = self.figure(figure);
        let army: Vec<_> =
            self.position.numbered_cards().filter(|(_, card)| card.owner == me.owner).collect();
        let names: Vec<&str> = army.iter().map(|(_, card)| &*self.game.unit(card.unit).name).collect();
        let mut taken = Vec::new();
        for (place, (card, in_play)) in army.iter().enumerate() {
            let others: Vec<&str> = names.iter().copied().filter(|&name| name != names[place]).collect();
            let is_numbered = self.game.unit(in_play.unit).figures > 1 || in_play.copies > 1;
            taken.push(abbreviation(names[place], &others, LETTERS - usize::from(is_numbered), &taken));
            if *card == me.card {
                break;
            }
        }
        taken.pop().unwrap_or_default()
            + &self.number(figure).map(|number| number.to_string()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_cards_of_an_army_share_a_label() {
        let names = [
            "Sir Denrick",
            "Sir Gilbert",
            "Major Q9",
            "Major Q10",
            "Ogre Warhulk",
            "Ogre Warhulk",
            "Sgt. Drake",
        ];
        let mut taken = Vec::new();
        for name in names {
            let others: Vec<&str> = names.into_iter().filter(|&other| other != name).collect();
            taken.push(abbreviation(name, &others, LETTERS, &taken));
        }
        assert_eq!(taken, ["Den", "Gil", "Q9", "Q10", "Ogr", "War", "Dra"]);
    }
}
