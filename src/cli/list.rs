use std::path::Path;

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::output::Output;
use super::study_args::{find_study, shipped_studies};
use crate::bots::{self, Programs};
use crate::games::{Listing, Registry};
use crate::input::{BadInput, Document, Key, Source, suggest};
use crate::report::{Cell, Table};
use crate::study::{Error, Plan, Study, Variant};

const EXAMPLES: &str = "\
Examples:
  norn list studies          The shipped studies, which `norn run NAME` plays
  norn list units            Heroscape's cards
  norn list keys my.toml     All that --set, a variant or a sweep can change in that study
  norn list metrics pig      The figures that a game measures";

/// The lists that need no game.
const GENERAL: [&str; 2] = ["games", "studies"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// games, studies, bots, keys, metrics, or a game's own list, such as units, maps, scenarios or cards
    what: String,
    /// The game or the study to list them for [default: every game]
    #[arg(value_name = "STUDY_OR_GAME")]
    of: Option<String>,
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    let what = args.what.trim().to_lowercase();
    let lists = match what.as_str() {
        "games" => vec![(String::new(), games(registry))],
        "studies" => vec![(String::new(), studies(registry, args.of.as_deref())?)],
        _ => of_games(&what, args.of.as_deref(), registry)?,
    };
    let objects = lists.iter().flat_map(|(game, list)| {
        list.rows.iter().map(move |row| {
            let game = (!game.is_empty()).then(|| ("game".to_owned(), json!(game)));
            let fields = list.columns.iter().map(|&column| column.to_owned()).zip(row.iter().cloned());
            Value::Object(fields.chain(game).collect::<Map<_, _>>())
        })
    });
    let text = |(game, list): &(String, Listing)| {
        if list.name == "studies" {
            return list.rows.iter().map(|row| study_entry(row)).collect::<Vec<_>>().join("\n");
        }
        let mut table = Table::new("", "", list.columns.iter().map(|column| column.to_uppercase()));
        list.rows.iter().for_each(|row| table.row(row.iter().map(cell)));
        if lists.len() > 1 { format!("{game}\n{}", table.aligned()) } else { table.aligned() }
    };
    let document = json!({ what: objects.collect::<Vec<_>>() });
    output.answer(&document, || lists.iter().map(text).collect::<Vec<_>>().join("\n"))
}

/// Titles and commands are too long for the columns of a table.
fn study_entry(row: &[Value]) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let slow = if row[2] == true { ", slow" } else { "" };
    let commands = row[4].as_array().into_iter().flatten().map(|command| format!("  {}\n", text(command)));
    format!(
        "{} ({}{slow}): {}\n{}",
        text(&row[0]),
        text(&row[1]),
        text(&row[3]),
        commands.collect::<String>()
    )
}

fn cell(value: &Value) -> Cell {
    match value.as_array().and_then(|items| items.iter().map(Value::as_str).collect::<Option<Vec<_>>>()) {
        Some(names) if !names.is_empty() => names.join(", ").into(),
        _ => value.into(),
    }
}

fn games(registry: &Registry) -> Listing {
    let rows = registry.games().iter().map(|game| [json!(game.name), json!(game.bots)]);
    Listing::new("games", &["name", "bots"]).rows(rows)
}

fn studies(registry: &Registry, game: Option<&str>) -> Result<Listing, BadInput> {
    let game = game.map(|name| registry.find(name)).transpose()?;
    let mut rows = Vec::new();
    for source in shipped_studies() {
        let root = Document::read(&source)?.root;
        if game.is_none_or(|game| root["game"] == game.name) {
            let slow = source.path().starts_with("slow");
            let about = [root["game"].clone(), json!(slow), root["title"].clone(), json!(commands(&source)?)];
            rows.push([json!(source.stem())].into_iter().chain(about));
        }
    }
    Ok(Listing::new("studies", &["name", "game", "slow", "title", "commands"]).rows(rows))
}

