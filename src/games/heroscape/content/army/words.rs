//! The words of army lists that are not the names of cards.

use super::tokens::is_in;

pub(super) const POINTS: &str = "p pt pts point points pnts";
/// What a number counts if not cards or points.
pub(super) const FIGURES: &str =
    "h hex hexes space spaces sp sz spot spots fig figs figure figures model models minis";
pub(super) const COPIES: &str = "squad squads sq card cards copy copies set sets times";
pub(super) const AND: &str = "and with w plus also then";
pub(super) const TOTAL: &str = "total totals sum subtotal totaling totalling altogether tot";
/// A number on a line with one of these is not the army's cost.
pub(super) const LIMIT: &str = "limit max maximum cap budget left remaining spare under unused unspent";
/// These make a title of the words before them.
pub(super) const TITLE: &str =
    "army armies list team build roster force lineup draft player tournament event";
/// What follows one of these and a colon is no card.
pub(super) const NAMING: &str = "name player tournament event";
/// These head cards that are not of the army.
pub(super) const OTHER_ARMY: &str =
    "sideboard reserve reserves bench alternate alternates opponent enemy vs versus";

/// These may stand beside a card's name, and change nothing.
const FILLER: &str = "a an the of o my our i im ill am is are was here heres this its will be run running ran play \
    playing played bring bringing brought take taking took use using used have has got for in at each ea per \
    unit units name qty quantity count number cost costs hero heroes unique uniques common commons start starting \
    zone grand final heroscape out all";
/// Many cards have a general in their name, so beside a part of a name these make another card of it.
pub(super) const GENERALS: &str = "jandar utgar ullar vydar einar aquilla valkrill";
/// What follows one of these and a colon describes the event.
pub(super) const EVENT: &str = "settings format rules date map";

/// Two of these show that a clause is a sentence.
const PROSE: &str = "i im ill ive id my me we you your he she it its they them their his her this that these is are \
    was be to for on so but if or not no do does can could would should will what how why any some very really \
    just think like want need good great best main while when because as from up here thanks thoughts please hi \
    hello cheers comments advice feedback welcome";
/// One of these is enough.
const GREETINGS: &str = "thanks thoughts hi hello cheers comments advice feedback";

const COUNTS: [&str; 10] = [
    "one single",
    "two double twice pair",
    "three triple",
    "four quad",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
];

/// Printings that Norn does not have.
pub(super) const OTHER_EDITIONS: [&str; 13] = [
    "age of annihilation",
    "battle for the wellspring",
    "aoa",
    "bftw",
    "v 2",
    "v 3",
    "c 3 v",
    "c 3 g",
    "sov",
    "renegade",
    "new",
    "2 nd",
    "ii",
];

/// The number that a word such as `two` stands for.
pub(super) fn count(word: &str) -> Option<usize> {
    COUNTS.iter().position(|words| is_in(words, word)).map(|index| index + 1)
}

pub(super) fn is_filler(word: &str) -> bool {
    [FILLER, GENERALS, POINTS, FIGURES, COPIES, TOTAL, LIMIT, TITLE, "version edition"]
        .iter()
        .any(|list| is_in(list, word))
}

/// How strongly a word shows a sentence, where 2 is enough.
pub(super) fn prose(word: &str) -> usize {
    usize::from(is_in(PROSE, word)) + usize::from(is_in(GREETINGS, word))
}

/// Whether a word is too common to name a card alone.
pub(super) fn is_everyday(word: &str) -> bool {
    is_filler(word) || prose(word) > 0 || is_in(AND, word) || count(word).is_some() || word == "age"
}
