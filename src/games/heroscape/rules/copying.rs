//! Copies a state into one that exists already. Its lists are mostly empty, and only what they hold is copied.

/// Implements `Clone` field by field. A derived `clone_from` would build a whole new value and then move it.
macro_rules! clone_by_field {
    ($name:ident: $($field:ident),* $(,)?) => {
        // One line serves every field, whether it is `Copy` or not.
        #[allow(clippy::clone_on_copy)]
        impl Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(super) use clone_by_field;
