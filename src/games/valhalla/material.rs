//! A designer's own cards: the copy that `norn new` writes, and what `norn check` makes of a sheet.

use std::path::Path;

use super::cards::{BASE_SET, CardSheet, Kind};
use super::setup::{Deck, game_with, stand_in};
use crate::games::{Checked, Starter};
use crate::input::{BadInput, Settings, Source};

const STUDY: &str = r#"# The cards in valhalla/cards.csv are a model-made stand-in, and some base rules are assumed. If you own the
# game, type its cards over them. An expansion is more rows under a `set` of your own, as the last three are.
[setup]
players = 4
cards = "valhalla/cards.csv"

# The first variant is the baseline.
[[variant]]
name = "base"

[[variant]]
name = "with my expansion"
setup.expansions = ["my-expansion"]    # "thors-support" and "warriors-of-asgard" can join it

# Any number on a card can be changed here, without touching the sheet.
[[variant]]
name = "with a weaker hammer"
setup.expansions = ["my-expansion"]
setup.card.thors-hammer.bonus = 3
"#;

const EXAMPLE_ROWS: &str = "\
Shield Maiden,my-expansion,warrior,4,wolf,shield+spear,3,2,ally bear +2/+4,
Ambush,my-expansion,tactic,4,,,,1,steal,
Thor's Hammer,my-expansion,thor,4,,,,1,strength +5,fewer-or-equal
";

pub fn starter() -> Starter {
    let sheet = stand_in().text().expect("the built-in sheet is in the binary");
    Starter {
        study: STUDY.to_owned(),
        files: vec![("cards.csv", format!("{}\n{EXAMPLE_ROWS}", sheet.trim_end()))],
    }
}

pub fn check(file: &Path) -> Option<Result<Checked, BadInput>> {
    let source = Source::Disk(file.into());
    let bytes = source.bytes().ok()?;
    let is_sheet =
        !matches!(source.ending().as_str(), "toml" | "json") && CardSheet::has_header(&source, &bytes);
    is_sheet.then(|| {
        let is_whole = CardSheet::has_base(&source, &bytes);
        let deck = Deck::read(source.to_string().into(), &[(source.clone(), bytes)])?;
        let mut sheet = deck.sheet.clone();
        sheet.cards.retain(|card| is_whole || card.is_own);
        let size = |set: &str| {
            let copies = |kind: Kind| -> u32 {
                let cards = sheet.cards.iter().filter(|card| card.set == set && card.design.kind == kind);
                cards.map(|card| u32::from(card.design.copies)).sum()
            };
            let kinds = Kind::ALL.into_iter().filter(|&kind| copies(kind) > 0);
            let kinds: Vec<String> = kinds.map(|kind| format!("{} {}", copies(kind), kind.name())).collect();
            format!("{} in `{set}` ({})", Kind::ALL.map(copies).iter().sum::<u32>(), kinds.join(", "))
        };
        let sets: Vec<String> =
            is_whole.then_some(BASE_SET).into_iter().chain(sheet.expansions()).map(size).collect();
        game_with(&Settings::none(&source), deck)?;
        Ok(Checked { kind: "card sheet", holds: format!("cards: {}", sets.join(", ")), warnings: Vec::new() })
    })
}
