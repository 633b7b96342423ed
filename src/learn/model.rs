//! A game's learned networks, and the file that keeps them.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::network::{HIDDEN, MAX_WEIGHT, Network, Weights};
use super::{DecisionKind, Layout, Value};
use crate::input::BadInput;

const FORMAT: u32 = 1;
const TRAIN_AGAIN: &str = "Name a file that `norn train` wrote for this game, or train again.";

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub layout: &'static Layout,
    /// In the order of [`Layout::networks`].
    pub(super) networks: Vec<Network>,
    /// The games that it has been trained on.
    pub games: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelFile {
    format: u32,
    game: String,
    games: u64,
    networks: IndexMap<String, NetworkFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NetworkFile {
    bias: Weights,
    output: Weights,
    inputs: IndexMap<String, Weights>,
}

/// What every format has, so that a newer file can be told from a damaged one.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl Model {
    #[inline]
    pub fn value(&self) -> Value<'_> {
        Value(&self.networks[0])
    }

    /// The network of the layout's decision number `kind`.
    #[inline]
    pub(super) fn policy(&self, kind: usize) -> &Network {
        &self.networks[1 + kind]
    }

    /// The model as TOML, with a line for each feature.
    pub fn to_text(&self) -> String {
        let networks = self.layout.networks().zip(&self.networks).map(|(kind, network)| {
            let inputs = kind.inputs().map(|(input, name)| (name, network.weights_of_input(input))).collect();
            (kind.name.to_owned(), NetworkFile { bias: network.bias, output: network.output, inputs })
        });
        let (game, networks) = (self.layout.game.to_owned(), networks.collect());
        let file = ModelFile { format: FORMAT, game, games: self.games, networks };
        let text = toml::to_string(&file).expect("a model is tables of integers");
        format!("# A model for Norn's expert bot, written by `norn train`.\n{text}")
    }

    /// Reads a model. Features and decisions that the game has gained since it was written are left untrained.
    pub fn from_text(layout: &'static Layout, text: &str) -> Result<Self, BadInput> {
        let mut file: ModelFile = match toml::from_str(text) {
            Ok(file @ ModelFile { format: FORMAT, .. }) => file,
            other => return Err(unreadable(text, other.err())),
        };
        if file.game != layout.game {
            return Err(BadInput::new(
                format!("this model plays {}, not {}", file.game, layout.game),
                TRAIN_AGAIN,
            ));
        }
        let networks = layout.networks().map(|kind| match file.networks.swap_remove(kind.name) {
            Some(network) => network.build(kind),
            None => Ok(following_the_guess(kind)),
        });
        let networks = networks.collect::<Result<_, _>>()?;
        match file.networks.keys().next() {
            Some(name) => Err(unknown("decision", name)),
            None => Ok(Self { layout, networks, games: file.games }),
        }
    }

    /// A model that is built into Norn.
    pub fn shipped(layout: &'static Layout, text: &str) -> Arc<Self> {
        Arc::new(Self::from_text(layout, text).expect("a test reads each shipped model"))
    }

    /// A model that has learned nothing: it takes the action with the best first guess.
    pub fn untrained(layout: &'static Layout) -> Self {
        let mut networks: Vec<Network> = layout.networks().map(following_the_guess).collect();
        networks[0] =
            Network::new(&vec![[0; HIDDEN]; layout.position.len() + 1], [0; HIDDEN], networks[0].output);
        Self { layout, networks, games: 0 }
    }
}

/// A network whose output is the first feature of the action, by way of the linear hidden unit.
fn following_the_guess(kind: DecisionKind) -> Network {
    let mut linear_unit = [0; HIDDEN];
    linear_unit[0] = super::network::WEIGHT_ONE as i16;
    let mut inputs = vec![[0; HIDDEN]; kind.width()];
    inputs[kind.context_width()] = linear_unit;
    Network::new(&inputs, [0; HIDDEN], linear_unit)
}

impl NetworkFile {
    fn build(mut self, kind: DecisionKind) -> Result<Network, BadInput> {
        let mut inputs = vec![[0; HIDDEN]; kind.width()];
        for (input, name) in kind.inputs() {
            inputs[input] = self.inputs.swap_remove(&name).unwrap_or_default();
        }
        if let Some(name) = self.inputs.keys().next() {
            return Err(unknown("feature", name));
        }
        let mut weights = inputs.iter().chain([&self.bias, &self.output]).flatten();
        if let Some(weight) = weights.find(|&&weight| i32::from(weight).abs() > MAX_WEIGHT) {
            let problem = format!("the model's `{}` has a weight of {weight}, past ±{MAX_WEIGHT}", kind.name);
            return Err(BadInput::new(problem, TRAIN_AGAIN));
        }
        Ok(Network::new(&inputs, self.bias, self.output))
    }
}

fn unknown(what: &str, name: &str) -> BadInput {
    BadInput::new(
        format!("the model has the {what} `{name}`, which this Norn does not know"),
        "Install a newer Norn.",
    )
}

fn unreadable(text: &str, error: Option<toml::de::Error>) -> BadInput {
    match (toml::from_str(text), error) {
        (Ok(Header { format }), _) if format > FORMAT => BadInput::new(
            format!("this model is in format {format}, and this Norn reads format {FORMAT}"),
            "Install a newer Norn.",
        ),
        (_, Some(error)) => {
            let before = text.as_bytes().iter().take(error.span().unwrap_or_default().start);
            let line = 1 + before.filter(|&&byte| byte == b'\n').count();
            BadInput::new(
                format!("this is no model, or is damaged at line {line}: {}", error.message()),
                TRAIN_AGAIN,
            )
        }
        (_, None) => BadInput::new("this model's `format` is not one that Norn has written", TRAIN_AGAIN),
    }
}
