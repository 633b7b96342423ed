use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::refuse_thousands_dot;
use super::typed::typed;
use super::{BadInput, Document, Key, Place, Source, suggest};

/// One `key = value`, from a study or from the command line.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub key: Key,
    pub value: Value,
    pub place: Place,
}

impl Assignment {
    /// Each value of a file, with its line.
    fn all_in(document: &Document) -> Vec<Self> {
        let leaves = Key::default().leaves(&document.root);
        let places = document.places(leaves.iter().map(|(key, _)| key));
        let each =
            |((key, value), place): ((Key, _), _)| Self { key: Key::parse(&key.to_string()), value, place };
        leaves.into_iter().zip(places).map(each).collect()
    }

    /// Reads the `KEY=VALUE` of a command-line option. What is no TOML value is taken as text.
    pub fn parse(option: &str, text: &str) -> Result<Self, BadInput> {
        let place = Place::new(format!("{option} {text}"));
        let parts = text.split_once('=').map(|(key, value)| (Key::parse(key), value.trim()));
        let Some((key, value)) = parts.filter(|(key, _)| !key.0.is_empty()) else {
            let cure = "Write it as KEY=VALUE, such as setup.players=4.";
            return Err(BadInput::new("this needs a key and a value", cure).at(place));
        };
        refuse_thousands_dot(value).map_err(|fault| fault.at(place.clone()))?;
        let parsed = toml::from_str::<Value>(&format!("value = {value}")).ok();
        let value = parsed.and_then(|table| table.get("value").cloned()).unwrap_or_else(|| value.into());
        Ok(Self { key, value, place })
    }
}

/// A key that can have no effect.
#[derive(Clone, Debug)]
pub(crate) struct Ignored {
    pub key: String,
    pub reason: &'static str,
}

/// What a study says under `[setup]`. A game lays it over its own defaults with [`Settings::resolve`].
///
/// Every value in those defaults then has a key, which `--set` and sweeps can reach.
#[derive(Debug)]
pub struct Settings {
    prefix: Key,
    /// In order of precedence, lowest first, with keys that start below `prefix`.
    assignments: Vec<Assignment>,
    study: Source,
    resolved: RefCell<Value>,
    warnings: RefCell<Vec<String>>,
    ignored: RefCell<Vec<Ignored>>,
}

impl Settings {
    /// Keeps the assignments under `prefix`.
    pub(crate) fn new(prefix: &str, assignments: &[Assignment], study: &Source) -> Self {
        let prefix = Key::parse(prefix);
        let assignments = assignments
            .iter()
            .filter_map(|whole| Some((whole.key.under(&prefix)?, whole)))
            .flat_map(|(key, whole)| {
                let leaves = key.leaves(&whole.value).into_iter();
                leaves.map(|(key, value)| Assignment { key, value, place: whole.place.clone() })
            })
            .collect();
        let (resolved, warnings, ignored) = Default::default();
        Self { prefix, assignments, study: study.clone(), resolved, warnings, ignored }
    }

    /// The settings of a study that sets nothing.
    pub(crate) fn none(study: &Source) -> Self {
        Self::new("setup", &[], study)
    }

    /// What a file sets under `prefix`.
    pub(crate) fn of_document(prefix: &str, document: &Document) -> Self {
        Self::new(prefix, &Assignment::all_in(document), &document.source)
    }

    /// Does `work` with the keys of `document` laid beneath these, as a scenario lies beneath a study.
    pub(crate) fn over<T>(&self, document: &Document, work: impl FnOnce(&Self) -> T) -> T {
        let beneath = Assignment::all_in(document).into_iter();
        let both = Self {
            assignments: beneath.chain(self.assignments.iter().cloned()).collect(),
            ..Self::new(&self.prefix.to_string(), &[], &self.study)
        };
        let done = work(&both);
        self.ignored.borrow_mut().extend(both.take_ignored());
        let (resolved, warnings) = both.finish();
        self.resolved.replace(resolved);
        self.warnings.borrow_mut().extend(warnings);
        done
    }

    /// The rest of each key that is set at or under `prefix`.
    pub(crate) fn keys_under(&self, prefix: &str) -> Vec<Key> {
        let prefix = Key::parse(prefix);
        self.assignments.iter().filter_map(|assignment| assignment.key.under(&prefix)).collect()
    }

    /// One value ahead of the rest, for a key that decides what the defaults are.
    pub fn peek<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, BadInput> {
        let key = Key::parse(key);
        let Some(last) = self.assignments.iter().rfind(|assignment| assignment.key == key) else {
            return Ok(None);
        };
        typed(&last.value, &self.prefix.join(&key), |_, error| error.at(last.place.clone()))
    }

    /// The defaults with the study's values laid over them. A key that the defaults lack is an error.
    pub fn resolve<T: Serialize + DeserializeOwned>(&self, defaults: &T) -> Result<T, BadInput> {
        let mut tree = serde_json::to_value(defaults).map_err(|error| {
            BadInput::new(format!("the game's defaults have no keys: {error}"), "Tell the game's author.")
        })?;
        let faults = self.assignments.iter().filter_map(|assignment| {
            self.assign(&mut tree, assignment).err().map(|error| error.at(assignment.place.clone()))
        });
        BadInput::gather(faults)?;
        let resolved = typed(&tree, &self.prefix, |key, error| {
            error.at(self.place_of(&key.under(&self.prefix).unwrap_or_default()))
        })?;
        self.resolved.replace(tree);
        Ok(resolved)
    }

    /// Blames `error` on the line that set `key`.
    pub fn blame(&self, key: &str, error: BadInput) -> BadInput {
        error.at(self.place_of(&Key::parse(key)))
    }

