//! The `ability` column of a card sheet.

use super::{Clan, Kind};
use crate::games::valhalla::dice::Face;
use crate::games::valhalla::need::Cover;
use crate::input::{BadInput, slug, suggest};

/// The largest number in an ability, above or below 0.
pub const MOST_BONUS: i8 = 99;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ability {
    #[default]
    None,
    /// Strength with one other warrior of the clan in the squad, and with more.
    Ally {
        clan: Clan,
        one: i8,
        more: i8,
    },
    /// Strength if the opposing squad has a warrior of the clan.
    Enemy {
        clan: Clan,
        bonus: i8,
    },
    /// Strength for each different clan in the squad.
    PerClan(i8),
    Cover(Cover, Face),
    Strength(i8),
    Reroll,
    ExtraDie,
    TurnDie,
    Draw,
    Steal,
    Favour(Favour),
}

/// The bonuses that only Heimdall gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Favour {
    DrawMore,
    LargerSquad,
    SecondAction,
    Muster,
    ChooseSymbol,
    SendFromHand,
    OwnSquadStrength,
    EnemySquadStrength,
}

const ANY_CLAN: Clan = Clan(0);

/// Each ability's first words, a specimen of it, and what else it takes.
const FORMS: [(&str, Ability, &str); 22] = [
    ("none", Ability::None, ""),
    ("ally", Ability::Ally { clan: ANY_CLAN, one: 0, more: 0 }, " wolf +2/+5"),
    ("enemy", Ability::Enemy { clan: ANY_CLAN, bonus: 0 }, " bear +3"),
    ("per-clan", Ability::PerClan(0), " +1"),
    ("cover-one", Ability::Cover(Cover::One, Face::Axe), " axe"),
    ("cover-x", Ability::Cover(Cover::X, Face::Axe), " axe"),
    ("cover-any", Ability::Cover(Cover::Any, Face::Axe), " axe"),
    ("cover-free", Ability::Cover(Cover::Free, Face::Axe), " axe"),
    ("strength", Ability::Strength(0), " +2"),
    ("reroll", Ability::Reroll, ""),
    ("extra-die", Ability::ExtraDie, ""),
    ("turn-die", Ability::TurnDie, ""),
    ("draw", Ability::Draw, ""),
    ("steal", Ability::Steal, ""),
    ("draw-more", Ability::Favour(Favour::DrawMore), ""),
    ("larger-squad", Ability::Favour(Favour::LargerSquad), ""),
    ("second-action", Ability::Favour(Favour::SecondAction), ""),
    ("muster", Ability::Favour(Favour::Muster), ""),
    ("choose-symbol", Ability::Favour(Favour::ChooseSymbol), ""),
    ("send-from-hand", Ability::Favour(Favour::SendFromHand), ""),
    ("own-squad-strength", Ability::Favour(Favour::OwnSquadStrength), ""),
    ("enemy-squad-strength", Ability::Favour(Favour::EnemySquadStrength), ""),
];

impl Ability {
    /// Reads an ability of a card of `kind`, in any letter case and spacing. `clans` are the sheet's.
    pub fn parse(text: &str, kind: Kind, clans: &[String]) -> Result<Self, BadInput> {
        let text = text.replace(['−', '–'], "-");
        let digits = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
        let (words, numbers) = text.split_at(text[..digits].trim_end_matches([' ', '+', '-']).len());
        let words = slug(words) + "-";
        if text.trim_matches([' ', '-']).is_empty() {
            return Ok(Self::None);
        }
        let fitting = FORMS.iter().filter(|(_, form, _)| form.suits(kind));
        let found = FORMS.iter().rfind(|(head, ..)| words.starts_with(&format!("{head}-")));
        let Some(&(head, form, rest)) = found.filter(|(_, form, _)| form.suits(kind)) else {
            let problem = format!("a {} card cannot have the ability `{text}`", kind.name());
            return Err(BadInput::new(
                problem,
                suggest(&words, fitting.map(|(head, _, rest)| format!("{head}{rest}"))),
            ));
        };
        let miswritten = || {
            let cure = format!("Write it like `{head}{rest}`. Numbers are whole, and at most {MOST_BONUS}.");
            BadInput::new(format!("cannot read the ability `{text}`"), cure)
        };
        let subject = words[head.len()..].trim_matches('-');
        let clan = || {
            let problem = format!("no warrior is of the clan `{subject}`");
            Clan::find(subject, clans).ok_or_else(|| BadInput::new(problem, suggest(subject, clans)))
        };
        let mut ability = match (form, subject) {
            (Self::Ally { .. } | Self::Enemy { .. }, "") => return Err(miswritten()),
            (Self::Ally { one, more, .. }, _) => Self::Ally { clan: clan()?, one, more },
            (Self::Enemy { bonus, .. }, _) => Self::Enemy { clan: clan()?, bonus },
            (Self::Cover(cover, _), _) => Self::Cover(cover, Face::weapon(subject).ok_or_else(miswritten)?),
            (_, "") => form,
            _ => return Err(miswritten()),
        };
        let numbers: Vec<&str> = numbers.split_terminator('/').filter(|_| digits < text.len()).collect();
        let places = ability.numbers();
        if places.len() != numbers.len() {
            return Err(miswritten());
        }
        for ((_, place), number) in places.into_iter().zip(numbers) {
            let number = number.replace(' ', "").parse().ok();
            *place = number.filter(|n| (-MOST_BONUS..=MOST_BONUS).contains(n)).ok_or_else(miswritten)?;
        }
        Ok(ability)
    }

    fn suits(self, kind: Kind) -> bool {
        match self {
            Self::None | Self::Strength(_) => true,
            Self::Ally { .. } | Self::Enemy { .. } | Self::PerClan(_) | Self::Cover(..) => {
                kind == Kind::Warrior
            }
            Self::Reroll | Self::ExtraDie | Self::TurnDie => kind != Kind::Warrior,
            Self::Draw | Self::Steal => matches!(kind, Kind::Tactic | Kind::Thor),
            Self::Favour(_) => kind == Kind::Heimdall,
        }
    }

    /// Its numbers, each with the key that a study changes it by.
    pub fn numbers(&mut self) -> Vec<(&'static str, &mut i8)> {
        match self {
            Self::Ally { one, more, .. } => vec![("bonus", one), ("second_bonus", more)],
            Self::Enemy { bonus, .. } | Self::PerClan(bonus) | Self::Strength(bonus) => {
                vec![("bonus", bonus)]
            }
            _ => Vec::new(),
        }
    }

    /// As a sheet writes it.
    pub fn written(self, clans: &[String]) -> String {
        match self {
            Self::Ally { clan, one, more } => format!("ally {} {one:+}/{more:+}", clan.name(clans)),
            Self::Enemy { clan, bonus } => format!("enemy {} {bonus:+}", clan.name(clans)),
            Self::PerClan(bonus) => format!("per-clan {bonus:+}"),
            Self::Cover(cover, weapon) => format!("{} {}", cover.name(), weapon.name()),
            Self::Strength(bonus) => format!("strength {bonus:+}"),
            _ => FORMS.iter().find(|(_, form, _)| *form == self).map_or("", |form| form.0).to_owned(),
        }
    }
}
