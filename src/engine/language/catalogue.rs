//! Which languages there are, and which one a tag asks for.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use fluent_bundle::FluentResource;

use super::Language;

/// Each language's tag and file, with English first.
pub(super) const BUILT_IN: [(&str, &str); 5] = [
    ("en", include_str!("../../../languages/en.ftl")),
    ("es", include_str!("../../../languages/es.ftl")),
    ("de", include_str!("../../../languages/de.ftl")),
    ("fr", include_str!("../../../languages/fr.ftl")),
    ("pt", include_str!("../../../languages/pt.ftl")),
];

/// English, Spanish, German, French and Portuguese, and any languages that you add.
///
/// ```
/// use fourinarow::{Engine, language::Languages};
///
/// let mut languages = Languages::default();
/// languages.add("nl", "caption-to-move = { $name } is aan zet.")?;
/// assert_eq!(Engine::new().with_languages(languages).language("nl-BE").tag(), "nl");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Languages {
    added: Vec<Language>,
}

/// Why a language could not be added.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LanguageError {
    /// The tag is not a language tag.
    #[error("{0:?} is not a language tag such as `it` or `pt-BR`")]
    Tag(String),
    /// The file is not valid Fluent.
    #[error("line {line} is not valid Fluent: {cause}")]
    Syntax {
        /// From 1.
        line: usize,
        /// What the parser expected.
        cause: String,
    },
    /// The file uses a variable that no message is given.
    #[error("no message has an argument `${0}`: see en.ftl for the names")]
    UnknownArgument(String),
}

impl Languages {
    /// Adds a Fluent file. Its messages override those of the language that `tag` gave until now, so a file for
    /// `pt-BR` needs only the messages that differ from `pt`. If both are added, add `pt` first.
    pub fn add(&mut self, tag: &str, fluent: &str) -> Result<(), LanguageError> {
        // Some editors begin a file with a byte order mark.
        let file = parse(fluent.trim_start_matches('\u{feff}'))?;
        if let Some(unknown) = variables(fluent).difference(&variables(BUILT_IN[0].1)).next() {
            return Err(LanguageError::UnknownArgument((*unknown).to_owned()));
        }
        let mut files = self.find(tag).map(|base| base.files().to_vec()).unwrap_or_default();
        files.push(file);
        self.added.push(Language::new(tag, files).ok_or_else(|| LanguageError::Tag(tag.to_owned()))?);
        Ok(())
    }

    /// The language for a tag, in any letter case. `pt-BR` falls back to `pt`, and an unknown tag to English.
    pub fn get(&self, tag: &str) -> Language {
        self.find(tag).or_else(|| self.find("en")).unwrap_or_default()
    }

    fn find(&self, tag: &str) -> Option<Language> {
        // A tag has a language, a script, a region and a variant at most.
        let parts: Vec<_> = tag.trim().split(|it: char| !it.is_ascii_alphanumeric()).take(4).collect();
        (1..=parts.len()).rev().map(|kept| parts[..kept].join("-")).find_map(|wanted| {
            let added = self.added.iter().rfind(|language| language.tag().eq_ignore_ascii_case(&wanted));
            added.cloned().or_else(|| BUILT_IN.iter().position(|it| it.0.eq_ignore_ascii_case(&wanted)).map(built_in))
        })
    }

    pub(super) fn english() -> Language {
        built_in(0)
    }
}

/// Each file is parsed when it is first used.
fn built_in(index: usize) -> Language {
    static PARSED: [OnceLock<Language>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
    let (tag, fluent) = BUILT_IN[index];
    let language =
        || Language::new(tag, vec![parse(fluent).expect("a built-in file is valid")]).expect("so is its tag");
    PARSED[index].get_or_init(language).clone()
}

fn parse(fluent: &str) -> Result<Arc<FluentResource>, LanguageError> {
    FluentResource::try_new(fluent.to_owned()).map(Arc::new).map_err(|(_, errors)| LanguageError::Syntax {
        line: 1 + fluent.bytes().take(errors[0].pos.start).filter(|&byte| byte == b'\n').count(),
        cause: errors[0].to_string(),
    })
}

/// The names after a `$`, outside comments.
pub(crate) fn variables(fluent: &str) -> BTreeSet<&str> {
    let uses = fluent.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split('$').skip(1));
    let names = uses.filter_map(|rest| rest.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').next());
    names.filter(|name| name.starts_with(char::is_alphabetic)).collect()
}
