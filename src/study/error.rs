use crate::input::BadInput;

/// Why a command did not finish.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    BadInput(#[from] BadInput),
    /// Anything that is not the input's fault.
    #[error("{0}")]
    Failure(String),
    #[error("interrupted")]
    Interrupted,
}
