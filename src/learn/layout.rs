//! The names of a game's features, and where each goes among a network's inputs.

/// Declares a struct of named features. A model file keeps its weights under these names, so a name that has been
/// released must keep its meaning. New names can be added: older models give them no weight.
macro_rules! features {
    ($(#[$about:meta])* $visibility:vis struct $name:ident { $($(#[$doc:meta])* $field:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        $visibility struct $name {
            $($(#[$doc])* pub $field: f32,)*
        }

        impl $name {
            pub const NAMES: &[&str] = &[$(stringify!($field)),*];

            #[inline]
            pub fn values(&self) -> [f32; Self::NAMES.len()] {
                [$(self.$field),*]
            }
        }
    };
}
pub(crate) use features;

/// The networks of one game's model.
#[derive(Debug, PartialEq)]
pub struct Layout {
    pub game: &'static str,
    /// The features of one seat's position, from which the value network gives its chance to win.
    pub position: &'static [&'static str],
    /// Each kind of decision has a network of its own, which scores its actions.
    pub decisions: &'static [DecisionKind],
    /// Training judges a choice by the value of the positions about this many decisions later, counting every seat's.
    /// Longer is more faithful to the result of the game, and shorter is less noisy.
    pub horizon: f32,
    /// The same for what the value learns, where a longer view costs less.
    pub value_horizon: f32,
    /// The games that are played between two changes of the weights.
    pub batch_games: u64,
    /// The chance to win that a learner at first gives up for each unit of entropy in its choices.
    pub exploration: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecisionKind {
    pub name: &'static str,
    /// The features that all the actions of one decision share.
    pub context: &'static [&'static str],
    /// The features of one action. The first is a guess at its score, which an untrained model follows. A guess
    /// that is 1 lower makes an action about a third as likely to be tried in training.
    pub action: &'static [&'static str],
}

impl Layout {
    /// The value network, described as a decision with no context, and then the decisions' networks.
    pub fn networks(&self) -> impl Iterator<Item = DecisionKind> {
        let value = DecisionKind { name: "position", context: &[], action: self.position };
        [value].into_iter().chain(self.decisions.iter().copied())
    }
}

impl DecisionKind {
    /// Networks take inputs in pairs, so an odd count of features is followed by an unused input.
    #[inline]
    pub fn context_width(&self) -> usize {
        self.context.len().next_multiple_of(2)
    }

    #[inline]
    pub fn action_width(&self) -> usize {
        self.action.len().next_multiple_of(2)
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.context_width() + self.action_width()
    }

    /// Each feature's place among the inputs, and its name in a model file.
    pub fn inputs(&self) -> impl Iterator<Item = (usize, String)> {
        let context = self.context.iter().map(|name| format!("context_{name}")).enumerate();
        context.chain((self.context_width()..).zip(self.action.iter().map(|name| (*name).to_owned())))
    }
}