/// The commands that a shipped study is meant for, which its first comments give.
fn commands(study: &Source) -> Result<Vec<String>, BadInput> {
    let (text, name) = (study.text()?, study.stem());
    let path = format!("configs/{}", study.path().display());
    let given = text.lines().map_while(|line| line.strip_prefix("# norn "));
    let given: Vec<String> = given.map(|line| format!("norn {}", line.replace(&path, &name))).collect();
    Ok(if given.is_empty() { vec![format!("norn run {name}")] } else { given })
}

/// The list of that name in each game that has one, with the game's name.
fn of_games(what: &str, of: Option<&str>, registry: &Registry) -> Result<Vec<(String, Listing)>, BadInput> {
    let names = of.map_or_else(|| registry.games().iter().map(|game| game.name).collect(), |name| vec![name]);
    let (mut found, mut known) = (Vec::new(), IndexSet::from(GENERAL));
    for name in names {
        let (game, plan) = set_up(name, registry)?;
        let lists = lists(&plan, registry.find(&game)?.bots);
        known.extend(lists.iter().map(|list| list.name));
        found.extend(lists.into_iter().find(|list| list.name == what).map(|list| (game, list)));
    }
    if found.is_empty() {
        return Err(BadInput::new(format!("there is no list of `{what}`"), suggest(what, known)));
    }
    Ok(found)
}

/// A game with its defaults, or else a study. Returns the game's name too.
fn set_up(name: &str, registry: &Registry) -> Result<(String, Plan), BadInput> {
    let document = match registry.find(name) {
        Ok(game) => Document::from_text(&Source::Disk(name.into()), format!("game = {}", json!(game.name)))?,
        Err(no_game) => match find_study(Path::new(name)) {
            Ok(source) => Document::read(&source)?,
            Err(no_study) => {
                return BadInput::gather([no_game, no_study]).map(|()| unreachable!("two faults"));
            }
        },
    };
    let mut study = Study::new(&document, &[], registry)?;
    // No game is played, so no program is started.
    study.external_bots.programs =
        Some(Programs::new(document.source.path().parent().unwrap_or(Path::new("")), Default::default()));
    Ok((document.root["game"].as_str().unwrap_or_default().to_owned(), study.plan()?))
}

fn lists(plan: &Plan, own_bots: &[&str]) -> Vec<Listing> {
    let bots = own_bots.iter().chain(bots::NAMES).map(|name| [json!(name)]);
    let keys = distinct(plan, |variant| {
        let lineup = variant.game.lineup();
        let all = json!({
            "bots": lineup.bots, "rotate": lineup.rotate, "move_cap": lineup.move_cap, "setup": variant.setup
        });
        keys(&Key::default(), &all)
    });
    let metrics = distinct(plan, |variant| {
        let listed = variant.game.metrics().iter().filter(|metric| !metric.chart_only);
        listed.map(|metric| [json!(metric.name), json!(metric.label)]).collect()
    });
    let mut lists = vec![
        Listing::new("bots", &["name"]).rows(bots),
        Listing::new("keys", &["name", "value"]).rows(keys),
        Listing::new("metrics", &["name", "meaning"]).rows(metrics),
    ];
    lists.extend(plan.variants[0].game.lists());
    lists
}

/// The rows of every variant, each name as the first variant that has it gives it.
fn distinct(plan: &Plan, rows: impl Fn(&Variant) -> Vec<[Value; 2]>) -> Vec<[Value; 2]> {
    let mut seen = IndexSet::new();
    plan.variants.iter().flat_map(rows).filter(|[name, _]| seen.insert(name.to_string())).collect()
}

/// Every key under `key`, with its value. A list with one entry for each seat or each part gives a key for each.
fn keys(key: &Key, value: &Value) -> Vec<[Value; 2]> {
    match value {
        Value::Object(table) => {
            table.iter().flat_map(|(name, inner)| keys(&key.child(name), inner)).collect()
        }
        Value::Array(items) if !items.is_empty() => {
            (1..).zip(items).flat_map(|(number, inner)| keys(&key.child(number), inner)).collect()
        }
        _ => vec![[json!(key.to_string()), value.clone()]],
    }
}