    /// Refuses a value outside `range`.
    pub fn within<T: PartialOrd + Display>(
        &self,
        key: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<T, BadInput> {
        if range.contains(&value) {
            return Ok(value);
        }
        let problem = format!("`{}` cannot be {value}", self.prefix.join(&Key::parse(key)));
        let cure = format!("Give it a value from {} to {}.", range.start(), range.end());
        Err(self.blame(key, BadInput::new(problem, cure)))
    }

    /// Tells the user, on standard error and atop the report, of something that does not stop the run.
    pub fn warn(&self, warning: impl Into<String>) {
        self.warnings.borrow_mut().push(warning.into());
    }

    /// Notes that nothing at or under `key` can change a game as it is set up. `reason` is a clause.
    pub(crate) fn ignore(&self, key: &str, reason: &'static str) {
        self.ignored
            .borrow_mut()
            .push(Ignored { key: self.prefix.join(&Key::parse(key)).to_string(), reason });
    }

    pub(crate) fn take_ignored(&self) -> Vec<Ignored> {
        self.ignored.take()
    }

    /// The file that `key` names: a built-in one from `folder` of `configs/`, or a path beside the study.
    pub(crate) fn file(&self, key: &str, name: &str, folder: &str) -> Result<Source, BadInput> {
        let typed_in_shell = self.place_of(&Key::parse(key)).is_option();
        Source::find(name, folder, Some(&self.study))
            .or_else(|error| if typed_in_shell { Source::find(name, folder, None) } else { Err(error) })
            .map_err(|error| self.blame(key, error))
    }

    /// Every setting as it was resolved, and the warnings.
    pub(crate) fn finish(self) -> (Value, Vec<String>) {
        (self.resolved.into_inner(), self.warnings.into_inner())
    }

    fn place_of(&self, key: &Key) -> Place {
        let last = self.assignments.iter().rfind(|assignment| assignment.key.overlaps(key));
        last.map_or_else(|| Place::new(&self.study), |assignment| assignment.place.clone())
    }

    fn assign(&self, tree: &mut Value, assignment: &Assignment) -> Result<(), BadInput> {
        let (mut node, mut walked) = (tree, self.prefix.clone());
        for part in &assignment.key.0 {
            let unknown = format!("unknown key `{}`", walked.child(part));
            node = match node {
                Value::Object(table) => {
                    let cure = (!table.contains_key(part)).then(|| suggest(part, table.keys()));
                    table.get_mut(part).ok_or_else(|| BadInput::new(unknown, cure.unwrap_or_default()))?
                }
                Value::Array(list) => {
                    let cure = format!("`{walked}` has {} entries, counted from 1.", list.len());
                    let index = part.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                    index.and_then(|index| list.get_mut(index)).ok_or_else(|| BadInput::new(unknown, cure))?
                }
                _ => return Err(BadInput::new(unknown, format!("`{walked}` is one value: set it whole."))),
            };
            walked = walked.child(part);
        }
        *node = match assignment.value.as_f64() {
            // 2.0 is a fine way to write 2.
            Some(number) if !node.is_f64() && assignment.value.is_f64() && is_whole(number) => {
                (number as i64).into()
            }
            _ => assignment.value.clone(),
        };
        Ok(())
    }

    /// The text of a file that the study names, such as a list of cards, found from the study's own folder.
    /// Read it this way, and a checkpoint is refused once the file has changed.
    pub fn read_file(&self, name: &str) -> Result<String, BadInput> {
        Source::find_among(name, &[], Some(&self.study))?.text()
    }

    /// Settings as if each `KEY=VALUE` stood under `[setup]`.
    pub(crate) fn of(lines: &[&str]) -> Self {
        let parse = |line: &&str| Assignment::parse("--set", &format!("setup.{line}")).unwrap();
        Self::new("setup", &lines.iter().map(parse).collect::<Vec<_>>(), &Source::Disk("study.toml".into()))
    }
}

fn is_whole(number: f64) -> bool {
    number == number as i64 as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, serde::Deserialize)]
    struct Setup {
        points: Vec<u16>,
        name: String,
    }

    fn resolve(lines: &[&str]) -> Result<Setup, String> {
        let defaults = Setup { points: vec![450, 650], name: "storm".into() };
        Settings::of(lines).resolve(&defaults).map_err(|error| error.to_string())
    }

    #[test]
    fn a_list_entry_counts_from_one_and_keeps_the_other_defaults() {
        assert_eq!(
            resolve(&["points.2=560"]).unwrap(),
            Setup { points: vec![450, 560], name: "storm".into() }
        );
        assert!(resolve(&["points.0=1"]).unwrap_err().contains("counted from 1"));
        assert!(resolve(&["points.3=1"]).unwrap_err().contains("has 2 entries"));
    }

    #[test]
    fn the_last_assignment_wins() {
        assert_eq!(resolve(&["points=[1, 2]", "points.1=3.0"]).unwrap().points, [3, 2]);
    }

    #[test]
    fn a_bare_word_is_text() {
        assert_eq!(resolve(&["name=Dzu-Teh x2, Finn"]).unwrap().name, "Dzu-Teh x2, Finn");
    }

    #[test]
    fn every_unknown_key_is_listed_with_its_place() {
        let error = resolve(&["pionts=[1]", "nmae=x"]).unwrap_err();
        assert!(error.contains("--set setup.pionts=[1]: unknown key `setup.pionts`"), "{error}");
        assert!(
            error.contains("Did you mean `points`?") && error.contains("Did you mean `name`?"),
            "{error}"
        );
    }

    #[test]
    fn a_wrong_type_is_blamed_on_its_assignment() {
        let error = resolve(&["points.2=many", "name=x"]).unwrap_err();
        assert!(error.starts_with("--set setup.points.2=many: `setup.points.2` cannot be"), "{error}");
    }
}
