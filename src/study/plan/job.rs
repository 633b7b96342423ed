use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::variants::{Plan, Variant};
use crate::engine::Luck;
use crate::input::Key;

/// Past this many changes, listing them all hides the cure.
const MOST_LISTED: usize = 6;
const LONGEST_VALUE: usize = 80;

const RULES: &str = "the version of Norn and its rules";
const FILE: &str = "the file ";

/// Everything that decides a command's numbers, as named facts. Games are added up only within one job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job(IndexMap<String, String>);

impl Job {
    /// `options` are those of the command's own that change what it plays. One may come several times.
    pub fn new(command: &str, plan: &Plan, options: &[(&str, String)]) -> Self {
        let (header, game) = (&plan.study.header, &plan.study.game);
        // Another release of rand could turn the same bits into other dice.
        let mut dice: Vec<u8> = (b'a'..=b'h').collect();
        Luck::of_game(0, 0).stream([0]).shuffle(&mut dice);
        let (version, rules) = (env!("CARGO_PKG_VERSION"), source_hash(game.name));
        let names: Vec<&str> = plan.variants.iter().map(|variant| variant.name.as_str()).collect();
        let mut job = Self(IndexMap::new());
        job.add("the command", command);
        job.add(RULES, format!("{version} ({rules}-{}-{})", game.rules_version, dice.escape_ascii()));
        job.add("`game`", game.name);
        job.add("`title`", &header.title);
        job.add("`seed`", header.seed);
        job.add("`games`", header.games);
        job.add("`fair`", json!(header.fair));
        job.add("the list of variants", names.join("; "));
        options.iter().for_each(|(option, value)| job.add(option, value));
        let first = facts(&plan.variants[0]);
        job.0.extend(first.clone());
        for variant in &plan.variants[1..] {
            let own = facts(variant).into_iter().filter(|(name, value)| first.get(name) != Some(value));
            job.0.extend(own.map(|(name, value)| (format!("{name} of variant `{}`", variant.name), value)));
        }
        job
    }

    fn add(&mut self, name: &str, value: impl ToString) {
        add(&mut self.0, name.to_owned(), &value.to_string());
    }

    pub fn with(mut self, option: &str, value: impl ToString) -> Self {
        self.add(option, value);
        self
    }

    pub fn without(mut self, option: &str) -> Self {
        self.0.shift_remove(option);
        self
    }

    /// How `other` differs, as in "`seed` is 2, not 1".
    pub fn changes_in(&self, other: &Self) -> String {
        let names = other.0.keys().chain(self.0.keys().filter(|name| !other.0.contains_key(*name)));
        let change = |name: &String| match (self.0.get(name), other.0.get(name)) {
            (old, new) if old == new => None,
            (Some(_), Some(_)) if name.starts_with(FILE) => Some(format!("{name} has changed")),
            (Some(old), Some(new)) => Some(format!("{name} is {}, not {}", cut(new), cut(old))),
            (None, Some(new)) => Some(format!("{name} is {}, and was not set", cut(new))),
            (old, None) => Some(format!("{name} is not set, and was {}", cut(old?))),
        };
        let mut changes: Vec<String> = names.filter_map(change).collect();
        if changes.len() > MOST_LISTED {
            let rest = changes.split_off(MOST_LISTED).len();
            changes.push(format!("and {rest} more"));
        }
        changes.join("; ")
    }
}

/// The hashes that `build.rs` took of the shared source and of this game's own.
fn source_hash(game: &str) -> String {
    let hashes = env!("NORN_RULES").split(',').filter_map(|entry| entry.split_once('='));
    hashes.filter(|&(owner, _)| owner.is_empty() || owner == game).map(|(_, hash)| hash).collect()
}

/// All that decides how one variant plays.
pub(crate) fn facts(variant: &Variant) -> IndexMap<String, String> {
    let lineup = variant.game.lineup();
    let keys = json!({
        "bots": lineup.bots, "rotate": lineup.rotate, "move_cap": lineup.move_cap, "setup": variant.setup
    });
    let mut facts = IndexMap::new();
    variant
        .armies
        .iter()
        .for_each(|found| add(&mut facts, "the armies".into(), &json!(found.mixes).to_string()));
    variant.files.iter().for_each(|(name, checksum)| add(&mut facts, format!("{FILE}{name}"), checksum));
    facts.extend(lineup.remove_luck.then(|| ("`remove_luck`".to_owned(), "true".to_owned())));
    let leaves = Key::default().leaves(&keys).into_iter();
    facts.extend(leaves.map(|(key, value)| (format!("`{key}`"), value.to_string())));
    facts
}

fn add(facts: &mut IndexMap<String, String>, name: String, value: &str) {
    facts
        .entry(name)
        .and_modify(|known| *known += &format!(" and {value}"))
        .or_insert_with(|| value.to_owned());
}

fn cut(value: &str) -> String {
    match value.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("{}…", &value[..end]),
        None => value.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::study;

    fn job(text: &str) -> Job {
        Job::new("run", &study(&format!("game = 'pig'\n{text}")).unwrap().plan().unwrap(), &[])
    }

    #[test]
    fn spelling_out_a_default_changes_nothing() {
        assert_eq!(job(""), job("# A note.\nseed = 1\n[setup]\ntarget = 100"));
    }

    #[test]
    fn each_change_is_named() {
        let variants = |target: u32| format!("[[variant]]\n[[variant]]\nname = 'b'\nsetup.target = {target}");
        let changes = job(&variants(50)).changes_in(&job(&format!("seed = 2\n{}", variants(60))));
        assert_eq!(changes, "`seed` is 2, not 1; `setup.target` of variant `b` is 60, not 50");
    }

    #[test]
    fn each_game_has_a_hash_of_its_own_beside_the_shared_one() {
        let [pig, valhalla, outside] = ["pig", "valhalla", "bids"].map(source_hash);
        assert!(pig != valhalla && pig.starts_with(&outside) && valhalla.starts_with(&outside));
        assert_eq!((outside.len(), pig.len()), (16, 32));
    }

    #[test]
    fn other_rules_are_another_job() {
        let mut revised = study("game = 'pig'").unwrap();
        revised.game.rules_version += 1;
        let changes = job("").changes_in(&Job::new("run", &revised.plan().unwrap(), &[]));
        assert!(changes.starts_with(RULES) && changes.contains(&source_hash("pig")), "{changes}");
    }
}
