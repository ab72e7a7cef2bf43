//! Putting a message into the words of one language.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::{Arg, Languages, Message};
use crate::engine::rules::Column;

/// The wording of one language, by default English. [`Engine::language`](crate::Engine::language) gives the others.
///
/// A clone is cheap.
#[derive(Clone)]
pub struct Language(Arc<Wording>);

struct Wording {
    tag: String,
    /// A message in a later file overrides the same one in an earlier file.
    files: Vec<Arc<FluentResource>>,
    /// Formatting changes nothing in it but a cache of plural rules, so a panic cannot leave it half changed.
    bundle: AssertUnwindSafe<FluentBundle<Arc<FluentResource>>>,
}

impl Language {
    /// `None` if the tag is not a language tag.
    pub(super) fn new(tag: &str, files: Vec<Arc<FluentResource>>) -> Option<Self> {
        let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().ok()?]);
        // Fluent would otherwise wrap each argument in invisible marks, which terminals and chats show as boxes.
        bundle.set_use_isolating(false);
        bundle.add_function("CAPITAL", capital).ok()?;
        bundle.add_function("YOU", you).ok()?;
        files.iter().for_each(|file| bundle.add_resource_overriding(Arc::clone(file)));
        Some(Self(Arc::new(Wording { tag: bundle.locales[0].to_string(), files, bundle: AssertUnwindSafe(bundle) })))
    }

    pub(super) fn files(&self) -> &[Arc<FluentResource>] {
        &self.0.files
    }

    /// Its tag, such as `"es"`.
    pub fn tag(&self) -> &str {
        &self.0.tag
    }

    /// The message in this language. A sentence that an added language lacks is said in English.
    pub fn say(&self, message: &Message) -> String {
        let sentence = |key: &&str| {
            let said = self.sentence(key, message).or_else(|| Self::default().sentence(key, message));
            debug_assert!(said.is_some(), "English has no `{key}` that fits {message:?}");
            said
        };
        message.keys().iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
    }

    /// `None` if the language lacks the sentence, or the message lacks an argument that the sentence needs.
    pub(crate) fn sentence(&self, key: &str, message: &Message) -> Option<String> {
        let mut args = FluentArgs::new();
        for (name, value) in message.args() {
            match value {
                Arg::Number(number) => args.set(*name, *number),
                Arg::Side(side) => args.set(*name, if message.you == Some(*side) { "you" } else { side.name() }),
                Arg::Text(text) => args.set(*name, text.as_str()),
                Arg::Columns(columns) => self.any_of(columns).into_iter().for_each(|list| args.set(*name, list)),
            }
        }
        self.format(key, &args)
    }

    /// Such as "1, 2 or 7".
    fn any_of(&self, columns: &[Column]) -> Option<String> {
        let (last, others) = columns.split_last()?;
        if others.is_empty() {
            return Some(last.to_string());
        }
        let mut args = FluentArgs::new();
        args.set("others", others.iter().map(Column::to_string).collect::<Vec<_>>().join(", "));
        args.set("last", last.number());
        self.format("any-of", &args)
    }

    fn format(&self, key: &str, args: &FluentArgs) -> Option<String> {
        let (bundle, mut errors) = (&self.0.bundle, Vec::new());
        let text = bundle.format_pattern(bundle.get_message(key)?.value()?, Some(args), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}

/// `CAPITAL(phrase)` in a Fluent file, so that one phrase can serve at the start of a sentence and inside one.
fn capital<'a>(args: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let [FluentValue::String(phrase)] = args else { return FluentValue::Error };
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>().into()
}

/// In a Fluent file, `YOU($side, "have", "has")` is "have" if that side is addressed as "you", and otherwise "has".
fn you<'a>(args: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let [FluentValue::String(side), addressed, other] = args else { return FluentValue::Error };
    if side == "you" { addressed.clone() } else { other.clone() }
}

impl Default for Language {
    fn default() -> Self {
        Languages::english()
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Language").field(&self.tag()).finish()
    }
}
