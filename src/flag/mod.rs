//! Declares an option once: its field, its flag, its help, its rules and what it affects.
//!
//! The command line, the recipe, the refusals and the warnings of idle flags all read these
//! declarations. They are plain data, so the library needs no clap.

pub(crate) mod values;

/// What is declared of an option, beside its field.
#[doc(hidden)]
#[derive(Clone, Default)]
pub struct Flag {
    /// With its dashes.
    pub name: &'static str,
    /// What the help calls its value, if it takes one.
    pub value_name: Option<&'static str>,
    /// Paragraphs, of which `-h` shows the first.
    pub help: String,
    /// The words that a shell should offer.
    pub choices: Vec<&'static str>,
    /// Whether `-h` lists it.
    pub is_common: bool,
    pub may_repeat: bool,
    /// Whether it changes only how fast a run is, and so is no part of a recipe.
    pub is_tuning: bool,
    /// What its rules are about, if that is not simply its name.
    pub(crate) subject: Option<&'static str>,
    /// One fact of each list must hold. A fact is a flag's name, or is in `rules::holds`.
    pub(crate) needs: Vec<&'static [&'static str]>,
    pub(crate) excludes: &'static [&'static str],
    /// If there are any, and the run has none of them, it is warned of as idle.
    pub(crate) affects: &'static [Effect],
}

/// A part of a run that an option may change. `idle.rs` works out which a run has.
#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Picture,
    Svg,
    /// A picture, an SVG or the maps.
    Drawing,
    Terminal,
    /// A GIF or a WebP.
    Animation,
    /// Which ticks become frames of any kind.
    Frames,
    /// When each picture comes.
    Times,
    Rate,
    Hold,
    Vapor,
    /// Life's camera, which fades its trails by the pace, in a still too.
    Camera,
    LifeLoop,
    LifeStart,
    Soup,
    DefaultGrid,
    /// The default grid or the default vapor.
    DefaultStart,
    DefaultIce,
}

/// The fact that some output is a picture.
pub(crate) const PICTURE: &str = "a picture, such as --out a.gif";

impl Flag {
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(crate) fn choices(self, choices: &[&'static str]) -> Self {
        Self { choices: choices.into(), ..self }
    }

    pub(crate) fn common(self) -> Self {
        Self { is_common: true, ..self }
    }

    pub(crate) fn repeated(self) -> Self {
        Self { may_repeat: true, ..self }
    }

    pub(crate) fn tuning(self) -> Self {
        Self { is_tuning: true, ..self }
    }

    pub(crate) fn when(self, subject: &'static str) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(crate) fn needs(mut self, any: &'static [&'static str]) -> Self {
        self.needs.push(any);
        self
    }

    pub(crate) fn excludes(self, excludes: &'static [&'static str]) -> Self {
        Self { excludes, ..self }
    }

    pub(crate) fn affects(self, affects: &'static [Effect]) -> Self {
        Self { affects, ..self }
    }
}

/// The type of an option's field.
pub(crate) trait Field {
    type Value;
    fn put(&mut self, value: Self::Value);
    /// Whether it holds a value that is not the default, and that passes the test.
    fn has(&self, test: impl Fn(&Self::Value) -> bool) -> bool;
}

impl<T> Field for Option<T> {
    type Value = T;
    fn put(&mut self, value: T) {
        *self = Some(value);
    }
    fn has(&self, test: impl Fn(&T) -> bool) -> bool {
        self.iter().any(test)
    }
}

impl<T> Field for Vec<T> {
    type Value = T;
    fn put(&mut self, value: T) {
        self.push(value);
    }
    fn has(&self, test: impl Fn(&T) -> bool) -> bool {
        self.iter().any(test)
    }
}

/// A type whose own default stands for "not given".
pub(crate) trait Plain: Default + PartialEq {}
impl Plain for bool {}
impl Plain for u64 {}

impl<T: Plain> Field for T {
    type Value = T;
    fn put(&mut self, value: T) {
        *self = value;
    }
    fn has(&self, test: impl Fn(&T) -> bool) -> bool {
        *self != T::default() && test(self)
    }
}

/// Makes a public struct of options, and the functions that reach its fields by their flags.
///
/// A field's doc comment is also its flag's help. After the field come:
///
/// - `= "--flag"("VALUE", parser)`, or only the name for a switch;
/// - `if (test)`, if only some values count as this flag being given;
/// - any of [`Flag`]'s methods.
macro_rules! options {
    ($(#[$about:meta])* pub struct $options:ident {$(
        $(#[doc = $doc:literal])*
        $field:ident: $type:ty $(= $(
            $name:literal $(($value_name:literal, $parser:expr))? $(if ($test:expr))?
            $(.$method:ident($($argument:expr)?))*
        ),+)?;
    )+}) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default)]
        #[non_exhaustive]
        pub struct $options {
            $($(#[doc = $doc])* pub $field: $type,)+
        }

        impl $options {
            pub(crate) fn own_flags() -> Vec<$crate::flag::Flag> {
                let mut flags = Vec::new();
                $(
                    let _doc = concat!($($doc, "\n"),*);
                    $($(flags.push(
                        $crate::flag::declare($name, &[$($value_name)?], _doc)$(.$method($($argument)?))*
                    );)+)?
                )+
                flags
            }

            /// It passes over a flag that is not its own.
            pub(crate) fn set_own(&mut self, flag: &str, word: &std::ffi::OsStr) -> $crate::error::Result<()> {
                use $crate::flag::Field;
                match flag {
                    $($($($name => self.$field.put(options!(@parse word $($parser)?)),)+)?)+
                    _ => {}
                }
                Ok(())
            }

            pub(crate) fn has_own(&self, flag: &str) -> bool {
                use $crate::flag::Field;
                match flag {
                    $($($($name => self.$field.has(options!(@test $($test)?)),)+)?)+
                    _ => false,
                }
            }
        }
    };
    (@parse $word:ident) => { true };
    (@parse $word:ident $parser:expr) => { $parser($crate::flag::values::convert($word)?)? };
    (@test) => { |_| true };
    (@test $test:expr) => { $test };
}

pub(crate) use options;

pub(crate) fn declare(name: &'static str, value_name: &[&'static str], doc: &str) -> Flag {
    let paragraphs = doc.split("\n\n").map(|lines| lines.trim().replace(['\n', '`'], ""));
    let help = Vec::from_iter(paragraphs).join("\n\n");
    Flag { name, value_name: value_name.first().copied(), help, ..Flag::default() }
}
