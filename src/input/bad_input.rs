use std::collections::HashSet;
use std::fmt;

use indexmap::IndexSet;

/// Where something was written: a file and a line, or a command-line option.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub name: String,
    pub line: Option<usize>,
}

impl Place {
    pub fn new(name: impl fmt::Display) -> Self {
        Self { name: name.to_string(), line: None }
    }

    pub fn line(name: impl fmt::Display, line: usize) -> Self {
        Self { name: name.to_string(), line: Some(line) }
    }

    /// Whether this is a command-line option.
    pub fn is_option(&self) -> bool {
        self.name.starts_with("--")
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Fault {
    place: Option<Place>,
    problem: String,
    cure: String,
}

/// One or more faults in what the user gave, each with its place and its cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadInput {
    faults: Vec<Fault>,
}

impl BadInput {
    /// `problem` is a clause without a full stop; `cure` is a sentence that says what to do.
    pub fn new(problem: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { faults: vec![Fault { place: None, problem: problem.into(), cure: cure.into() }] }
    }

    /// Places the faults that have no place yet, so the innermost reader's place wins.
    pub(crate) fn at(mut self, place: Place) -> Self {
        for fault in &mut self.faults {
            fault.place.get_or_insert_with(|| place.clone());
        }
        self
    }

    /// Says where in a value the faults are, before each problem.
    pub(crate) fn within(mut self, part: &str) -> Self {
        self.faults.iter_mut().for_each(|fault| fault.problem = format!("{part} {}", fault.problem));
        self
    }

    pub(crate) fn places(&self) -> HashSet<&Place> {
        self.faults.iter().filter_map(|fault| fault.place.as_ref()).collect()
    }

    /// These faults, and then those of `more` that are new.
    pub(crate) fn and(self, more: Self) -> Self {
        Self::gather([self, more]).expect_err("there is a fault")
    }

    /// Fails with every distinct fault at once, if there is any.
    pub(crate) fn gather(errors: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        let faults: IndexSet<Fault> = errors.into_iter().flat_map(|error| error.faults).collect();
        if faults.is_empty() { Ok(()) } else { Err(Self { faults: faults.into_iter().collect() }) }
    }
}

/// The faults found so far by a reader that goes on, so as to list them all at once.
#[derive(Debug, Default)]
pub(crate) struct Faults(Vec<BadInput>);

impl Faults {
    /// Past this many, one mistake is repeating itself.
    const MOST: usize = 100;

    pub fn add(&mut self, fault: BadInput) {
        match self.0.len() {
            ..Self::MOST => self.0.push(fault),
            Self::MOST => self.0.push(BadInput::new("there are more faults", "Mend those above first.")),
            _ => {}
        }
    }

    /// The value, or `None` once its fault is noted.
    pub fn keep<T>(&mut self, result: Result<T, BadInput>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    /// The value, unless there was a fault.
    pub fn or<T>(self, value: T) -> Result<T, BadInput> {
        BadInput::gather(self.0).map(|()| value)
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.faults.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            if let Some(place) = &fault.place {
                write!(f, "{place}: ")?;
            }
            write!(f, "{}.\n  {}", fault.problem, fault.cure)?;
        }
        Ok(())
    }
}

impl std::error::Error for BadInput {}
